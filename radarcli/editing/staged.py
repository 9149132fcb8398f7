"""`radar edit --staged` and `--commit`, from the repository to the proposals."""

from pathlib import Path

from radarcli import git
from radarcli.config import Settings
from radarcli.editing.changes import read_change
from radarcli.editing.code import Code
from radarcli.editing.finishing import Finisher
from radarcli.editing.proposals import Proposal
from radarcli.errors import RadarError
from radarcli.scan.reading import open_surroundings


def finish_change(
    root: Path, revision: str | None, message: str | None, settings: Settings
) -> list[Proposal]:
    """For a commit, or else for the index. They apply to the work tree."""
    if operation := git.find_operation(root):
        raise RadarError(f"a {operation} is under way, and radar edits nothing during one; finish it first")
    commit = None if revision is None else git.find_commit(root, revision)
    if message is None:
        message = git.read_message(root, commit) if commit else ""
    files = {source.path: Code(source) for source in open_surroundings(root, settings).sources}
    return Finisher(read_change(root, commit, files), files, message).propose()
