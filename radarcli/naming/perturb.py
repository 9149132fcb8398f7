"""RADAR-Attack's operators on one sub-word, and the perturbed names that they make."""

import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from radarcli.naming.lexicon import OPPOSITES
from radarcli.naming.vocabulary import Vocabulary

LOOK_ALIKE_LETTERS = (("l", "1"), ("o", "0"), ("i", "1"), ("i", "l"), ("l", "i"), ("s", "5"), ("m", "rn"))
_LOOK_ALIKE_WORDS = {"to": "2", "2": "to", "for": "4", "4": "for"}

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURING_KEYS = tuple(
    (key, other)
    for row, keys in enumerate(_KEY_ROWS)
    for column, key in enumerate(keys)
    for down, right in ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0))
    if 0 <= row + down < len(_KEY_ROWS) and column + right >= 0
    for other in _KEY_ROWS[row + down][column + right : column + right + 1]
)

Words = tuple[str, ...]


class Rival(NamedTuple):
    """A name that differs from a method's own in one sub-word."""

    operator: str
    position: int
    replacement: Words
    words: Words

    @property
    def is_cure(self) -> bool:
        """It could be what the author meant, where other rivals only test the name."""
        return self.operator in ("repair", "opposite")


def deletions(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word))] if len(word) > 1 else []


def swaps(word: str) -> list[str]:
    return [
        word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        for at in range(len(word) - 1)
        if word[at] != word[at + 1]
    ]


def look_alikes(word: str) -> list[str]:
    if word in _LOOK_ALIKE_WORDS:
        return [_LOOK_ALIKE_WORDS[word]]
    return substitutions(word, LOOK_ALIKE_LETTERS)


def neighbouring_keys(word: str) -> list[str]:
    return substitutions(word, _NEIGHBOURING_KEYS)


def substitutions(word: str, pairs: Iterable[tuple[str, str]]) -> list[str]:
    """The word with one occurrence of a pair's first text replaced by its second, in every way."""
    return [
        word[:at] + new + word[at + len(old) :]
        for old, new in pairs
        if old in word
        for at in range(len(word))
        if word.startswith(old, at)
    ]


SPELLING_OPERATORS = {"delete": deletions, "swap": swaps, "look-alike": look_alikes}


def make_rival(words: Words, position: int, operator: str, replacement: Words) -> Rival:
    return Rival(operator, position, replacement, words[:position] + replacement + words[position + 1 :])


def perturb(words: Words, vocabulary: Vocabulary) -> list[Rival]:
    """For each sub-word: a deletion, a swap, a look-alike, its five neighbours and its opposites."""
    return [
        make_rival(words, position, operator, (other,))
        for position, word in enumerate(words)
        for operator, other in _variants(word, vocabulary)
    ]


@lru_cache(maxsize=1 << 16)
def _variants(word: str, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    # The paper draws at random; a draw fixed by the word keeps scans repeatable.
    draw = zlib.crc32(word.encode(errors="replace"))
    found = {
        made[draw % len(made)]: operator
        for operator, apply in SPELLING_OPERATORS.items()
        if (made := apply(word))
    }
    found |= dict.fromkeys(vocabulary.neighbours(word), "neighbour")
    found |= dict.fromkeys(OPPOSITES.get(word, ()), "opposite")
    return [(operator, other) for other, operator in found.items()]
