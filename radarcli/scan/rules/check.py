"""The shape of a learned check."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from radarcli.naming.perturb import Rival, Words
from radarcli.scan.evidence import Evidence

CONFIRMED = 2.5
"""The discount for a name that the code around it confirms, such as by a namesake that it wraps."""


class Doubt(NamedTuple):
    """One way in which a name may be wrong."""

    features: tuple[float, ...]
    """A change to any check's features needs a new `calibration.FEATURES_VERSION`."""
    better: Words = ()
    """The name that would be right, where the check knows one."""
    rival: Rival | None = None
    discount: float = 0.0
    """Taken off the log-odds, for what planted faults cannot teach."""


@dataclass(frozen=True, eq=False)
class Check:
    name: str
    rule: str
    budget: float
    """The share of judged names in clean code that it may flag."""
    find_doubts: Callable[[Evidence], Iterable[Doubt]]
    explain: Callable[[Evidence, Doubt], str]
