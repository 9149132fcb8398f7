"""The spelling operators run backwards: known words that a sub-word could be a typo of."""

import re
from collections.abc import Set
from functools import cache, lru_cache
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from radarcli.naming.perturb import (
    LOOK_ALIKE_LETTERS,
    Rival,
    Words,
    deletions,
    make_rival,
    substitutions,
    swaps,
)
from radarcli.naming.project_words import ProjectWords
from radarcli.naming.vocabulary import Vocabulary

_READ_BACK = (
    *((new, old) for old, new in LOOK_ALIKE_LETTERS),
    ("3", "e"),
    ("4", "a"),
    ("9", "g"),
    ("7", "t"),
)
_BRITISH = re.compile(r"(?<=..[iy])s(?=[eai])|(?<=..o)u(?=r)|(?<=..[ae]l)l(?=ed|ing|er)|(?<=en)c(?=e)")
_SURELY_A_WORD = 400
"""Method names in the corpus that use it."""
_MOST_REPAIRS = 3


def insertions(word: str) -> list[str]:
    halves = ((word[:at], word[at:]) for at in range(len(word) + 1))
    return [f"{head}{letter}{tail}" for head, tail in halves for letter in ascii_lowercase]


def replacements(word: str) -> list[str]:
    thirds = ((word[:at], old, word[at + 1 :]) for at, old in enumerate(word))
    return [f"{head}{new}{tail}" for head, old, tail in thirds for new in ascii_lowercase if new != old]


def one_edit_away(word: str) -> list[str]:
    return list(dict.fromkeys(deletions(word) + swaps(word) + insertions(word) + replacements(word)))


class Repairer:
    def __init__(self, vocabulary: Vocabulary, project: ProjectWords) -> None:
        self._vocabulary = vocabulary
        self._project = project
        self._nearby = cache(self._find_nearby)

    def repair(self, words: Words, context: Set[str]) -> list[Rival]:
        """The likeliest repairs of each sub-word. `context` holds the words of the method's own code."""
        rivals = []
        for position, word in enumerate(words):
            nearby = self._nearby(word)
            if not nearby:
                continue
            bar = 2 * self._weigh(word)
            likely = [
                (inside, weight, repair)
                for weight, repair in nearby
                if (inside := repair[-1] in context and word not in context) or weight > bar
            ]
            likely.sort(reverse=True)
            rivals += [make_rival(words, position, "repair", repair) for *_, repair in likely[:_MOST_REPAIRS]]
        return rivals

    def describe(self, word: str) -> object:
        """All that the project adds to the judging of this sub-word and its repairs."""
        if not (nearby := self._nearby(word)):
            return None
        return nearby, [*map(self._project.describe, (word, *(repair[-1] for _, repair in nearby)))]

    def _weigh(self, word: str) -> float:
        files, _, names, english = self._vocabulary.usage(word)
        return names + files / 20 + english + 4 * max(0, self._project.count(word) - 1)

    def _find_nearby(self, word: str) -> list[tuple[float, Words]]:
        if not 2 <= len(word) <= 24 or self._vocabulary.usage(word)[2] >= _SURELY_A_WORD:
            return []
        if word[-1].isdigit() and word[:-1] in self._vocabulary.common_english and word[-1] != "0":
            return []  # A numbered name, such as method5.
        edits = (one_edit_away(word) if word.isalpha() else []) + substitutions(word, _READ_BACK)
        met = self._vocabulary.keep_known(edits) | self._project.keep_known(edits)
        found: list[Words] = [(other,) for other in sorted(met) if self._is_known(other, word)]
        if not word.isalpha():
            found += _split_at_digit(word, self._vocabulary)
        _, packages, _, english = self._vocabulary.usage(word)
        if word.isalpha() and word.isascii() and not english and packages < 5:
            found += _distant_repairs(word, self._vocabulary)
        return [(min(map(self._weigh, repair)), repair) for repair in dict.fromkeys(found)]

    def _is_known(self, other: str, word: str) -> bool:
        if len(other) < 2 or not other.isalpha() or _american(word) == _american(other):
            return False
        _, _, names, english = self._vocabulary.usage(other)
        return names >= 3 or bool(english and len(other) > 3) or self._project.count(other) >= 3


@lru_cache(maxsize=1 << 14)
def _american(word: str) -> str:
    return _BRITISH.sub(
        lambda match: {"s": "z", "c": "s"}.get(match[0], ""), re.sub(r"(?<=..[tb])re$", "er", word)
    )


def _split_at_digit(word: str, vocabulary: Vocabulary) -> list[Words]:
    """A digit in place of a capital hides where a sub-word starts (get1ist)."""
    return [
        (word[:at], letter + word[at + 1 :])
        for digit, letter in _READ_BACK
        if digit.isdigit() and (at := word.find(digit)) > 1
        if vocabulary.usage(word[:at])[2] >= 3 and letter + word[at + 1 :] in vocabulary.common_english
        if len(word) - at > 2
    ]


@lru_cache(maxsize=1 << 14)
def _distant_repairs(word: str, vocabulary: Vocabulary) -> list[Words]:
    """Words two edits away, and pairs of words that ran together by losing a capital (getser)."""
    common = vocabulary.common_english
    found: list[Words] = [
        (word[:at], letter + word[at:])
        for at in range(2, len(word) - 2)
        if word[:at] in common and word[at:] not in common
        for letter in ascii_lowercase
        if letter + word[at:] in common
    ]
    if len(word) >= 6:
        close = process.extract(word, common.keys(), scorer=OSA.distance, score_cutoff=2, limit=3)
        found += [
            (other,)
            for other, edits, _ in close
            if edits == 2 and _american(word) != other and other not in word
        ]
    return found
