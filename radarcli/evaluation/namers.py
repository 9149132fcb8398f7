"""Ways to name a method that `radar eval names` compares: baselines, radar, and radar with parts removed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from radarcli.evaluation.name_sets import Case
from radarcli.models.protocols import Embedder
from radarcli.models.toolbox import Toolbox
from radarcli.naming.perturb import Words
from radarcli.naming.prompts import description_text
from radarcli.naming.questions import Question
from radarcli.naming.retrieval import Example, Index, Weights, choose_mix, split_terms
from radarcli.naming.synthesis import Synthesizer
from radarcli.suggest.suggester import COUNT
from radarcli.syntax.identifiers import split_words

Namer = Callable[[Sequence[Case]], list[list[Words]]]
"""For each case up to five names, the best first."""
RADAR = "radar"
_SATURATION, _LENGTH_SHARE = 1.2, 0.75
"""BM25's usual k1 and b."""


class Bm25(Index):
    def compare(self, description: str) -> Weights:
        scores = np.zeros(len(self), np.float32)
        for word in set(split_terms(description)) & self._terms.keys():
            term = self._terms[word]
            span, spread = slice(*self._starts[term : term + 2]), self._spread[term]
            holders, counts = self._holders[span], self._counts[span]
            length = 1 - _LENGTH_SHARE + _LENGTH_SHARE * self._lengths[holders] / self._lengths.mean()
            rarity = np.log(1 + (len(self) - spread + 0.5) / (spread + 0.5))
            scores[holders] += rarity * counts * (_SATURATION + 1) / (counts + _SATURATION * length)
        return scores


class _ByEncoder(Index):
    def __init__(self, examples: Sequence[Example], encoder: Embedder) -> None:
        self.examples, self._encoder = list(examples), encoder
        self._vectors = encoder.embed_code([description_text(each.description) for each in examples])

    def compare(self, description: str) -> Weights:
        vector = self._encoder.embed_code([description_text(description)])[0]
        cosines: Weights = np.einsum("ij,j", self._vectors, vector)
        return cosines


class Namers:
    def __init__(self, models: Toolbox, synthesizer: Synthesizer) -> None:
        self._synthesizer = synthesizer
        self._bm25 = cache(lambda pool: Bm25(pool.examples))
        self._by_encoder = cache(lambda pool: _ByEncoder(pool.examples, models.encoder))

    def choose(self, *, with_body: bool, ablation: bool) -> dict[str, Namer]:
        baselines = {"BM25": self._copy(self._search_bm25), "Retrieval alone": self._copy(_retrieve)}
        parts = {
            "Namer, no retrieval": self._ask(lambda case: _show(case, [])),
            "Namer, one example, no prompt": self._ask(_concatenate),
            "Namer, one example": self._ask(lambda case: _show(case, _retrieve(case, 1))),
            "Namer, examples by encoder": self._ask(self._show_nearest),
        }
        unranked = {"Namer, no reranking": self._ask(lambda case: case.brief.question)}
        return {
            **({} if with_body else baselines),
            **(parts if ablation and not with_body else {}),
            **(unranked if ablation else {}),
            RADAR: self._suggest,
        }

    def _suggest(self, cases: Sequence[Case]) -> list[list[Words]]:
        answers = self._synthesizer.suggest([case.brief for case in cases], COUNT)
        return [[split_words(each.name) for each in answer] for answer in answers]

    def _ask(self, pose: Callable[[Case], Question]) -> Namer:
        def name(cases: Sequence[Case]) -> list[list[Words]]:
            answers = self._synthesizer.guess([*map(pose, cases)])
            return [[split_words(each.text) for each in answer[:COUNT]] for answer in answers]

        return name

    def _copy(self, find: Callable[[Case, int], list[Example]]) -> Namer:
        return lambda cases: [[split_words(each.name) for each in find(case, COUNT)] for case in cases]

    def _search_bm25(self, case: Case, count: int) -> list[Example]:
        return _take_best(self._bm25(case.pool), case, count)

    def _show_nearest(self, case: Case) -> Question:
        return _show(case, _take_best(self._by_encoder(case.pool), case, len(case.brief.question.examples)))


def _take_best(index: Index, case: Case, count: int) -> list[Example]:
    return index.take_best(index.compare(case.brief.question.description), count, case.hidden)


def _retrieve(case: Case, count: int) -> list[Example]:
    """The paper's choice first, then the others of its top K."""
    question = case.brief.question
    mix = choose_mix(question.language)
    return case.pool.retrieve(question.description, mix, min(count, mix.top), case.hidden)


def _show(case: Case, examples: Sequence[Example]) -> Question:
    return replace(case.brief.question, examples=tuple(examples))


def _concatenate(case: Case) -> Question:
    """The example runs straight into the description, with nothing to mark it."""
    question = _show(case, [])
    before = [
        word
        for each in _retrieve(case, 1)
        for word in (*each.description.split()[:24], *split_words(each.name))
    ]
    return replace(question, description=" ".join([*before, question.description]))
