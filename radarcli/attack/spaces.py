"""The names that a search may try: a few candidates for each sub-word."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from radarcli.naming.perturb import SPELLING_OPERATORS
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.syntax.identifiers import replace_word, split_words
from radarcli.syntax.languages import LANGUAGES
from radarcli.syntax.records import Method

Genes = tuple[int, ...]
"""For each sub-word, which of its candidates. 0 is the sub-word itself."""
_MOST_WORDS = 8


@dataclass(frozen=True)
class Space:
    name: str
    choices: Sequence[Sequence[str]]

    @property
    def size(self) -> int:
        return math.prod(map(len, self.choices))

    def spell(self, genes: Genes) -> str:
        name = self.name
        # From the last, since a new word may change how those after it are split.
        for at, gene in reversed([*enumerate(genes)]):
            name = replace_word(name, at, self.choices[at][gene]) if gene else name
        return name

    def draw(self, rng: random.Random) -> Genes:
        return tuple(rng.randrange(len(each)) for each in self.choices)


def make_space(method: Method, propose: Callable[[int, str], Iterable[str]]) -> Space:
    """`propose` gives the candidates of a sub-word at a position. Every name that comes of them is valid."""
    reserved, choices = LANGUAGES[method.language].reserved, []
    for at, word in enumerate(split_words(method.name)[:_MOST_WORDS]):
        others = (each for each in propose(at, word) if each.isalnum() and (at or not each[0].isdigit()))
        choices.append(
            [
                *dict.fromkeys(
                    [word, *(each for each in others if replace_word(method.name, at, each) not in reserved)]
                )
            ]
        )
    return Space(method.name, choices)


def make_radar_space(method: Method, rng: random.Random) -> Space:
    """The paper's four operators: a deletion, a swap, a look-alike, and the five nearest words."""

    def propose(_at: int, word: str) -> list[str]:
        slips = (operator(word) for operator in SPELLING_OPERATORS.values())
        return [*(rng.choice(each) for each in slips if each), *load_vocabulary().neighbours(word)]

    return make_space(method, propose)
