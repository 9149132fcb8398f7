"""From evidence to a verdict: the classifiers on every name, the language model on suspects."""

from dataclasses import dataclass, replace

from radarcli.scan.calibration import Calibration, Classifier
from radarcli.scan.evidence import Evidence
from radarcli.scan.opinion import Opinion
from radarcli.scan.rules.check import Check, Doubt
from radarcli.scan.rules.misleading import MISFIT, OPPOSITE
from radarcli.scan.rules.typo import TYPO
from radarcli.scan.rules.vague import VAGUE

CHECKS = (TYPO, VAGUE, OPPOSITE, MISFIT)
"""The most specific first: of those that fire, the first is reported."""
NO_DOUBT = -30.0


@dataclass(frozen=True)
class Charge:
    """A check's case against a name."""

    check: Check
    doubts: list[tuple[float, Doubt]]
    """With their log-odds, the gravest first."""
    odds: float

    @property
    def doubt(self) -> Doubt:
        return self.doubts[0][1]


def bring_charge(check: Check, evidence: Evidence, classifier: Classifier) -> Charge | None:
    doubts = list(check.find_doubts(evidence))
    if not doubts:
        return None
    odds = (classifier.weigh([doubt.features for doubt in doubts]) - [d.discount for d in doubts]).tolist()
    ranked = sorted(zip(odds, doubts, strict=True), key=lambda pair: -pair[0])
    return Charge(check, ranked, ranked[0][0])


def bring_charges(evidence: Evidence, calibration: Calibration) -> list[Charge]:
    charges = (bring_charge(check, evidence, calibration.classifiers[check.name]) for check in CHECKS)
    return [charge for charge in charges if charge]


def needs_opinion(charges: list[Charge], calibration: Calibration) -> bool:
    """Some charge is in doubt, and none is already certain."""
    classifiers = [calibration.classifiers[charge.check.name] for charge in charges]
    pairs = list(zip(classifiers, (charge.odds for charge in charges), strict=True))
    return any(each.is_suspect(odds) for each, odds in pairs) and all(
        odds < each.limits[2] for each, odds in pairs
    )


def reconsider(
    charges: list[Charge], opinion: Opinion, calibration: Calibration, *, deep: bool
) -> list[Charge]:
    """The opinion sways the charges in doubt. With `deep` it may also turn a slighter one into a finding."""
    revised = []
    for charge in charges:
        classifier = calibration.classifiers[charge.check.name]
        odds = classifier.reconsider(charge.odds, opinion.features(charge.doubt.better))
        swayed = classifier.is_suspect(charge.odds) or (deep and classifier.excess(odds) > 0)
        revised.append(replace(charge, odds=odds) if swayed else charge)
    return revised


def excess_of(charge: Charge, calibration: Calibration) -> float:
    return calibration.classifiers[charge.check.name].excess(charge.odds)


def greatest_excess(charges: list[Charge], calibration: Calibration) -> float:
    return max((excess_of(charge, calibration) for charge in charges), default=NO_DOUBT)
