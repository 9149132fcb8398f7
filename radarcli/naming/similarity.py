"""BLEU and ROUGE-L between sequences of words, from 0 to 1."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import AnyStr

from rapidfuzz.distance import LCSseq


def bleu(candidate: Sequence[str], reference: Sequence[str]) -> float:
    """Sentence BLEU-4, with one added to the counts of the longer n-grams (Lin and Och's smoothing)."""
    precision = 1.0
    for size in range(1, 5):
        found, wanted = count_grams(candidate, size), count_grams(reference, size)
        shared, smoothing = (found & wanted).total(), size > 1
        if not shared + smoothing:
            return 0.0
        precision *= (shared + smoothing) / (found.total() + smoothing)
    return math.pow(precision, 0.25) * math.exp(min(0.0, 1 - len(reference) / len(candidate)))


def rouge(candidate: Sequence[str], reference: Sequence[str]) -> float:
    """The F-measure of the longest common subsequence."""
    return 2 * LCSseq.similarity(candidate, reference) / (len(candidate) + len(reference) or 1)


def count_grams(words: Sequence[AnyStr], size: int) -> Counter[tuple[AnyStr, ...]]:
    return Counter(zip(*(words[start:] for start in range(size)), strict=False))
