"""`radar: ignore[rule]` comments."""

import re
from functools import lru_cache
from itertools import takewhile

from radarcli.config import RULES
from radarcli.scan.places import PREAMBLE
from radarcli.syntax.records import Method, Source
from radarcli.syntax.text import decode, normalise

_COMMENT = re.compile(rb"(?:#|//|/\*|^\s*\*).*?\bradar: ?ignore\b(?:\s*\[([^]]*)\]|(?!\s*\[))")


@lru_cache(maxsize=1)
def _split_if_marked(content: bytes) -> list[bytes]:
    """Each of a file's methods asks in turn."""
    return normalise(content).split(b"\n") if b"radar:" in content else []


def find_ignored(method: Method, source: Source) -> frozenset[str]:
    """The rules named on the line of its name, or in the comments and decorators just above."""
    if not (every := _split_if_marked(source.content)):
        return frozenset()
    *above, own = every[: method.line]
    lines = [own, *takewhile(lambda line: line.lstrip().startswith(PREAMBLE), reversed(above))]
    lists = (found[1] for line in lines if (found := _COMMENT.search(line)))
    return frozenset(
        rule for each in lists for rule in (RULES if each is None else re.findall(r"\w+", decode(each)))
    )
