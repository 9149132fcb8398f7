"""The pre-commit hook, through real commits with the real default models."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from radarcli.server.lifetime import list_servers

GOOD = "def load_settings(path):\n    with open(path) as stream:\n        return json.load(stream)\n"
OLD = GOOD.replace("settings", "setings")
BAD = "def parse_confg(text):\n    return tomllib.loads(text)\n"
TEAM = '''\
class Team:
    def add_user(self, user):
        """Add a user to the team."""
        self.users.append(user)
        self.roles[user.id] = "member"
'''

pytestmark = pytest.mark.usefixtures("installed")


def test_a_clean_commit_prints_nothing_and_imports_no_library(stage, commit):
    stage("a.py", GOOD)
    done = commit()
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    stage("b.py", GOOD)
    imported = {line.split()[-1] for line in commit(PYTHONPROFILEIMPORTTIME="1").stderr.splitlines()}
    assert "radarcli.server.client" in imported
    assert not imported & {"torch", "numpy"}
    assert commit("--amend", "-m", "Reworded").stderr == ""


@pytest.mark.parametrize("repository", [(), ("--object-format=sha256",)], indirect=True)
def test_a_first_commit_warns_and_passes(stage, commit, git):
    stage("é [1] $(x).py", BAD)
    git("update-index", "--index-version=4", "--split-index")
    done = commit()
    assert done.returncode == 0
    assert "é [1] $(x).py:1:5: typo" in done.stderr
    assert "parse_config" in done.stderr
    assert "radar names fix 'é [1] $(x).py'" in done.stderr


def test_only_the_staged_version_of_changed_methods_is_checked(stage, commit, git):
    stage("a.py", OLD)
    commit()
    file = stage("a.py", f"{BAD}\n{OLD}")
    file.write_text(unstaged := "def do_stuff(rows):\n    return sum(rows)\n")
    for key, value in [("diff.noprefix", "true"), ("color.ui", "always"), ("diff.external", "false")]:
        git("config", key, value)
    warned = commit().stderr
    assert [name in warned for name in ("parse_confg", "load_setings", "do_stuff")] == [True, False, False]
    assert (file.read_text(), git("show", "HEAD:a.py").decode()) == (unstaged, f"{BAD}\n{OLD}")
    assert git("stash", "list") == b""


@pytest.mark.parametrize("option", ["--all", "a.py"])
def test_a_temporary_index(stage, commit, write, git, option):
    stage("a.py", GOOD)
    commit()
    write("a.py", GOOD + BAD)
    assert "parse_confg" in commit(option).stderr
    assert git("status", "--porcelain") == b""


def test_a_linked_work_tree(stage, commit, git, write, tmp_path):
    stage("a.py", GOOD)
    commit()
    git("worktree", "add", "linked")
    write("linked/a.py", BAD)
    assert "a.py:1:5: typo" in commit("--all", folder="linked").stderr


def test_a_merge_warns_of_no_incoming_name(stage, commit, git):
    stage("a.py", GOOD)
    commit()
    git("switch", "-c", "other")
    stage("b.py", BAD)
    commit()
    git("switch", "main")
    git("merge", "--no-ff", "--no-commit", "other")
    assert commit().stderr == ""


def test_drift(stage, commit):
    stage("a.py", TEAM)
    commit()
    stage("a.py", TEAM.replace('"member"', "DEFAULT_ROLE"))
    assert commit().stderr == ""
    stage(
        "a.py",
        TEAM[: TEAM.index("self.users")] + "self.users.remove(user)\n        del self.roles[user.id]\n",
    )
    assert "a.py:2:9: drift: The body changed and the name did not." in commit().stderr


def test_blocking_is_a_setting(stage, commit, git, write):
    write("radar.toml", "hook-block = true\n")
    stage("a.py", BAD)
    done = commit()
    assert done.returncode == 1
    assert "the commit was stopped" in done.stderr
    stage("a.py", GOOD)
    assert commit().returncode == 0


def test_excludes_baselines_and_comments_hold_even_from_a_subfolder(stage, commit, write):
    write("web/radar.toml", 'exclude = ["old/"]\n')
    write("radar-baseline.json", '{"version": 1, "names": {"b.py": ["parse_confg"]}}')
    stage("web/old/a.py", BAD)
    stage("b.py", BAD)
    stage("c.py", "# radar: ignore[typo]\n" + BAD)
    assert commit().stderr == ""


@pytest.mark.parametrize(
    "settings", ["hook-block = true\nnonsense", 'hook-block = true\nnamer = "nobody/nothing"']
)
def test_a_failure_stops_no_commit_and_downloads_nothing(stage, commit, write, settings):
    write("radar.toml", settings)
    stage("a.py", BAD)
    done = commit()
    assert done.returncode == 0
    assert done.stderr.startswith("radar: pre-commit hook skipped: ")
    assert len(done.stderr.splitlines()) == 1
    assert "models pull" in done.stderr or "not valid TOML" in done.stderr


def test_the_shells_path_is_not_needed_and_a_lost_interpreter_is_named(stage, commit, tmp_path):
    stage("a.py", BAD)
    assert "typo" in commit(PATH=os.path.dirname(shutil.which("git")) + ":/bin").stderr  # noqa: PTH120
    launcher = tmp_path / ".git/radar-hook"
    launcher.write_text(launcher.read_text().replace(sys.executable, "/gone/python"))
    stage("b.py", BAD)
    done = commit()
    assert (done.returncode, done.stderr.count("/gone/python is gone")) == (0, 1)


def test_out_of_time_it_names_what_it_did_not_check(stage, commit, write):
    write("radar.toml", "hook-timeout = 0.001\nhook-block = true\n")
    stage("a.py", BAD)
    done = commit()
    assert done.returncode == 0
    assert "  a.py:1: parse_confg" in done.stderr.splitlines()


def test_a_frozen_server_does_not_hold_up_a_commit(stage, commit, write):
    stage("a.py", GOOD)
    commit()
    write("radar.toml", "hook-timeout = 1\n")
    stage("a.py", BAD)
    for process in (servers := list_servers().values()):
        os.kill(process, signal.SIGSTOP)
    try:
        assert "a.py:1: parse_confg" in commit().stderr
    finally:
        for process in servers:
            os.kill(process, signal.SIGCONT)


def test_two_commits_at_once_after_the_server_was_killed(stage, commit, git, write, tmp_path):
    stage("a.py", GOOD)
    commit()
    git("worktree", "add", "linked")
    write("a.py", BAD)
    write("linked/a.py", OLD)
    for process in list_servers().values():
        os.kill(process, signal.SIGKILL)
    write("radar.toml", "hook-timeout = 300\n")
    write("linked/radar.toml", "hook-timeout = 300\n")
    command = ["git", "commit", "--all", "-m", "Work"]
    both = [
        subprocess.Popen(command, cwd=tmp_path / each, stderr=subprocess.PIPE) for each in (".", "linked")
    ]
    first, second = (each.communicate()[1] for each in both)
    assert (b"parse_confg" in first, b"load_setings" in second) == (True, True)
    assert len(list_servers()) == 1
