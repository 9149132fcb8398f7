"""Reranking the namer's guesses with the fit encoder and the project's vocabulary."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from radarcli.naming.habits import Habits
from radarcli.naming.perturb import Words
from radarcli.naming.questions import Question
from radarcli.syntax.identifiers import words_in

_SETTLED = 200
"""With this many names, a project's vocabulary counts in full."""


class Merits(NamedTuple):
    """What speaks for a name, or how much each such thing weighs."""

    likelihood: float
    fit: float
    length: float
    novelty: float
    """The share of its words that no name in the project has."""
    grounding: float
    """The share of its words that the description or the method has."""
    defined: float
    """Another scope of the project has the name. It counts for descriptions only: a method's present name is
    hidden with all its namesakes, so a fit would learn that the right name is never defined."""
    base: float = 1.0


# Fitted by benchmarks/tune_ranking.py.
FROM_DESCRIPTION = Merits(
    likelihood=0.72, fit=3.45, length=-0.43, novelty=-0.05, grounding=-0.29, defined=1.01, base=-1.15
)
FROM_METHOD = Merits(
    likelihood=0.71, fit=6.77, length=-0.71, novelty=-0.62, grounding=-0.97, defined=0.0, base=-0.9
)


def find_given_words(question: Question) -> frozenset[str]:
    return words_in(f"{question.description} {question.parameters or ''} {question.body}")


def list_merits(name: Words, likelihood: float, fit: float, question: Question, habits: Habits) -> Merits:
    given = find_given_words(question)
    novelty = sum(not habits.count(word) for word in name) * min(1, len(habits) / _SETTLED)
    grounding = sum(word in given for word in name)
    defined = not question.body and habits.defines(name)
    return Merits(likelihood, fit, len(name), novelty / len(name), grounding / len(name), defined)


def weigh(rivals: Sequence[Merits], question: Question) -> NDArray[np.float64]:
    """For each name the chance that its author would choose it. The rest is the chance of none of them."""
    weights = FROM_METHOD if question.body else FROM_DESCRIPTION
    odds = np.exp([sum(map(float.__mul__, weights, map(float, merits))) for merits in rivals])
    chances: NDArray[np.float64] = odds / (1 + odds.sum())
    return chances
