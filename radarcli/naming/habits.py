"""How a project words its method names, so that a new name can sound like the others."""

import copy
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Self

from radarcli.naming.perturb import Words
from radarcli.syntax.identifiers import casing_of, split_pieces, split_words

# Model-written. The words of a line can stand for each other, but those before a slash have other senses
# too, so they are never replaced.
_SYNONYMS = """
get / fetch retrieve obtain
delete remove erase
create make build / construct
calculate compute calc
initialize initialise init
validate check / verify
find lookup / locate
save store / persist
start / begin
serialize serialise
normalize normalise
analyze analyse
color colour
config configuration cfg conf
dir directory folder
message msg
parameter param
parameters params
argument arg
arguments args
attribute attr
attributes attrs
database db
context ctx
environment env
information info
previous prev
temporary temp tmp
"""
_HABIT = 2
"""This many names with a word make it the project's word."""


def _list_synonyms() -> dict[str, list[str]]:
    lines = _SYNONYMS.strip().splitlines()
    return {word: line.replace("/", "").split() for line in lines for word in line.split("/")[-1].split()}


_REPLACEABLE = _list_synonyms()


class Habits:
    def __init__(self, names: Iterable[str]) -> None:
        names = list(names)
        self._definitions = Counter(map(split_words, names))
        self._uses = Counter(word for name in self._definitions for word in set(name))
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for name in set(names):
            if casing_of(name) in ("camel", "pascal") and not name.isupper():
                for piece in split_pieces(name)[3::2]:
                    self._spellings[piece.lower()][piece] += 1
        self._hidden: Counter[Words] = Counter()

    def __len__(self) -> int:
        return len(self._definitions)

    def without(self, name: Words, definitions: int | None = None) -> Self:
        """As if the name had so many definitions fewer, or none at all."""
        view = copy.copy(self)
        view._hidden = Counter({name: definitions or self._definitions[name]})
        return view

    def defines(self, name: Words) -> bool:
        return self._definitions[name] > self._hidden[name]

    def count(self, word: str) -> int:
        """The distinct names that hold the word."""
        gone = (name for name in self._hidden if self._definitions[name] and not self.defines(name))
        return self._uses[word] - sum(word in name for name in gone)

    def translate(self, name: Words) -> Words:
        """Each word that the project never uses gives way to a synonym that it does."""
        return tuple(map(self._translate_word, name))

    def spell_acronyms(self, name: str) -> str:
        """getUrl becomes getURL where the project writes it so."""
        pieces = split_pieces(name)
        for at in range(1, len(pieces), 2):
            if pieces[at][0].isupper() and (known := self._spellings.get(pieces[at].lower())):
                pieces[at] = max(sorted(known), key=known.__getitem__)
        return "".join(pieces)

    def _translate_word(self, word: str) -> str:
        if word not in _REPLACEABLE or self.count(word):
            return word
        favourite = max(_REPLACEABLE[word], key=self.count)
        return favourite if self.count(favourite) >= _HABIT else word
