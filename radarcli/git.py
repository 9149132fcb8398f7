"""Questions for git, asked in bytes through GitPython's command wrapper.

GitPython's own readers are not used: they misread temporary, split, sparse and SHA-256 indexes.
"""

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from radarcli.errors import RadarError

_OPERATIONS = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
_INCOMING = {"MERGE_HEAD": "", "REBASE_HEAD": "", "CHERRY_PICK_HEAD": "", "REVERT_HEAD": "^"}
_REGULAR = b"100"
"""The start of the mode of a file that is no link or submodule."""
_SCISSORS = re.compile(rb"^\S+ -{24} >8 -{24}\r?$", re.MULTILINE)
_RAW = ("-z", "--raw", "--no-abbrev", "--find-renames")


class Change(NamedTuple):
    path: str
    """After the change."""
    before: str
    after: str
    """Blob ids. A new file has none before."""


def is_work_tree(folder: Path) -> bool:
    """Whether a work tree starts here. In submodules and linked work trees `.git` is a file."""
    return os.path.lexists(folder / ".git")


def list_files(root: Path) -> set[str] | None:
    """What is tracked, or untracked and not ignored; None if git is missing or refuses the repository.

    A deleted file that is still tracked is listed, and so is the folder of a nested repository.
    """
    output = _run(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    if output is None:
        return None
    return {os.fsdecode(path).removesuffix("/") for path in output.split(b"\0") if path}


def find_root(folder: Path) -> Path:
    if not (output := _run(folder, "rev-parse", "--show-toplevel")):
        raise RadarError("git finds no work tree here; run this inside a repository, with git installed")
    return Path(os.fsdecode(output.removesuffix(b"\n"))).resolve()


def find_own_folder(root: Path) -> Path | None:
    """Where git keeps this work tree's state."""
    output = _run(root, "rev-parse", "--absolute-git-dir") if is_work_tree(root) else None
    return Path(os.fsdecode(output.removesuffix(b"\n"))) if output else None


def find_shared_path(root: Path, name: str) -> Path:
    """A path in the folder that all work trees of the repository share."""
    return (root / _ask_path(root, "--git-common-dir")).resolve() / name


def find_hooks_folder(root: Path) -> Path:
    return (root / _ask_path(root, "--git-path", "hooks")).resolve()


def is_tracked(root: Path, file: Path) -> bool:
    return bool(_run(root, "--literal-pathspecs", "ls-files", "--", str(file)))


def find_operation(root: Path) -> str | None:
    """The merge, rebase, cherry-pick or revert that is under way."""
    folder = find_own_folder(root)
    return next((name for mark, name in _OPERATIONS.items() if folder and (folder / mark).exists()), None)


def refuse_during_operation(root: Path) -> None:
    if operation := find_operation(root):
        raise RadarError(f"a {operation} is under way, and radar edits nothing during one; finish it first")


def clean_message(root: Path, file: Path) -> str:
    """As git will store it. Comments are stripped only from a message that went through an editor."""
    message = file.read_bytes()
    if scissors := _SCISSORS.search(message):
        message = message[: scissors.start()]
    mode = (_run(root, "config", "commit.cleanup") or b"default").strip()
    # git tells hooks in this way that it opens no editor.
    strip = mode == b"strip" or (mode == b"default" and os.environ.get("GIT_EDITOR") != ":")
    with tempfile.TemporaryFile() as draft:
        draft.write(message)
        draft.seek(0)
        return _ask(root, "stripspace", *["--strip-comments"] * strip, stdin=draft).decode(errors="replace")


def find_commit(root: Path, revision: str) -> str:
    if not (output := _run(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")):
        if revision == "HEAD":
            raise RadarError(f"git finds no commits in {root}; name a repository that has some")
        raise RadarError(f"'{revision[:80]}' is no commit of {root}; name one, such as HEAD")
    return output.split()[0].decode()


def find_fork(root: Path, commit: str) -> str:
    """The last commit that it shares with HEAD."""
    if not (output := _run(root, "merge-base", commit, "HEAD")):
        raise RadarError("that commit shares no history with HEAD; in a shallow clone, fetch more of it")
    return output.split()[0].decode()


def list_incoming(root: Path) -> list[str]:
    """The commits whose code a merge, rebase, cherry-pick or revert is bringing in."""
    folder, found = find_own_folder(root), []
    for mark, suffix in _INCOMING.items():
        if folder and (folder / mark).is_file():
            found += [find_commit(root, each + suffix) for each in (folder / mark).read_text().split()]
    return found


def list_commits(root: Path, count: int) -> list[str]:
    """The latest that have exactly one parent."""
    limits = ("--min-parents=1", "--max-parents=1", f"--max-count={count}")
    return _ask(root, "rev-list", *limits, find_commit(root, "HEAD"), "--").decode().split()


def read_message(root: Path, commit: str) -> str:
    return _ask(root, "cat-file", "commit", commit).partition(b"\n\n")[2].decode(errors="replace")


def list_changes(root: Path, commit: str | None) -> list[Change]:
    """The files that a commit, or else the index, adds or changes. A root commit or a merge has none."""
    if commit:
        output = _ask(root, "diff-tree", "-r", "--no-commit-id", *_RAW, commit, "--")
    elif (staged := _run(root, "diff-index", "--cached", *_RAW, "HEAD", "--")) is not None:
        output = staged
    else:
        base = _run(root, "rev-parse", "--verify", "HEAD") or _ask(
            root, "hash-object", "-t", "tree", os.devnull
        )
        output = _ask(root, "diff-index", "--cached", *_RAW, base.decode().strip(), "--")
    fields, changes = iter(output.split(b"\0")[:-1]), []
    for record in fields:
        old_mode, mode, before, after, status = record[1:].split()
        *_, path = (next(fields) for _ in range(2 if status[:1] in b"RC" else 1))
        if mode.startswith(_REGULAR):
            existed = old_mode.startswith(_REGULAR)
            changes.append(Change(os.fsdecode(path), before.decode() * existed, after.decode()))
    return changes


def list_blobs(root: Path, commit: str) -> dict[str, str]:
    """The blob id of each regular file of a commit."""
    rows = (
        row.split(b"\t", 1) for row in _ask(root, "ls-tree", "--full-tree", "-rz", commit).split(b"\0")[:-1]
    )
    return {os.fsdecode(path): facts.split()[2].decode() for facts, path in rows if facts[:3] == _REGULAR}


def read_blobs(root: Path, ids: Iterable[str]) -> dict[str, bytes]:
    """Those that the repository has: a partial clone may lack some."""
    with tempfile.TemporaryFile() as asked:
        asked.writelines(f"{each}\n".encode() for each in set(ids))
        asked.seek(0)
        output = _ask(root, "cat-file", "--batch", stdin=asked)
    blobs, at = {}, 0
    while at < len(output):
        start = output.index(b"\n", at) + 1
        name, *facts = output[at:start].split()
        at = start
        if facts[0] == b"blob":
            at += int(facts[1]) + 1
            blobs[name.decode()] = output[start : at - 1]
    return blobs


def _ask_path(root: Path, *question: str) -> str:
    return os.fsdecode(_ask(root, "rev-parse", *question).removesuffix(b"\n"))


def _ask(root: Path, *arguments: str, stdin: BinaryIO | None = None) -> bytes:
    if (output := _run(root, *arguments, stdin=stdin)) is None:
        raise RadarError(f"git {arguments[0]} failed in {root}; check the repository with git status")
    return output


def _run(root: Path, *arguments: str, stdin: BinaryIO | None = None) -> bytes | None:
    try:
        # Importing GitPython takes about 60 ms, and fails when git is not installed.
        from git import Git, GitError
    except ImportError:
        return None
    # core.fsmonitor names a program, and scanning a repository must not run anything of its choice.
    command = [Git.GIT_PYTHON_GIT_EXECUTABLE or "git", "-c", "core.fsmonitor=", "-C", str(root), *arguments]
    try:
        output = Git().execute(
            command,
            istream=stdin,
            env={"GIT_NO_LAZY_FETCH": "1"},
            stdout_as_string=False,
            strip_newline_in_stdout=False,
        )
    except GitError:
        return None
    return output
