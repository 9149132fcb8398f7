"""Which project a path belongs to, and which of that project's files are its own source code."""

import os
import stat
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from radarcli import git
from radarcli.config import Settings
from radarcli.scan.foreign import classify_file, classify_folder
from radarcli.scan.ignores import Patterns, is_ignored, read_gitignore
from radarcli.syntax.languages import language_of
from radarcli.syntax.limits import MAX_FILE_BYTES

_PROJECT_MARKERS = (
    "radar.toml",
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "package.json",
    "go.mod",
    "Cargo.toml",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "Gemfile",
    "composer.json",
    "configure.ac",
    ".hg",
)
_PROJECT_SUFFIXES = (".sln", ".slnx", ".csproj", ".gemspec")
_MOST_LOOSE_FILES = 2000
_HISTORY_FOLDERS = frozenset({".git", ".hg", ".svn", ".jj"})


@dataclass(eq=False, slots=True)
class Listing:
    """A project's files. Paths are relative to the root, with forward slashes."""

    root: Path
    languages: dict[str, str] = field(default_factory=dict)
    """Of each file to read."""
    skipped: dict[str, str] = field(default_factory=dict)
    """The reason for each file or whole folder that is left out."""
    others: list[str] = field(default_factory=list)
    """The files that are not source code."""
    folders: set[str] = field(default_factory=set)
    """Those that were entered and hold, at any depth, something listed or skipped."""

    def reaches(self, path: Path) -> bool:
        relative = path.relative_to(self.root).as_posix()
        if path.is_dir():
            return relative == "." or relative in self.folders
        return relative in self.languages or relative in self.skipped


class Projects:
    """Finds the project of each path, listing no project twice. Paths are absolute and resolved."""

    def __init__(self, settings: Settings) -> None:
        folder = (settings.folder or Path.cwd()).resolve()
        self._excludes = (Patterns(folder, settings.exclude),) if settings.exclude else ()
        self._listings: dict[tuple[Path, bool], Listing] = {}

    def is_excluded(self, path: Path) -> bool:
        return is_ignored(path, path.is_dir(), self._excludes) or any(
            is_ignored(parent, True, self._excludes) for parent in path.parents
        )

    def find(self, path: Path) -> Listing:
        """The enclosing project if a scan of it would reach the path; otherwise the path's own folder."""
        folder = path if path.is_dir() else path.parent
        for root in _propose_roots(folder):
            if (listing := self._list(root, deep=True)).reaches(path):
                return listing
        return self._list(folder, deep=folder == path)

    def surround(self, folder: Path) -> Listing:
        """The project that someone in this folder works on. A shared or crowded folder is none."""
        if root := next(_propose_roots(folder), None):
            return self._list(root, deep=True)
        if not _is_shared(folder) and len(self._list(folder, deep=True).languages) <= _MOST_LOOSE_FILES:
            return self._list(folder, deep=True)
        return Listing(folder)

    def _list(self, root: Path, deep: bool) -> Listing:
        if (root, deep) not in self._listings:
            self._listings[root, deep] = _Lister(root, self._excludes).list_sources(deep)
        return self._listings[root, deep]


def describe_unreadable(error: OSError) -> str:
    return f"cannot be read ({error.strerror})"


def _propose_roots(folder: Path) -> Iterator[Path]:
    """The nearest work tree, then the nearest folder with a project file."""
    ancestors = [each for each in (folder, *folder.parents) if not _is_shared(each)]
    for is_root in (git.is_work_tree, _has_project_file):
        if root := next(filter(is_root, ancestors), None):
            yield root


def _is_shared(folder: Path) -> bool:
    shared = {Path(os.path.realpath(os.path.expanduser(name))) for name in ("~", tempfile.gettempdir())}  # noqa: PTH111
    return folder in shared or folder == folder.parent


def _has_project_file(folder: Path) -> bool:
    try:
        names = [entry.name for entry in folder.iterdir()]
    except OSError:
        return False
    return any(name in _PROJECT_MARKERS or name.endswith(_PROJECT_SUFFIXES) for name in names)


