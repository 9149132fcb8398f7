import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BAD = "def parse_confg(text):\n    return tomllib.loads(text)\n"
# Each needs its own name and a file beside it, as hook managers' scripts do.
SHELL = (
    '#!/usr/bin/env bash\nset -eu\n. "$(dirname "$0")/shared"\necho "ran $(basename "$0")" >&2\nexit $STATUS'
)
PYTHON = f"""#!{sys.executable}
import os, sys
assert os.path.exists(os.path.dirname(sys.argv[0]) + "/shared")
print("ran", os.path.basename(sys.argv[0]), file=sys.stderr)
sys.exit(int(os.environ["STATUS"]))
"""

pytestmark = pytest.mark.usefixtures("repository")


def describe(folder):
    files = (each for each in folder.rglob("*") if "hook" in str(each.relative_to(folder)))
    return {
        each: (
            each.lstat().st_mode,
            each.readlink() if each.is_symlink() else each.is_dir() or each.read_bytes(),
        )
        for each in files
    }


@pytest.mark.parametrize("kind", ["shell", "python", "link", "disabled"])
def test_an_existing_hook_keeps_running_and_comes_back(radar, write, stage, commit, tmp_path, kind):
    write(".git/hooks/shared", "")
    hook = write(
        "script" if kind == "link" else ".git/hooks/pre-commit", PYTHON if kind == "python" else SHELL
    )
    hook.chmod(0o644 if kind == "disabled" else 0o750)
    if kind == "link":
        (tmp_path / ".git/hooks/pre-commit").symlink_to("../../script")
    before = describe(tmp_path)
    radar("hooks", "install")
    once = describe(tmp_path)
    radar("hooks", "install")
    assert describe(tmp_path) == once
    assert "not installed" not in radar("hooks", "status").stdout

    stage("a.py", BAD)
    done, runs = commit(STATUS="3"), kind != "disabled"
    assert (done.stderr.count(": typo"), done.stderr.count("ran pre-commit"), done.returncode) == (
        1,
        runs,
        runs,
    )
    assert commit("--allow-empty", STATUS="0").returncode == 0

    radar("hooks", "uninstall")
    assert describe(tmp_path) == before
    assert radar("hooks", "status").stdout.count("not installed") == 2


def test_uninstalling_keeps_what_the_user_added(radar, tmp_path):
    radar("hooks", "install")
    with (hook := tmp_path / ".git/hooks/pre-commit").open("a") as file:
        file.write("make lint\n")
    radar("hooks", "uninstall")
    assert "make lint" in hook.read_text()
    assert "radar-hook" not in hook.read_text()


def test_a_hooks_path_inside_the_repository_gets_no_path_of_this_machine(radar, git, stage, commit, tmp_path):
    git("config", "core.hooksPath", "my hooks")
    radar("hooks", "install")
    assert sys.executable not in (tmp_path / "my hooks/pre-commit").read_text()
    stage("a.py", BAD)
    assert "typo" in commit().stderr


def test_a_shared_hooks_path_is_left_alone_and_the_printed_line_works(
    radar, git, stage, commit, tmp_path_factory
):
    git("config", "core.hooksPath", str(shared := tmp_path_factory.mktemp("shared")))
    line = radar("hooks", "install").stdout.splitlines()[1]
    assert not [*shared.iterdir()]
    (shared / "pre-commit").write_text(f"#!/bin/sh\n{line}\n")
    (shared / "pre-commit").chmod(0o755)
    stage("a.py", BAD)
    assert "typo" in commit().stderr
    radar("hooks", "uninstall")
    stage("b.py", BAD)
    assert commit().stderr == ""


def test_outside_a_repository(radar, tmp_path):
    shutil.rmtree(tmp_path / ".git")
    assert radar("hooks", "install").returncode == 2


@pytest.mark.parametrize("manager", ["pre-commit", "prek"])
def test_under_a_hook_manager(git, write, stage, commit, tmp_path, tmp_path_factory, monkeypatch, manager):
    """With the project's own manifest, and the radar that is installed."""
    source, home = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("home")
    shutil.copy(Path(__file__).parents[2] / ".pre-commit-hooks.yaml", source)
    for step in (["init"], ["add", "."], ["commit", "-m", "Start"], ["tag", "v1"]):
        git("-C", source, *step)
    hooks = "[{id: radar, language: system, exclude: ^old}, {id: radar-commit-msg, language: system}]"
    stage(".pre-commit-config.yaml", f"repos: [{{repo: '{source}', rev: v1, hooks: {hooks}}}]\n")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(home))
    monkeypatch.setenv("PREK_HOME", str(home))
    subprocess.run([manager, "install", "-t", "pre-commit", "-t", "commit-msg"], cwd=tmp_path, check=True)
    for number in range(12):
        stage(f"m{number}.py", "def count_rows(rows):\n    return len(rows)\n" if number else BAD)
    stage("old.py", BAD.replace("confg", "confgi"))
    done = commit()
    assert done.returncode == 0
    assert (done.stderr.count(": typo"), done.stderr.count("To rename")) == (1, 1), done.stderr
    assert "missed places" in done.stderr
    everything = subprocess.run([manager, "run", "--all-files"], cwd=tmp_path, capture_output=True, text=True)
    assert "m0.py:1:5: typo" in everything.stdout
