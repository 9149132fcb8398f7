"""The commit-msg hook, through real commits."""

import pytest

from radarcli.git import clean_message

USERS = "def load_user(base, path):\n    return requests.get(base + path)\n"
PAGES = USERS.replace("user", "page")
TIMED = USERS.replace("+ path)", "+ path, timeout=5)")

pytestmark = pytest.mark.usefixtures("installed")


@pytest.fixture(autouse=True)
def _history(installed, stage, commit):
    stage("users.py", USERS)
    stage("pages.py", PAGES)
    commit("--no-verify")


def test_one_notice_whose_command_makes_the_edit(stage, commit, radar, tmp_path):
    stage("users.py", TIMED)
    done = commit("-m", "Add a timeout")
    notice = "radar: this change may have missed pages.py:2. To review the edits: radar edit --commit HEAD\n"
    assert (done.returncode, done.stderr) == (0, notice)
    radar("edit", "--commit", "HEAD", "--apply")
    assert "timeout=5" in (tmp_path / "pages.py").read_text()


def test_a_setting_stops_the_commit_and_keeps_the_message(write, stage, commit, radar, git, tmp_path):
    write("radar.toml", "hook-edit = true\n")
    write("users.py", TIMED)
    done = commit("--all", "-m", "Add a timeout\n\n#12 asked for it")
    assert done.returncode == 1
    assert "git add -- users.py" in done.stderr
    assert (tmp_path / "pages.py").read_text() == PAGES
    git("add", "users.py")
    radar("edit", "--staged", "--apply")
    done = commit("--all", "-F", ".git/RADAR_STOPPED_MSG")
    assert (done.returncode, done.stderr) == (0, "")
    assert git("log", "-1", "--format=%B").strip() == b"Add a timeout\n\n#12 asked for it"
    assert b"timeout=5" in git("show", "HEAD:pages.py")


def test_the_setting_runs_the_real_editor(write, stage, commit):
    code = "def count_pages(rows, size):\n    return round(len(rows) / size)\n"
    stage("a.py", code)
    commit("--no-verify")
    write("radar.toml", "hook-edit = true\nhook-timeout = 300\n")
    stage("a.py", code.replace("size", "limit"))
    done = commit("-m", "Rename size to limit and use int instead of round")
    assert done.returncode == 1
    assert "a.py:2" in done.stderr


def test_a_clean_merge_gets_no_notice(stage, commit, git):
    git("switch", "-c", "other")
    stage("users.py", TIMED)
    commit("--no-verify")
    git("switch", "main")
    done = commit("-m", "Add a timeout", "--no-ff", "other", command="merge")
    assert (done.returncode, done.stderr) == (0, "")


def test_comments_and_the_diff_are_no_part_of_the_message(write, stage, commit, git, tmp_path, monkeypatch):
    git("config", "core.commentChar", ";")
    write("radar.toml", "hook-edit = true\n")
    stage("users.py", TIMED)
    editor = write(
        "editor.sh", '{ printf "Add a timeout\\n\\n#12\\n; no\\n"; cat "$1"; } >new && mv new "$1"\n'
    )
    assert commit("-v", GIT_EDITOR=f"sh {editor}").returncode == 1
    assert (tmp_path / ".git/RADAR_STOPPED_MSG").read_text() == "Add a timeout\n\n#12\n"
    monkeypatch.setenv("GIT_EDITOR", ":")
    assert clean_message(tmp_path, write("message", "; typed with -m\n")) == "; typed with -m\n"
