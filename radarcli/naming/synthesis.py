"""RADAR-Defense's last step: the namer writes names by beam search, and they are filtered and ranked."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from radarcli.cache import Cache, digest, fingerprint_code
from radarcli.models.protocols import Guess
from radarcli.models.toolbox import Toolbox
from radarcli.naming.habits import Habits
from radarcli.naming.lexicon import is_vague
from radarcli.naming.perturb import Words
from radarcli.naming.phrasing import find_phrasing
from radarcli.naming.prompts import name_text
from radarcli.naming.questions import HIDDEN, Question
from radarcli.naming.ranking import Merits, find_given_words, list_merits, weigh
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.syntax.identifiers import split_words, words_in

_BEAMS = 10
_MOST_BEAMS = 40
"""For a second search, when too few of the first names could be used."""
_SHORTEST_SLIP = 5
_NAME = re.compile(r"[a-z][a-z0-9]{0,23}( [a-z0-9]{1,24}){0,6}")

_OPENINGS = frozenset({"get", "set", "is", "has", "can", "to", "as", "from", "of", "on", "for", "with", "by"})
"""Words that start so many names that beam search finds them likely by themselves."""

_Usable = dict[str, tuple[Words, float]]
"""By spelling, each name's words and log-likelihood."""


@dataclass(frozen=True)
class Brief:
    """One method to be named."""

    question: Question
    code: str
    """As the fit encoder reads it."""
    habits: Habits
    write: Callable[[Words], str | None]
    """Spells a name for its place, or gives None if it cannot stand there."""


class Suggestion(NamedTuple):
    name: str
    score: float
    """The chance that the method's author would choose it."""


class Synthesizer:
    def __init__(self, models: Toolbox, cache: Cache) -> None:
        self._models, self._cache = models, cache

    def suggest(self, briefs: Sequence[Brief], count: int) -> list[list[Suggestion]]:
        """For each brief up to `count` distinct names, the best first."""
        ranked = []
        for brief, rivals in zip(briefs, self.gather_rivals(briefs, count), strict=True):
            chances = weigh(list(rivals.values()), brief.question).tolist()
            ranked.append(sorted(map(Suggestion, rivals, chances), key=lambda each: -each.score)[:count])
        return ranked

    def gather_rivals(self, briefs: Sequence[Brief], count: int) -> list[dict[str, Merits]]:
        found = list(map(_keep_usable, briefs, self.guess([brief.question for brief in briefs])))
        for at, brief in enumerate(briefs):
            if len(found[at]) < count:
                found[at] = _keep_usable(brief, self.guess([brief.question], _MOST_BEAMS)[0])
        return [
            {
                name: list_merits(words, likelihood, fit, brief.question, brief.habits)
                for (name, (words, likelihood)), fit in zip(usable.items(), fits, strict=True)
            }
            for brief, usable, fits in zip(briefs, found, self._measure_fits(briefs, found), strict=True)
        ]

    def guess(self, questions: Sequence[Question], beams: int = _BEAMS) -> list[list[Guess]]:
        """The namer's own answers, the likeliest first."""
        models, phrasing = self._models, find_phrasing(self._models)
        scope = digest("guesses", fingerprint_code("models"), models.namer_fingerprint, models.device)
        answers = self._recall(
            [(digest(scope, str(beams), text), text) for text in map(phrasing.prompt, questions)],
            lambda prompts: models.namer.generate_names(prompts, beams, spaced=phrasing.spaced),
        )
        return [list(map(Guess._make, answer)) for answer in answers]

    def _measure_fits(self, briefs: Sequence[Brief], found: Sequence[_Usable]) -> list[list[float]]:
        models = self._models

        def measure(groups: list[list[str]]) -> list[list[float]]:
            codes = models.encoder.embed_code([code for code, *_ in groups], hasty=True)
            names = iter(models.encoder.embed_names([name for _, *own in groups for name in own], hasty=True))
            return [
                [float(np.einsum("i,i", next(names), code)) for _ in own]
                for code, (_, *own) in zip(codes, groups, strict=True)
            ]

        groups = [
            [brief.code, *(name_text(words) for words, _ in usable.values())]
            for brief, usable in zip(briefs, found, strict=True)
        ]
        keys = (digest("fits", models.encoder_fingerprint, models.device, *group) for group in groups)
        return self._recall([*zip(keys, groups, strict=True)], measure)

    def _recall(
        self, asked: Sequence[tuple[bytes, Any]], compute: Callable[[list[Any]], list[Any]]
    ) -> list[Any]:
        """The answer under each key. Those that the cache lacks are computed together."""
        stored = self._cache.get_many([key for key, _ in asked])
        if missing := {key: item for key, item in asked if key not in stored}:
            answers = compute(list(missing.values()))
            fresh = {key: json.dumps(answer).encode() for key, answer in zip(missing, answers, strict=True)}
            self._cache.put_many(fresh)
            stored |= fresh
        return [json.loads(stored[key]) for key, _ in asked]


def _keep_usable(brief: Brief, guesses: Sequence[Guess]) -> _Usable:
    """Guesses that come to one name add up."""
    usable: _Usable = {}
    given = find_given_words(brief.question)
    for text, likelihood in guesses:
        words = brief.habits.translate(split_words(text))
        if any(_is_slip(word, given) for word in words):
            continue
        if _is_sound(words) and _stands_alone(words, brief) and (name := brief.write(words)):
            _, earlier = usable.get(name, (words, -np.inf))
            usable[name] = words, float(np.logaddexp(earlier, likelihood))
    return usable


def _is_sound(words: Words) -> bool:
    return (
        bool(_NAME.fullmatch(" ".join(words)))
        and HIDDEN.lower() not in words
        and all(left != right for left, right in pairwise(words))
        and not is_vague(words)
    )


def _is_slip(word: str, given: frozenset[str]) -> bool:
    """An unknown word one edit from a known one in the request. The namer copies its examples' typos."""
    known = load_vocabulary()
    if len(word) < _SHORTEST_SLIP or not word.isalpha() or word in given or word in known:
        return False
    return any(OSA.distance(word, other) == 1 and other in known and other != word[:-1] for other in given)


def _stands_alone(words: Words, brief: Brief) -> bool:
    """Some names need a reason in the project: a bare opening, and one training package's async prefix."""
    question = brief.question
    if words[0] == "async" and not brief.habits.count("async"):
        return "async" in words_in(f"{question.description} {question.body}")
    return len(words) > 1 or words[0] not in _OPENINGS or bool(question.body) or brief.habits.defines(words)
