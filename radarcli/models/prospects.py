"""How likely an edit can still become, so that a search can give up on one that would not be offered."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

_WORDING = re.compile(r"""["'`#]|/[/*]""")


class Lead(NamedTuple):
    text: str
    likelihood: float
    finished: bool


def bound_chance(leads: Iterable[Lead]) -> float:
    """The most that any one edit can gather from these answers and beginnings.

    Answers that differ only in spacing, or after a string or a comment has begun, may be one edit.
    """
    chances: dict[str, float] = {}
    for text, likelihood, finished in leads:
        code, *rest = _WORDING.split(text, 1)
        key = "".join(code.split()) + "\0" * bool(rest or finished)
        chances[key] = chances.get(key, 0.0) + math.exp(likelihood)
    return max(
        (sum(own for start, own in chances.items() if key.startswith(start)) for key in chances), default=0
    )
