"""Gitignore patterns, for the `exclude` setting and for projects that git cannot list."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


class Patterns:
    """The patterns of one folder. A malformed pattern matches nothing, as in git."""

    def __init__(self, folder: Path, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec  # Takes 25 ms, and most scans have no patterns.

        self._prefix = folder.as_posix().rstrip("/") + "/"
        valid = []
        for line in lines:
            with suppress(ValueError, re.error):
                GitIgnoreSpec.from_lines([line], backend="simple")
                valid.append(line)
        self._spec = GitIgnoreSpec.from_lines(valid, backend="simple")

    def decide(self, path: Path, is_folder: bool) -> bool | None:
        """True if the path is ignored, False if a `!` pattern takes it back, None if none applies."""
        absolute = path.as_posix()
        if not absolute.startswith(self._prefix):
            return None
        return self._spec.check_file(absolute.removeprefix(self._prefix) + "/" * is_folder).include


def read_gitignore(folder: Path) -> tuple[Patterns, ...]:
    """The folder's `.gitignore` if it has a readable one, to append to those of its parents."""
    file = folder / ".gitignore"
    try:
        text = file.read_text(encoding="utf-8-sig", errors="surrogateescape") if file.is_file() else ""
    except OSError:
        return ()
    return (Patterns(folder, text.split("\n")),) if text else ()


def is_ignored(path: Path, is_folder: bool, layers: tuple[Patterns, ...]) -> bool:
    """The last layer with a pattern for the path decides."""
    for patterns in reversed(layers):
        if (verdict := patterns.decide(path, is_folder)) is not None:
            return verdict
    return False