class _Lister:
    def __init__(self, root: Path, excludes: tuple[Patterns, ...]) -> None:
        self._root = root
        self._excludes = excludes
        self._in_git = git.is_work_tree(root)
        self._listing = Listing(root)
        self._entered = {"": True}
        self._links: dict[str, str] = {}

    def list_sources(self, deep: bool) -> Listing:
        paths = git.list_files(self._root) if deep and self._in_git else None
        for path in sorted(self._walk(deep) if paths is None else paths):
            if self._enter(path.rpartition("/")[0]):
                self._add(path)
        self._add_links()
        listing = self._listing
        for path in (*listing.languages, *listing.skipped):
            while (path := path.rpartition("/")[0]) and path not in listing.folders:
                listing.folders.add(path)
        return listing

    def _walk(self, deep: bool) -> Iterator[str]:
        """What git would list; or, if not `deep`, every file directly in the root."""
        pending: list[tuple[str, tuple[Patterns, ...]]] = [("", ())]
        while pending:
            folder, ignores = pending.pop()
            if deep:
                ignores += read_gitignore(self._root / folder)
            try:
                with os.scandir(self._root / folder) as entries:
                    children = [(entry.name, entry.is_dir(follow_symlinks=False)) for entry in entries]
            except OSError as error:
                self._listing.skipped[folder or "."] = describe_unreadable(error)
                continue
            for name, is_folder in children:
                path = f"{folder}/{name}" if folder else name
                if name in _HISTORY_FOLDERS or (
                    ignores and is_ignored(self._root / path, is_folder, ignores)
                ):
                    continue
                if not is_folder:
                    yield path
                elif deep and self._enter(path):
                    pending.append((path, ignores))

    def _enter(self, folder: str) -> bool:
        """Whether the folder's content belongs to the project. If not, the reason is recorded once."""
        if folder not in self._entered:
            self._entered[folder] = self._enter(folder.rpartition("/")[0]) and self._admit(folder)
        return self._entered[folder]

    def _admit(self, folder: str) -> bool:
        location = self._root / folder
        if is_ignored(location, True, self._excludes):
            return False
        if os.path.islink(location):  # noqa: PTH114 (Path.is_symlink raises in an unreadable folder)
            reason = "a link to a folder"
        elif self._in_git and git.is_work_tree(location):
            reason = "a separate git repository"
        else:
            reason = classify_folder(location)
        if reason:
            self._listing.skipped[folder] = reason
        return not reason

    def _add(self, path: str) -> None:
        """Paths are strings here: a Path for every file would double the listing's time."""
        location, language = f"{self._root}/{path}", language_of(path)
        try:
            status: os.stat_result | None = os.lstat(location)
        except OSError:
            status = None
        regular = bool(status and stat.S_ISREG(status.st_mode))
        if not regular and os.path.isdir(location):  # noqa: PTH112
            self._enter(path)
        elif not language:
            self._listing.others.append(path)
        elif self._excludes and is_ignored(Path(location), False, self._excludes):
            return
        elif status and stat.S_ISLNK(status.st_mode):
            self._links[path] = language.name
        else:
            self._add_file(path, language.name, status)

    def _add_file(self, path: str, language: str, status: os.stat_result | None = None) -> None:
        try:
            status = status or (self._root / path).stat()
        except (FileNotFoundError, NotADirectoryError):
            if path in self._links:
                self._listing.skipped[path] = "a broken link"
            return  # Otherwise deleted, though git still tracks it.
        except OSError as error:
            self._listing.skipped[path] = describe_unreadable(error)
            return
        if not stat.S_ISREG(status.st_mode):
            self._listing.skipped[path] = "not a regular file"
        elif reason := classify_file(path.rpartition("/")[2]):
            self._listing.skipped[path] = reason
        elif status.st_size > MAX_FILE_BYTES:
            self._listing.skipped[path] = f"larger than the limit of {MAX_FILE_BYTES:,} bytes"
        else:
            self._listing.languages[path] = language

    def _add_links(self) -> None:
        """After the files, so that a file is read under its own name and not under a link's."""
        if not self._links:
            return
        read = {self._root / path: path for path in self._listing.languages}
        for path, language in self._links.items():
            target = Path(os.path.realpath(self._root / path))
            if not target.is_relative_to(self._root):
                self._listing.skipped[path] = "a link that leads out of the project"
            elif target in read:
                self._listing.skipped[path] = f"the same file as {read[target]}"
            else:
                self._add_file(path, language)
                if path in self._listing.languages:
                    read[target] = path
