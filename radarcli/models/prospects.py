"""How likely an edit can still become, so that a search can give up on one that would not be offered."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_WORDING = re.compile(r"""["'`#]|/[/*]""")


class Lead(NamedTuple):
    """An answer, or the beginning of some."""

    text: str
    likelihood: float
    finished: bool


def bound_chances(leads: Sequence[Lead]) -> list[float]:
    """For each lead, the most that an edit to which it adds can gather from them all.

    Answers that differ only in spacing, or after a string or a comment has begun, may be one edit.
    """
    keys, chances = [*map(_identify, leads)], defaultdict[str, float](float)
    for key, lead in zip(keys, leads, strict=True):
        chances[key] += math.exp(lead.likelihood)
    totals = {key: sum(own for start, own in chances.items() if key.startswith(start)) for key in chances}
    return [max(total for longer, total in totals.items() if longer.startswith(key)) for key in keys]


def _identify(lead: Lead) -> str:
    code, *wording = _WORDING.split(lead.text, maxsplit=1)
    return "".join(code.split()) + "\0" * bool(wording or lead.finished)
