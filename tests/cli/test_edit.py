"""`radar edit` and `radar eval edits` as users run them, in real repositories."""

import json
import os
import pty
import shlex
import subprocess
import sys

import pytest

OLD, NEW = b"download(url)", b"download(url, timeout=5)"
FIRST = b"def load_user(url):\n    return download(url)\n"
SECOND = "def load_page(url):\n    return '字🙂', download(url)\n".encode()
EDIT = ("edit", "--staged", "-m", "Add a timeout")


@pytest.fixture
def stage(git, write):
    """Commits two files and stages an edit of the first. Returns the second."""

    def run(second=SECOND, name="b.py", *options):
        git("init", *options)
        write("a.py", FIRST)
        file = write(name, second)
        git("add", ".")
        git("commit", "-m", "Start")
        write("a.py", FIRST.replace(OLD, NEW))
        git("add", "a.py")
        return file

    return run


def test_nothing_is_written_without_apply_and_nothing_is_ever_staged(radar, git, stage):
    file, index = stage(), git("ls-files", "--stage")
    shown = radar(*EDIT)
    assert (shown.returncode, file.read_bytes()) == (1, SECOND)
    assert shown.stdout.startswith("b.py:2: as at a.py:2\n")
    assert "+    return '字🙂', download(url, timeout=5)\n" in shown.stdout
    applied = radar(*EDIT, "--apply")
    assert (applied.returncode, file.read_bytes()) == (0, SECOND.replace(OLD, NEW))
    assert git("ls-files", "--stage") == index
    again = radar(*EDIT)
    assert (again.returncode, again.stdout) == (0, "")
    subprocess.run(shlex.split(applied.stderr.partition("To undo: ")[2]), check=True)
    assert file.read_bytes() == SECOND


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + SECOND.replace(b"\n", b"\r\n"),
        b"# caf\xe9\n" + SECOND.replace(b"    ", b"\t").rstrip(),
        SECOND.replace(b"\n", b"\r"),
    ],
)
def test_a_file_keeps_how_it_was_saved(radar, stage, saved):
    file = stage(saved, "é [x].py")
    radar(*EDIT, "--apply")
    assert file.read_bytes() == saved.replace(OLD, NEW)


def test_patch_and_json_hold_the_same_edit_whatever_the_git_settings(radar, git, stage):
    file = stage(SECOND, "é b.py", "--object-format=sha256")
    for setting in ("diff.noprefix", "color.ui", "diff.mnemonicPrefix", "core.splitIndex"):
        git("config", setting, "true")
    (edit,) = json.loads(radar(*EDIT, "--format", "json").stdout)["edits"]
    ends = {"start": {"line": 2, "column": 30}, "end": {"line": 2, "column": 31}}
    assert (edit["path"], edit["replacements"]) == ("é b.py", [{**ends, "text": ", timeout=5)"}])
    git("apply", stdin=radar(*EDIT, "--format", "patch").stdout.encode())
    assert file.read_bytes() == SECOND.replace(OLD, NEW)


def test_unstaged_work_is_no_example_and_is_kept(radar, stage, write):
    file = stage()
    write("a.py", b"# unstaged\n" + FIRST.replace(OLD, b"download(url, timeout=9)"))
    file.write_bytes(b"x = 1\n" + SECOND)
    radar(*EDIT, "--apply")
    assert file.read_bytes() == b"x = 1\n" + SECOND.replace(OLD, NEW)


def test_a_commit_brings_its_own_message(radar, git, stage):
    file = stage()
    git("commit", "-m", "Add a timeout")
    assert radar("edit", "--commit", "HEAD~", "--apply").stdout == ""
    radar("edit", "--commit", "HEAD", "--apply")
    assert file.read_bytes() == SECOND.replace(OLD, NEW)


def test_excluded_files_are_left(radar, stage, write):
    stage()
    write("radar.toml", "exclude = ['b.py']")
    assert radar(*EDIT).returncode == 0


def test_code_cannot_act_on_the_terminal(radar, stage):
    stage(SECOND + b"# \x1b[2J\n")
    assert "# \\x1b[2J" in radar(*EDIT).stdout


@pytest.mark.parametrize(("typed", "edited"), [(b"?\nn\na\n", [4]), (b"a\nq\n", [2]), (b"\x04", [])])
def test_a_terminal_is_asked_about_each_edit(stage, tmp_path, typed, edited):
    file = stage(SECOND + SECOND.replace(b"page", b"post"))
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    subprocess.run([sys.executable, "-m", "radarcli", *EDIT], cwd=tmp_path, stdin=terminal, stdout=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert [line for line, text in enumerate(file.read_bytes().splitlines(), 1) if NEW in text] == edited


def test_no_edits_during_a_merge(radar, git, stage):
    file = stage()
    git("switch", "-c", "other")
    git("commit", "-m", "Add a timeout")
    git("switch", "-")
    git("merge", "--no-ff", "--no-commit", "other")
    done = radar(*EDIT, "--apply")
    assert (done.returncode, "a merge is under way" in done.stderr, file.read_bytes()) == (2, True, SECOND)


def test_mistakes_get_one_line(radar, git, write):
    assert "no work tree" in radar(*EDIT).stderr
    git("init")
    write("a.py", FIRST)
    git("add", ".")
    assert radar(*EDIT).returncode == 0
    assert "is no commit" in radar("edit", "--commit", "--all").stderr
    assert "one of FILE:LINE, --staged and --commit" in radar("edit").stderr


def test_history_is_replayed(radar, git, stage):
    file = stage()
    file.write_bytes(SECOND.replace(OLD, NEW))
    git("commit", "-am", "Add a timeout")
    (replay,) = json.loads(radar("eval", "edits", ".", "--format", "json").stdout)["repositories"]
    assert (replay["disturbed"], replay["from_one"]) == ({"count": 0, "of": 1}, {"count": 1, "of": 1})
    assert "100.0% of 1" in radar("eval", "edits", ".").stdout


def test_a_folder_without_commits_cannot_be_replayed(radar):
    done = radar("eval", "edits", ".")
    assert done.returncode == 2
    assert "git finds no commits in" in done.stderr
