"""A staged change or a commit, as each source file before and after."""

from collections.abc import Container
from pathlib import Path

from radarcli import git
from radarcli.editing.code import Code
from radarcli.syntax.languages import language_of
from radarcli.syntax.records import Source


def read_change(root: Path, commit: str | None, wanted: Container[str]) -> list[tuple[Code, Code]]:
    """Of the wanted paths. A new file is empty before."""
    changes = [each for each in git.list_changes(root, commit) if each.path in wanted]
    blobs = git.read_blobs(root, (blob for each in changes for blob in (each.before, each.after) if blob))
    return [
        (
            Code(Source(path, language.name, blobs.get(before, b""))),
            Code(Source(path, language.name, blobs[after])),
        )
        for path, before, after in changes
        if (language := language_of(path)) and after in blobs
    ]
