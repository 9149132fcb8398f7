"""Questions for git, asked in bytes through GitPython's command wrapper.

GitPython's own readers are not used: they misread temporary, split, sparse and SHA-256 indexes.
"""

import os
from pathlib import Path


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


def _run(root: Path, *arguments: str) -> bytes | None:
    try:
        # Importing GitPython takes about 60 ms, and fails when git is not installed.
        from git import Git, GitError
    except ImportError:
        return None
    # core.fsmonitor names a program, and scanning a repository must not run anything of its choice.
    command = [Git.GIT_PYTHON_GIT_EXECUTABLE or "git", "-c", "core.fsmonitor=", "-C", str(root), *arguments]
    try:
        output = Git().execute(command, stdout_as_string=False, strip_newline_in_stdout=False)
    except GitError:
        return None
    return output
