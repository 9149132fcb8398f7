"""Edits of a file's bytes, and their diffs."""

import codecs
import difflib
import os
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

_LINE_END = re.compile(rb"\r\n?|\n")
_GIT_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_NEEDS_QUOTES = re.compile(rb'[\0-\x20"\\\x7f]')


class Splice(NamedTuple):
    """Offsets and text are those of the normalised file: no byte-order mark, and LF line ends."""

    start: int
    end: int
    text: bytes


@dataclass(frozen=True, slots=True)
class Patch:
    path: str
    """From the root, with forward slashes."""
    before: bytes
    after: bytes

    def reverse(self) -> "Patch":
        return Patch(self.path, self.after, self.before)


def splice(content: bytes, splices: Iterable[Splice]) -> bytes:
    """Every byte outside the splices stays. New lines end as the line that they start on does."""
    first = len(codecs.BOM_UTF8) * content.startswith(codecs.BOM_UTF8)
    pairs = [found.start() - first - count for count, found in enumerate(re.finditer(b"\r\n", content))]

    def locate(offset: int) -> int:
        return first + offset + bisect_left(pairs, offset)

    pieces, kept = [], 0
    for start, end, text in sorted(splices):
        ending = _LINE_END.search(content, locate(start)) or _LINE_END.search(content)
        pieces += [content[kept : locate(start)], text.replace(b"\n", ending[0] if ending else b"\n")]
        kept = locate(end)
    return b"".join([*pieces, content[kept:]])


def adds_lines(old: bytes, new: bytes) -> bool:
    """Whether the old text stays, with lines before or after it."""
    return b"\n" in new and (new.startswith(old) or new.endswith(old))


def format_patches(patches: Iterable[Patch]) -> bytes:
    """What `git apply` takes."""
    return b"".join(line for patch in patches for line in _write_lines(patch))


def diff_lines(before: list[bytes], after: list[bytes], context: int = 3) -> list[bytes]:
    """The hunks of a unified diff."""
    return list(difflib.diff_bytes(difflib.unified_diff, before, after, n=context))[2:]


def _write_lines(patch: Patch) -> Iterator[bytes]:
    old, new = (_quote(side + os.fsencode(patch.path)) for side in (b"a/", b"b/"))
    yield b"diff --git %s %s\n--- %s\n+++ %s\n" % (old, new, old, new)
    for line in diff_lines(_GIT_LINE.findall(patch.before), _GIT_LINE.findall(patch.after)):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _quote(path: bytes) -> bytes:
    escaped, count = _NEEDS_QUOTES.subn(lambda found: b"\\%03o" % ord(found[0]), path)
    return b'"%s"' % escaped if count else path
