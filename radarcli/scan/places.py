"""From FILE:LINE, as a user types it or a finding prints it, to a method."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from radarcli.errors import RadarError
from radarcli.syntax.records import Method, ParsedFile, Source
from radarcli.syntax.text import normalise

_PLACE = re.compile(r"(.+?):([0-9]{1,9})(?:-([0-9]{1,9})|:[0-9]+)?:?", re.DOTALL)
PREAMBLE = (b"@", b"#", b"/", b"*", b"[", b"template")
"""How the comments and decorators above a method start."""


@dataclass(frozen=True, slots=True)
class Place:
    path: Path
    line: int
    last_line: int | None = None


def read_place(text: str, *, ranged: bool = False) -> Place:
    if not (match := _PLACE.fullmatch(text)) or (match[3] and not ranged):
        raise RadarError(f"'{text[:80]}' is not FILE:LINE; write it as in src/shop.py:42")
    if not (path := Path(match[1])).is_file():
        raise RadarError(f"{path} is not a file; check the path")
    if match[3] and int(match[3]) < int(match[2]):
        raise RadarError(f"lines {match[2]}-{match[3]} are backwards; put the first line first")
    return Place(path, int(match[2]), int(match[3]) if match[3] else None)


def find_parsed_method(
    place: Place, source: Source, files: Mapping[str, ParsedFile], refused: Mapping[str, str]
) -> Method:
    """Among a project's parsed files; `refused` has the reason for each that did not parse."""
    if source.path in refused:
        raise RadarError(f"cannot read {place.path}: {refused[source.path]}")
    return find_method(place, files[source.path], source)


def find_method(place: Place, file: ParsedFile, source: Source) -> Method:
    """The innermost method on the line, or the one whose comment or decorators are there."""
    lines, line = normalise(source.content).removesuffix(b"\n").split(b"\n"), place.line
    if not 1 <= line <= len(lines):
        raise RadarError(f"{place.path} has no line {line}; give one from 1 to {len(lines)}")
    below = line
    while below < len(lines) and lines[below - 1].lstrip().startswith(PREAMBLE):
        below += 1
    starting = [method for method in file.methods if method.line in (line, below)]
    enclosing = [method for method in file.methods if method.line <= line <= method.end_line]
    if starting or enclosing:
        return starting[0] if starting else enclosing[-1]
    if not file.methods:
        raise RadarError(f"{place.path} defines no method; name another file")
    nearest = min(file.methods, key=lambda method: min(abs(method.line - line), abs(method.end_line - line)))
    raise RadarError(
        f"no method is at {place.path}:{line}; the nearest is {nearest.name}, on line {nearest.line}"
    )
