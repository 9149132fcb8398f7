"""From FILE:LINE[-LINE] to a fragment, and the folder that radar may write in."""

import os
from dataclasses import replace
from pathlib import Path

from radarcli import git
from radarcli.config import Settings
from radarcli.editing.code import Code
from radarcli.editing.fragments import Fragment, find_fragment
from radarcli.editing.sources import Neighbours
from radarcli.errors import RadarError, UnreadableSourceError
from radarcli.scan.places import Place
from radarcli.scan.reading import open_surroundings
from radarcli.syntax.languages import LANGUAGES, language_of
from radarcli.syntax.limits import read_bounded
from radarcli.syntax.methods import parse_source
from radarcli.syntax.records import Source


def open_fragment(place: Place) -> tuple[Path, Fragment]:
    """The root is the file's repository, or else the working folder, or else the file's own."""
    named = Path(os.path.normpath(place.path.absolute()))
    outside = Path.cwd() if named.is_relative_to(Path.cwd()) else named.parent
    root = next(filter(git.is_work_tree, named.parents), outside).resolve()
    if not (file := place.path.resolve()).is_relative_to(root):
        raise RadarError(f"{place.path} leads out of {root}; edit it where it is")
    if not (language := language_of(named.name) or language_of(file.name)):
        raise RadarError(
            f"cannot edit {place.path}; name a source file in one of: {', '.join(sorted(LANGUAGES))}"
        )
    code = Code(Source(file.relative_to(root).as_posix(), language.name, read_bounded(file)))
    if code.root is None:
        reason = "minified"
        try:
            parse_source(code.source)
        except UnreadableSourceError as error:
            reason = str(error)
        raise RadarError(f"cannot edit {place.path}: {reason}" + "; name another file" * ("; " not in reason))
    return root, find_fragment(code, place.line, place.last_line)


def read_neighbours(root: Path, code: Code, settings: Settings) -> Neighbours:
    def read() -> list[Source]:
        snapshot = open_surroundings((root / code.source.path).parent, settings)
        paths = (os.path.relpath(snapshot.root / each.path, root) for each in snapshot.sources)
        return [
            replace(each, path=Path(path).as_posix())
            for each, path in zip(snapshot.sources, paths, strict=True)
        ]

    return Neighbours(code, read)
