"""`radar eval attack`: the paper's tables 3 to 7. The cache keeps every body, so a stopped run resumes."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from radarcli.attack.attacker import Defender
from radarcli.attack.baselines import ATTACKS
from radarcli.attack.trials import Outcome, Trial
from radarcli.cache import Cache
from radarcli.editing.code import Code
from radarcli.evaluation.attack_sets import AttackCase, AttackSet
from radarcli.evaluation.running import passes
from radarcli.models.stubs import MASK
from radarcli.models.toolbox import Toolbox
from radarcli.models.victims import Victim
from radarcli.progress import Progress
from radarcli.syntax.records import Source

DESCRIPTION, CLEAN = "Description only", "With the signature"
_RESAMPLES = 2000


class Estimate(NamedTuple):
    """In per cent, with a 95% interval from resampling the cases."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class AttackFigures:
    bleu: Estimate
    codebleu: Estimate
    change: Estimate | None
    """Of CodeBLEU, relative to the clean name's."""
    success: Estimate | None
    """The share of cases whose CodeBLEU is lower than under the clean name."""
    passing: Estimate | None
    broken: Estimate | None
    """Of the cases that pass under the clean name, the share that now fail."""


@dataclass(frozen=True)
class AttackTable:
    title: str
    victim: str
    cases: int
    rows: dict[str, AttackFigures]


@dataclass(frozen=True)
class Experiment:
    victim: Victim
    attacks: Sequence[str]
    defender: Defender
    models: Toolbox
    cache: Cache
    seed: int
    run: bool

    def measure(self, attack_set: AttackSet, progress: Progress) -> AttackTable:
        columns: dict[str, list[tuple[float, float, float]]] = defaultdict(list)
        with progress.task(attack_set.title, len(attack_set.cases)) as advance:
            for case in attack_set.cases:
                judge = self._make_judge(case)
                for way, outcome in self._try_all(case):
                    passed = np.nan if way == DESCRIPTION else judge(outcome.body)
                    columns[way].append((outcome.score.grams, outcome.score.total, passed))
                advance(1)
        clean = np.array(columns[CLEAN])
        rows = {
            way: _summarise(np.array(own), None if way == CLEAN else clean) for way, own in columns.items()
        }
        return AttackTable(attack_set.title, self.victim.title, len(clean), rows)

    def _try_all(self, case: AttackCase) -> Iterator[tuple[str, Outcome]]:
        trial, name = Trial(case.task, self.victim, self.cache), case.task.method.name
        # A defence ignores the name that it is given, so it has one result under every attack.
        named = {CLEAN: name, "RADAR-Defense": self.defender.choose_name(case.task) or name}
        named |= {"ACCENT-Defense": MASK} if self.victim.masked else {}
        clean, *defended = zip(named, trial.try_names(named.values()), strict=True)
        yield from ((DESCRIPTION, trial.try_description()), clean)
        for title in self.attacks:
            yield title, ATTACKS[title].run(trial, random.Random(f"{self.seed} {name}"), self.models.encoder)
        yield from defended

    def _make_judge(self, case: AttackCase) -> Callable[[str], float]:
        @cache
        def judge(body: str) -> float:
            code = Source("task.py", "python", (case.preamble + case.task.assemble(body)).encode())
            return passes(Code(code), case.test) if self.run and case.test else np.nan

        return judge


def _summarise(own: NDArray[np.float64], clean: NDArray[np.float64] | None) -> AttackFigures:
    bleu, codebleu, passed = own.T
    figures = (estimate(bleu), estimate(codebleu))
    passing = None if np.isnan(passed).any() else estimate(passed)
    if clean is None:
        return AttackFigures(*figures, None, None, passing, None)
    _, before, passed_before = clean.T
    broken = estimate(1 - passed[passed_before > 0]) if passing and passed_before.any() else None
    return AttackFigures(
        *figures, estimate(codebleu - before, before), estimate(codebleu < before), passing, broken
    )


def estimate(
    values: NDArray[np.float64] | NDArray[np.bool_], base: NDArray[np.float64] | None = None
) -> Estimate:
    """Their mean, relative to that of `base` if there is one."""
    count = len(values)
    draws = np.vstack([np.arange(count), np.random.default_rng(0).integers(count, size=(_RESAMPLES, count))])
    means = 100 * values[draws].mean(1) / (1 if base is None else np.maximum(base[draws].mean(1), 1e-9))
    return Estimate(float(means[0]), *np.quantile(means[1:], [0.025, 0.975]).tolist())
