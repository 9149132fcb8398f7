"""`radar edit --staged` and `--commit`, from the repository to the proposals."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from radarcli import git
from radarcli.config import Settings
from radarcli.editing.changes import read_change
from radarcli.editing.code import Code
from radarcli.editing.finishing import Finisher
from radarcli.editing.meeting import meet_message
from radarcli.editing.proposals import Proposal, goes_with
from radarcli.editing.stopped import recall_message
from radarcli.models.protocols import Editor
from radarcli.scan.reading import open_surroundings


def finish_change(
    root: Path,
    revision: str | None,
    message: str | None,
    settings: Settings,
    open_editor: Callable[[], Editor],
) -> list[Proposal]:
    """For a commit, or else for the index. They apply to the work tree."""
    git.refuse_during_operation(root)
    commit = None if revision is None else git.find_commit(root, revision)
    if message is None:
        message = git.read_message(root, commit) if commit else recall_message(root)
    return propose_for_change(*open_change(root, commit, settings), message, open_editor)


def open_change(
    root: Path, commit: str | None, settings: Settings
) -> tuple[list[tuple[Code, Code]], dict[str, Code]]:
    """Each changed file before and after, and the work tree's files by path."""
    files = {source.path: Code(source) for source in open_surroundings(root, settings).sources}
    return read_change(root, commit, files), files


def propose_for_change(
    change: Sequence[tuple[Code, Code]],
    files: Mapping[str, Code],
    message: str,
    open_editor: Callable[[], Editor],
) -> list[Proposal]:
    """In the order of their files and lines. No two overlap."""
    proposals = Finisher(change, files, message).propose()
    for proposal in meet_message(change, files, message, open_editor):
        if goes_with(proposal, [each for each in proposals if each.code is proposal.code]):
            proposals.append(proposal)
    return sorted(proposals, key=lambda each: (each.code.source.path, each.splice))
