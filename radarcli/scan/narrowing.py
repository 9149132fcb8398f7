"""Narrowing a scan to the methods that are new or changed, in the index or since a commit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from radarcli import git
from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.scan.files import Projects
from radarcli.scan.foreign import classify_file, classify_folder
from radarcli.scan.reading import Snapshot, display_path, open_projects, open_surroundings, parse_sources
from radarcli.syntax.languages import language_of
from radarcli.syntax.limits import MAX_FILE_BYTES
from radarcli.syntax.records import Method, ParsedFile, Source
from radarcli.syntax.text import normalise

Changed = Mapping[Method, Method | None]
"""Methods to judge, each with its earlier self if it has kept its name."""


def choose_methods(snapshot: Snapshot, chosen: Sequence[ParsedFile], cache: Cache) -> Changed:
    """One that has only moved, or whose comments above it have changed, is not new."""

    def describe(method: Method) -> tuple[str, ...]:
        return method.name, method.return_type, *f"{method.parameters} {method.body}".split()

    methods = [method for file in chosen for method in file.methods]
    if not snapshot.earlier:
        return dict.fromkeys(methods)
    # One at a time: two versions of a file share a path.
    earlier = (file for source in snapshot.earlier for file in parse_sources([source], cache)[0])
    known = [(describe(method), method) for file in earlier for method in file.methods]
    present = {describe(method) for method in methods}
    gone: dict[tuple[str, ...], list[Method]] = defaultdict(list)
    for description, method in known:
        if description not in present:
            gone[method.path, method.owner, method.name].append(method)

    def find_earlier(method: Method) -> Method | None:
        namesakes = gone[method.path, method.owner, method.name]
        alike = (each for each in namesakes if each.parameters == method.parameters or len(namesakes) == 1)
        return next(alike, None)

    new = present - {description for description, _ in known}
    return {method: find_earlier(method) for method in methods if describe(method) in new}


def open_staged(paths: Sequence[Path], settings: Settings) -> Snapshot:
    root, named = _find_root(paths), [path.resolve() for path in paths]
    changes = git.list_changes(root, None)
    return read_staged(
        root, [each for each in changes if any(map((root / each.path).is_relative_to, named))], settings
    )


def read_staged(root: Path, changes: Sequence[git.Change], settings: Settings) -> Snapshot:
    """The staged files as the index has them, whatever the work tree has. What a merge brings in is old."""
    present = {source.path: source for source in open_surroundings(root, settings).sources}
    projects = Projects(settings)

    def is_wanted(path: str) -> bool:
        foreign = classify_file(Path(path).name) or any(
            classify_folder(root / each) for each in Path(path).parents[:-1]
        )
        # One that is too large is let through, for the parser to refuse with its reason.
        left_out = (root / path).exists() and (root / path).stat().st_size <= MAX_FILE_BYTES
        return not (left_out or foreign or projects.is_excluded(root / path))

    changes = [
        each for each in changes if each.path in present or (language_of(each.path) and is_wanted(each.path))
    ]
    staged = {source.path: source for source in _read(root, {each.path: each.after for each in changes})}
    earlier = [*_read(root, {each.path: each.before for each in changes})]
    for commit in git.list_incoming(root):
        earlier += _read(
            root, {path: blob for path, blob in git.list_blobs(root, commit).items() if path in staged}
        )
    sources = tuple(source for _, source in sorted((present | staged).items()))
    return Snapshot(root, sources, frozenset(staged), (), tuple(earlier))


def open_since(revision: str, paths: Sequence[Path], settings: Settings) -> list[Snapshot]:
    """The work tree, against the commit where HEAD left the revision's history."""
    root = _find_root(paths)
    base = [*_read(root, git.list_blobs(root, git.find_fork(root, git.find_commit(root, revision))))]
    was = {display_path(root, source.path): source for source in base}
    narrowed = []
    for snapshot in open_projects(paths, settings):
        same = {
            source.path: old.path
            for source in snapshot.sources
            if (old := was.get(display_path(snapshot.root, source.path)))
            and normalise(old.content) == normalise(source.content)
        }
        # Deleted files count too, since their methods may only have moved.
        unchanged = set(same.values())
        earlier = tuple(source for source in base if source.path not in unchanged)
        narrowed.append(
            replace(snapshot, selected=snapshot.selected - same.keys(), skipped=(), earlier=earlier)
        )
    return narrowed


def _find_root(paths: Sequence[Path]) -> Path:
    if missing := [path for path in paths if not path.exists()]:
        raise RadarError(f"cannot scan {missing[0]}: no such file or folder; check the path")
    roots = {git.find_root(path if path.is_dir() else path.parent) for path in paths}
    if len(roots) > 1:
        raise RadarError("these paths are in different repositories; scan one at a time")
    return roots.pop()


def _read(root: Path, blobs: Mapping[str, str]) -> Iterator[Source]:
    languages = {path: language.name for path in blobs if blobs[path] and (language := language_of(path))}
    contents = git.read_blobs(root, (blobs[path] for path in languages))
    return (
        Source(path, languages[path], contents[blobs[path]]) for path in languages if blobs[path] in contents
    )
