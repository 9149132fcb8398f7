import os
import subprocess
import sys

import pytest

from radarcli.git import is_work_tree, list_files


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_odd_names_are_listed_before_the_first_commit(tmp_path, object_format):
    names = {"é [x].py", "line\nbreak.py", "-dash.py", '"quoted".py'}
    git(tmp_path, "init", f"--object-format={object_format}")
    for name in names:
        (tmp_path / name).touch()
    git(tmp_path, "add", ".")
    git(tmp_path, "update-index", "--index-version=4", "--split-index")
    (tmp_path / "untracked.py").touch()
    assert list_files(tmp_path) == names | {"untracked.py"}


def test_a_linked_work_tree_is_listed(tmp_path):
    git(tmp_path, "init", "main")
    (tmp_path / "main/a.py").touch()
    git(tmp_path / "main", "add", ".")
    git(tmp_path / "main", "commit", "-m", "Start")
    git(tmp_path / "main", "worktree", "add", "../linked")
    assert is_work_tree(tmp_path / "linked")
    assert list_files(tmp_path / "linked") == {"a.py"}


def test_a_repositorys_monitor_program_is_not_run(tmp_path):
    git(tmp_path, "init")
    (tmp_path / "a.py").touch()
    git(tmp_path, "add", ".")
    git(tmp_path, "config", "core.fsmonitor", "touch ran #")
    assert list_files(tmp_path) == {"a.py"}
    assert not (tmp_path / "ran").exists()


def test_no_listing_from_a_broken_repository(tmp_path):
    (tmp_path / ".git").write_text("gitdir: nowhere")
    assert list_files(tmp_path) is None


def test_no_listing_and_no_noise_without_git(tmp_path):
    git(tmp_path, "init")
    script = "import pathlib, radarcli.git as git; print(git.list_files(pathlib.Path()))"
    environment = os.environ | {"PATH": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True)
    assert (run.stdout, run.stderr) == (b"None\n", b"")
