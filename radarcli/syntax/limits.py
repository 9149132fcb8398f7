"""What the parser refuses to read, and why."""

import re
import time
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from radarcli.errors import UnreadableSourceError

MAX_FILE_BYTES = 2_000_000
MAX_LINE_BYTES = 250_000
MAX_OPEN_BRACKETS = 10_000
"""Counted before parsing, in strings too. The parser needs up to 2 kB each, and cannot always stop."""
MAX_PARSE_SECONDS = 10.0
MAX_NESTING = 100
"""Of functions and types inside one another."""
MAX_TREE_DEPTH = 2000
"""Queries ignore what lies deeper in the syntax tree: their cost can grow with the square of the depth."""

_BRACKET_STEPS = dict.fromkeys(b"([{", 1) | dict.fromkeys(b")]}", -1)
_OTHER_BYTES = bytes(each for each in range(256) if each not in _BRACKET_STEPS)
_LONG_LINE = 400
_FEWEST_MINIFIED_FUNCTIONS = 5

# The comments, docstring and package line that come before a file's first code.
_HEADER = re.compile(
    rb"""(?: \s+ | <\?php | (?:\#|//|package\ )[^\n]* | /\*.*?\*/ | r?\"{3}.*?\"{3} | r?'{3}.*?'{3} )*+""",
    re.DOTALL | re.VERBOSE,
)
_HEADER_BYTES = 8192
_GENERATED = re.compile(
    rb"""^(?:<\?php)?[^\w\n`]*(?:(?:warning|note|notice|caution|important)[^\w\n]+)?(?:
        @generated\b
      | auto-?generated(?:\ ?/)?>
      | (?:(?:auto|automatically|machine)[- ]?|code\ |file\ )?generated\b.*\bdo\ not\ (?:edit|modify)
      | do\ not\ (?:edit|modify)\b.*generated\b
      | (?=(?-i:[AM]))(?:auto|automatically|machine)[- ]?generated\ (?:by|from|with|using|file|code)\b
      | generated\ (?:automatically|by\ (?:the\ )?(?:protoc|grpc|cython|django\ \d|thrift|antlr|coffeescript))
      | generated\ from\ .*\ by\ antlr
      | this\ (?:source\ )?(?:file|code|module|class|header)\ (?:is|was|has\ been)\ (?:an?\ )?
        (?:auto[- ]?|automatically\ |machine[- ])?generated\b
      | a\ bison\ parser,\ made\ by
      | a\ lexical\ scanner\ generated\ by
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Deadline:
    """The time left for one file."""

    def __init__(self) -> None:
        self._end = time.monotonic() + MAX_PARSE_SECONDS

    def passed(self, *_progress: object) -> bool:
        """Also serves as a tree-sitter progress callback, where true cancels the work."""
        return time.monotonic() > self._end

    def check(self) -> None:
        if self.passed():
            raise UnreadableSourceError(
                f"took more than {MAX_PARSE_SECONDS:g} seconds to parse; split the file or exclude it"
            )


def read_bounded(file: Path) -> bytes:
    """All of a file within the limit, and of a larger one just enough to refuse it."""
    with file.open("rb") as stream:
        return stream.read(MAX_FILE_BYTES + 1)


def refuse_raw(content: bytes) -> None:
    """Refuses what is too large, too deep or not text."""
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableSourceError(f"larger than {MAX_FILE_BYTES / 1e6:g} MB; split the file or exclude it")
    if b"\0" in content:
        raise UnreadableSourceError("binary or UTF-16 content (NUL bytes); save it as UTF-8 or exclude it")
    if len(content) > MAX_LINE_BYTES and max(map(len, content.splitlines())) > MAX_LINE_BYTES:
        raise UnreadableSourceError(
            f"minified code or data, with a line of over {MAX_LINE_BYTES:,} bytes; scan its original instead"
        )
    brackets = content.translate(None, _OTHER_BYTES)
    depths = accumulate(map(_BRACKET_STEPS.__getitem__, brackets), lambda depth, step: max(0, depth + step))
    if len(brackets) > MAX_OPEN_BRACKETS and max(depths) > MAX_OPEN_BRACKETS:
        raise UnreadableSourceError(
            f"brackets nested more than {MAX_OPEN_BRACKETS:,} deep; flatten the file or exclude it"
        )


def refuse_generated(content: bytes) -> None:
    header = _HEADER.match(content, 0, _HEADER_BYTES)
    if header and _GENERATED.search(header[0]):
        raise UnreadableSourceError(
            "generated code, by its header; change its names in the generator's input"
        )


def refuse_minified(lines: Sequence[bytes], function_rows: Sequence[int]) -> None:
    """Refuses a file in which long lines hold most of the bytes and most of the functions."""
    crowded = sum(len(lines[row]) > _LONG_LINE for row in function_rows)
    if crowded < max(_FEWEST_MINIFIED_FUNCTIONS, len(function_rows) / 2):
        return
    if 2 * sum(len(line) for line in lines if len(line) > _LONG_LINE) > sum(map(len, lines)):
        raise UnreadableSourceError("minified code; scan its original source instead")


def refuse_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise UnreadableSourceError(
            f"functions or types nested more than {MAX_NESTING} deep; flatten the file or exclude it"
        )
