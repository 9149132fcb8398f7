"""A project's own vocabulary, so that its jargon is not "corrected"."""

import copy
from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from typing import Self

from radarcli.naming.perturb import Words
from radarcli.syntax.identifiers import split_words

_MANY = 30


class ProjectWords:
    """Counts distinct identifiers, not uses: a misspelled name is misspelled at every call."""

    def __init__(self, tokens: Iterable[str]) -> None:
        self._uses: dict[Words, int] = {}
        self._holders: dict[str, list[Words]] = {}
        self._count(Counter(tokens))

    def after_change(self, removed: Iterable[str], added: Iterable[str]) -> Self:
        changes, later = Counter(added), copy.copy(self)
        changes.subtract(removed)
        later._uses, later._holders = dict(self._uses), dict(self._holders)
        later._count(changes)
        return later

    def _count(self, changes: Counter[str]) -> None:
        """No list is changed in place, since an earlier state may share it."""
        touched: dict[str, list[Words]] = defaultdict(list)
        for token, change in changes.items():
            if change:
                phrase = split_words(token)
                self._uses[phrase] = self._uses.get(phrase, 0) + change
                for word in phrase:
                    touched[word].append(phrase)
        for word, phrases in touched.items():
            self._holders[word] = [
                each for each in {*self._holders.get(word, ()), *phrases} if self._uses[each]
            ]
            if not self._holders[word]:
                del self._holders[word]

    def __len__(self) -> int:
        return len(self._holders)

    @property
    def size(self) -> int:
        """Its distinct words, up to where more make no difference."""
        return min(len(self), 5000)

    def keep_known(self, words: Iterable[str]) -> Set[str]:
        return self._holders.keys() & words

    def describe(self, word: str) -> object:
        """What its counts depend on."""
        holders = self._holders.get(word, ())
        return len(holders) if len(holders) > _MANY else sorted(holders)

    def count(self, word: str) -> int:
        return len(self._holders.get(word, ()))

    def count_apart_from(self, word: str, name: Words) -> int:
        """Leaving out the name and identifiers built on it, such as test_load_setings."""
        holders = self._holders.get(word, ())
        if len(holders) > _MANY or len(name) == 1:
            return max(0, len(holders) - 1)
        spelled = f" {' '.join(name)} "
        return sum(spelled not in f" {' '.join(phrase)} " for phrase in holders)
