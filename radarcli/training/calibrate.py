"""Calibration: fit each check's classifier on planted faults, and set its thresholds on clean code."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from radarcli.cache import Cache, digest
from radarcli.errors import RadarError
from radarcli.models.toolbox import Toolbox
from radarcli.progress import Progress
from radarcli.scan import judge
from radarcli.scan.calibration import MOST_SWAY, Calibration, Classifier, fingerprint_of
from radarcli.scan.evidence import Evidence
from radarcli.scan.fitting import Fitter
from radarcli.scan.opinion import OPINION_SIZE, Opinion
from radarcli.scan.rules.check import Check
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.records import Source
from radarcli.training.cases import Case, gather_cases
from radarcli.training.classifiers import fit_network, fit_sway

_FOLDS = 3
_SUSPECTS_PER_FINDING = 1.75
_FEWEST_METHODS = 1000
_FEWEST_OPINIONS = 8


@dataclass(frozen=True)
class Effort:
    methods: int
    """The most that one project gives."""
    rounds: int
    """Of planting, in each project."""
    opinions: int
    """Planted faults of each check that the language model reads."""


QUICK = Effort(methods=1500, rounds=2, opinions=20)
THOROUGH = Effort(methods=9000, rounds=3, opinions=80)


def calibrate(
    projects: Sequence[Sequence[Source]], effort: Effort, models: Toolbox, progress: Progress
) -> Calibration:
    """The projects must be well kept, and unseen by the encoder's training."""
    with Cache(progress) as cache:
        fitter = Fitter(models, cache)
        cases: list[Case] = []
        with progress.task("Reading clean code and planted faults", len(projects)) as advance:
            for sources in projects:
                cases += gather_cases(sources, effort.methods, effort.rounds, fitter, cache)
                advance(1)
        clean = [case.evidence for case in cases if not case.check]
        if len(clean) < _FEWEST_METHODS:
            raise RadarError(
                f"calibration needs {_FEWEST_METHODS:,} methods, not {len(clean):,}; name more code"
            )
        progress.notice(f"Calibrating on {len(clean):,} clean names and {len(cases) - len(clean):,} faults.")

        def consult(evidence: Evidence) -> Opinion:
            return Opinion(evidence, models, cache)

        classifiers = {}
        with progress.task("Fitting the checks", len(judge.CHECKS)) as advance:
            for check in judge.CHECKS:
                faults = [case for case in cases if case.check == check.name]
                classifiers[check.name] = _fit_check(check, clean, faults, effort, consult)
                advance(1)
    calibration = Calibration(fingerprint_of(models), classifiers, np.zeros(0))
    excesses = [judge.greatest_excess(judge.bring_charges(each, calibration), calibration) for each in clean]
    return replace(calibration, quantiles=np.quantile(excesses, np.linspace(0, 1, 2001)))


def _fit_check(
    check: Check,
    clean: Sequence[Evidence],
    faults: Sequence[Case],
    effort: Effort,
    consult: Callable[[Evidence], Opinion],
) -> Classifier:
    """A network learns to excuse the odd clean names that it sees, so thresholds need names that it did not.

    Each fold of the files is judged by a network fitted on the other folds; their average is kept.
    """
    networks = [_fit_without(fold, check, clean, faults) for fold in range(_FOLDS)]

    def charge_all(evidence: Iterable[Evidence]) -> list[tuple[Evidence, judge.Charge]]:
        charges = ((each, judge.bring_charge(check, each, networks[_fold_of(each)])) for each in evidence)
        return [(each, charge) for each, charge in charges if charge]

    def quantile(odds: list[float], share: float) -> float:
        return float(np.quantile(odds + [judge.NO_DOUBT] * (len(clean) - len(odds)), 1 - share))

    accused = charge_all(clean)
    odds = [charge.odds for _, charge in accused]
    floor, threshold = quantile(odds, check.budget * _SUSPECTS_PER_FINDING), quantile(odds, check.budget)
    first = replace(_average(networks), limits=np.array([floor, threshold, threshold + MOST_SWAY]))

    def hear(charged: Sequence[tuple[Evidence, judge.Charge]], most: int) -> list[list[float]]:
        suspects = [(each, charge) for each, charge in charged if first.is_suspect(charge.odds)][:most]
        return [[charge.odds, *consult(each).features(charge.doubt.better)] for each, charge in suspects]

    planted = random.Random(0).sample([case.evidence for case in faults], len(faults))
    good = hear(accused, len(accused))
    bad = hear(charge_all(planted), effort.opinions) if len(good) >= _FEWEST_OPINIONS else []
    if len(bad) < _FEWEST_OPINIONS:
        return first
    second = replace(first, sway=fit_sway(np.array(good), np.array(bad)))
    odds = [each for each in odds if not first.is_suspect(each)]
    odds += [second.reconsider(row[0], row[1:]) for row in good]
    ceiling = first.limits[2]
    return replace(
        second, limits=np.array([floor, np.clip(quantile(odds, check.budget), floor, ceiling), ceiling])
    )


def _fold_of(evidence: Evidence) -> int:
    return digest(evidence.method.path)[0] % _FOLDS


def _fit_without(fold: int, check: Check, clean: Sequence[Evidence], faults: Sequence[Case]) -> Classifier:
    good = [doubt.features for each in clean if _fold_of(each) != fold for doubt in check.find_doubts(each)]
    bad = [
        doubt.features
        for case in faults
        if _fold_of(case.evidence) != fold
        for doubt in check.find_doubts(case.evidence)
        if not doubt.rival or doubt.better == split_words(case.original.name)
    ]
    if not good or not bad:
        raise RadarError(f"the code gives the '{check.name}' check nothing to learn from; name more code")
    return Classifier(*fit_network(np.array(good), np.array(bad)), np.zeros(OPINION_SIZE + 1), np.zeros(3))


def _average(networks: Sequence[Classifier]) -> Classifier:
    outputs = np.stack([network.output for network in networks]) / len(networks)
    hidden = np.hstack([network.hidden for network in networks])
    return replace(networks[0], hidden=hidden, output=np.append(outputs[:, :-1], outputs[:, -1].sum()))
