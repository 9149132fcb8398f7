"""RADAR-Defense's retrieval: the top K descriptions by TF-IDF, ordered by a mix of BLEU and ROUGE."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from radarcli.naming.descriptions import FEWEST_WORDS, describe
from radarcli.naming.similarity import bleu, rouge
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.records import Method

Weights = NDArray[np.float32]
split_terms = re.compile(r"\w+").findall


@dataclass(frozen=True, slots=True)
class Example:
    description: str
    """In the plain form."""
    name: str
    path: str = ""
    line: int = 0
    library: str = ""
    """Where it comes from, unless from the project at hand."""


@dataclass(frozen=True, slots=True)
class Mix:
    top: int
    """The paper's K."""
    bleu_share: float
    """The paper's lambda."""


def choose_mix(language: str) -> Mix:
    """The paper tuned two languages. Java's longer list serves the others."""
    return Mix(3, 0.1) if language == "python" else Mix(9, 0.6)


def make_example(method: Method, library: str = "") -> Example | None:
    if not method.doc or not split_words(method.name):
        return None
    description = describe(method)
    if description.count(" ") + 1 < FEWEST_WORDS:
        return None
    return Example(description, method.name, method.path, method.line, library)


class Index:
    """Each word's examples, stored end to end, so that a search touches only those that share a word."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self.examples = list(examples)
        self._terms: dict[str, int] = {}
        texts = [split_terms(example.description) for example in self.examples]
        terms = np.array(
            [self._terms.setdefault(word, len(self._terms)) for text in texts for word in text], int
        )
        self._lengths = np.array([len(text) for text in texts], int)
        size = len(texts) or 1
        pairs, self._counts = np.unique(
            terms * size + np.repeat(np.arange(len(texts)), self._lengths), return_counts=True
        )
        terms, self._holders = np.divmod(pairs, size)
        self._spread = np.bincount(terms, minlength=len(self._terms))
        self._starts = np.concatenate([[0], np.cumsum(self._spread)])
        self._rarity = np.log((1 + size) / (1 + self._spread)) + 1
        weights = self._counts * self._rarity[terms]
        self._weights = weights / np.sqrt(np.bincount(self._holders, weights**2))[self._holders]

    def __len__(self) -> int:
        return len(self.examples)

    def compare(self, description: str) -> Weights:
        """The cosine between the description's TF-IDF vector and each example's."""
        cosines, length = np.zeros(len(self), np.float32), 0.0
        for word, count in Counter(split_terms(description)).items():
            term = self._terms.get(word)
            weight = count * (np.log(1 + len(self)) + 1 if term is None else self._rarity[term])
            length += weight**2
            if term is not None:
                span = slice(*self._starts[term : term + 2])
                cosines[self._holders[span]] += weight * self._weights[span]
        return cosines / np.float32(length**0.5 or 1)

    def retrieve(
        self, description: str, mix: Mix, count: int, hidden: Container[Example | None] = (), least: float = 0
    ) -> list[Example]:
        """The most similar first, of those whose cosine is above `least`."""
        found = self.take_best(self.compare(description) - np.float32(least), max(mix.top, count), hidden)
        return order_lexically(description, found, mix)[:count]

    def take_best(self, merits: Weights, count: int, hidden: Container[Example | None] = ()) -> list[Example]:
        """Uses up `merits`. Of equals, the earlier example wins."""
        found: list[Example] = []
        while len(found) < count and len(merits) and merits[best := merits.argmax()] > 0:
            merits[best] = 0
            if self.examples[best] not in hidden:
                found.append(self.examples[best])
        return found


def order_lexically(description: str, examples: Sequence[Example], mix: Mix) -> list[Example]:
    words = split_terms(description)

    def lexical(example: Example) -> float:
        other = split_terms(example.description)
        return mix.bleu_share * bleu(other, words) + (1 - mix.bleu_share) * rouge(other, words)

    return sorted(examples, key=lexical, reverse=True)
