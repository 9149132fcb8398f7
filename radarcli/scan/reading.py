"""From the paths that a user names to the content of their projects."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.scan.files import Listing, Projects, describe_unreadable
from radarcli.scan.findings import Skipped
from radarcli.scan.foreign import GENERATED, MINIFIED
from radarcli.scan.parsing import parse_sources
from radarcli.syntax.languages import LANGUAGES, language_of
from radarcli.syntax.limits import MAX_FILE_BYTES
from radarcli.syntax.records import Source

__all__ = [
    "Snapshot",
    "display_path",
    "open_file",
    "open_projects",
    "open_surroundings",
    "parse_sources",
    "reject_unusable",
]

_EXCLUDED = "excluded in the settings"
_UNSUPPORTED = "not a supported file type"


@dataclass(frozen=True, slots=True)
class Snapshot:
    root: Path
    sources: tuple[Source, ...]
    """The whole project, sorted, so that a file's findings do not depend on what else was asked for."""
    selected: frozenset[str]
    """The paths of the sources that were asked for."""
    skipped: tuple[Skipped, ...]
    """What was asked for and left out, by display path."""
    earlier: tuple[Source, ...] | None = None
    """Other versions of its files. If given, only the methods that they lack are reported."""


def display_path(root: Path, path: str) -> str:
    """Relative to the working directory, with forward slashes."""
    try:
        return os.path.relpath(root / path).replace(os.sep, "/")
    except ValueError:  # Windows has no relative path to another drive.
        return (root / path).as_posix()


def open_projects(paths: Sequence[Path], settings: Settings) -> list[Snapshot]:
    """A snapshot of each project that the paths are in, and at least one. No file is selected twice."""
    named = sorted({_resolve(path) for path in paths})
    projects = Projects(settings)
    asked: dict[Listing, set[str]] = {}
    refused = []
    for path in named:
        if projects.is_excluded(path):
            refused.append(Skipped(display_path(path, ""), _EXCLUDED))
        elif not path.is_dir() and not language_of(path.name):
            refused.append(Skipped(display_path(path, ""), _UNSUPPORTED))
        else:
            listing = projects.find(path)
            asked.setdefault(listing, set()).add(path.relative_to(listing.root).as_posix())

    # A folder that one project skips is not reported when it is scanned as a project of its own.
    taken = {str(listing.root) for listing in asked if "." in asked[listing] and "." not in listing.skipped}
    snapshots = [_read_project(listing, wanted, taken) for listing, wanted in asked.items()]
    snapshots = [each for each in snapshots if each.selected or each.skipped]
    first, *others = snapshots or [Snapshot(Path.cwd(), (), frozenset(), ())]
    snapshots = [replace(first, skipped=(*first.skipped, *refused)), *others]
    if not any(path.is_dir() for path in named) and not any(each.selected for each in snapshots):
        reject_unusable([entry for each in snapshots for entry in each.skipped])
    return snapshots


def open_surroundings(folder: Path, settings: Settings) -> Snapshot:
    """The project round a folder, with nothing selected."""
    return _read_project(Projects(settings).surround(_resolve(folder)), set(), set())


def open_file(path: Path, settings: Settings) -> tuple[Snapshot, Source]:
    """One source and its project."""
    snapshot = open_projects([path], settings)[0]
    if not snapshot.selected:
        raise RadarError(f"cannot read {path}: {snapshot.skipped[0].reason}; name another file")
    return snapshot, next(source for source in snapshot.sources if source.path in snapshot.selected)


def _resolve(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path, strict=True))
    except OSError as error:
        raise RadarError(f"cannot scan {path}: {error.strerror}; check the path") from error


def _read_project(listing: Listing, wanted: set[str], taken: set[str]) -> Snapshot:
    """Select what is at or under the `wanted` paths and not yet `taken`, and add it to `taken`."""

    def claim(path: str) -> bool:
        ancestor = path
        while ancestor and ancestor not in wanted:
            ancestor = ancestor.rpartition("/")[0]
        if not (ancestor or "." in wanted) or (location := str(listing.root / path)) in taken:
            return False
        taken.add(location)
        return True

    sources = []
    reasons = dict(listing.skipped)
    for path, language in sorted(listing.languages.items()):
        try:
            with open(f"{listing.root}/{path}", "rb", buffering=0) as file:  # noqa: PTH123 (twice as fast)
                sources.append(Source(path, language, file.readall()))
        except OSError as error:
            reasons[path] = describe_unreadable(error)
    selected = frozenset(source.path for source in sources if claim(source.path))
    skipped = tuple(
        Skipped(display_path(listing.root, path), reasons[path]) for path in sorted(reasons) if claim(path)
    )
    return Snapshot(listing.root, tuple(sources), selected, skipped)


def reject_unusable(skipped: Sequence[Skipped]) -> None:
    """Files that are left out on purpose are no error: a hook names whichever files changed."""
    if not skipped or any(entry.reason.startswith((_EXCLUDED, GENERATED, MINIFIED)) for entry in skipped):
        return
    first = skipped[0]
    if first.reason == _UNSUPPORTED:
        remedy = f"name a folder, or a source file in one of: {', '.join(sorted(LANGUAGES))}"
    else:
        remedy = f"name a folder, or a readable source file of at most {MAX_FILE_BYTES:,} bytes"
    advice = first.reason if "; " in first.reason else f"{first.reason}; {remedy}"
    raise RadarError(f"cannot scan {first.path}: {advice}")
