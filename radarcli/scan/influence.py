"""Which tokens of a body a language model expects because of the name, as in the paper's figure 9."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from radarcli.models.toolbox import Toolbox
from radarcli.naming.perturb import Words
from radarcli.syntax.headers import write_header
from radarcli.syntax.identifiers import restyle
from radarcli.syntax.records import Method

MOST_WORDS = 5
"""Of the name, since the body is read again without each."""
_MOST_TOKENS = 48
_LONGEST_BODY = 700
_TOKEN = re.compile(r"\w+")
_NO_NAME = "f"


class Piece(NamedTuple):
    """A stretch of the body that ends with a word, but for the last."""

    text: str
    gain: float
    """Of log-likelihood, over the same method with a name that says nothing."""
    by_word: list[float]
    """The same, over the name without each of its first sub-words."""


def measure_influence(method: Method, words: Words, casing: str, models: Toolbox) -> list[Piece]:
    """The start of the body. The doc comment is left out, since it would say all that the name does."""
    body = method.body[:_LONGEST_BODY]
    if method.language in ("python", "ruby"):
        body = "\n    " + body.replace("\n", "\n    ")
    else:
        body = body[1:] if body.startswith("{") else f" return {body}"
    ends = [found.end() for found in islice(_TOKEN.finditer(body), _MOST_TOKENS)]
    if not ends or models.namer_is_two_way:
        return []
    shorter = (words[:at] + words[at + 1 :] for at in range(min(len(words), MOST_WORDS)))
    names = [
        method.name,
        _NO_NAME,
        *(restyle(each, method.name, casing) if each else _NO_NAME for each in shorter),
    ]
    totals = iter(
        models.namer.score([(write_header(method, name), body[:end]) for name in names for end in ends])
    )
    steps = [[after - before for before, after in pairwise([0.0, *islice(totals, len(ends))])] for _ in names]
    pieces = [
        Piece(body[start:end], own - nameless, [own - each for each in others])
        for (start, end), own, nameless, *others in zip(pairwise([0, *ends]), *steps, strict=True)
    ]
    rest = body[ends[-1] :]
    return [
        *pieces,
        Piece(" ..." if _TOKEN.search(rest) or len(method.body) > _LONGEST_BODY else rest, 0.0, []),
    ]
