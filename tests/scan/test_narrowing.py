"""Which methods `--staged` and `--since` report, in real repositories with the real default models."""

import pytest

from radarcli.config import Settings
from radarcli.progress import SILENT
from radarcli.scan.calibration import find_calibration
from radarcli.scan.narrowing import open_since, open_staged
from radarcli.scan.scanner import Scanner
from radarcli.scan.verdicts import Options

OLD = "def load_setings(path):\n    return json.load(open(path))\n"
NEW = "def parse_confg(text):\n    return tomllib.loads(text)\n"


@pytest.fixture
def report(models, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(since=None, settings=Settings()):  # noqa: B008
        found = open_since(since, [tmp_path], settings) if since else [open_staged([tmp_path], settings)]
        scanner = Scanner(settings, Options(invent_names=False), models, find_calibration(models), SILENT)
        return {(each.path, each.line, each.name) for each in scanner.scan(found).findings}

    return run


@pytest.fixture
def commit(git, write):
    git("init", "-b", "main")

    def run(name, text):
        write(name, text)
        git("add", ".")
        git("commit", "-m", "Work")

    return run


def test_only_what_is_new_in_the_index_is_reported(report, commit, git, write):
    commit("é [1].py", OLD)
    file = write("é [1].py", f"{NEW}\n{OLD}")
    git("add", ".")
    file.write_text(OLD)
    assert report() == {("é [1].py", 1, "parse_confg")}
    file.unlink()
    assert report() == {("é [1].py", 1, "parse_confg")}
    assert report(settings=Settings(exclude=("*.py",))) == set()


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
def test_a_first_commit(report, git, write, algorithm):
    git("init", f"--object-format={algorithm}")
    write("a.py", NEW)
    git("add", ".")
    write("untracked.py", OLD)
    assert report() == {("a.py", 1, "parse_confg")}


def test_a_merge_brings_no_findings_but_the_users_own(report, commit, git, write):
    commit("a.py", "")
    git("switch", "-c", "other")
    commit("b.py", OLD)
    git("switch", "main")
    git("merge", "--no-ff", "--no-commit", "other")
    write("b.py", OLD + NEW)
    git("add", ".")
    assert report() == {("b.py", 3, "parse_confg")}


def test_since_leaves_out_moved_methods_and_later_work_on_the_other_branch(report, commit, git, write):
    commit("a.py", OLD)
    git("branch", "work")
    commit("a.py", "")
    git("switch", "work")
    git("mv", "a.py", "b.py")
    write("c.py", NEW)
    assert report("main") == {("c.py", 1, "parse_confg")}
    write("b.py", OLD.replace("json", "toml"))
    assert len(report("main")) == 2


@pytest.mark.parametrize(
    ("before", "after", "rule"),
    [
        ("return all(row.ok for row in rows)", "return [row for row in rows if not row.ok]", "drift"),
        ("return [row.error for row in rows]", "return [row for row in rows if not row.ok]", "contract"),
        ("return all(row.ok for row in rows)", "return not any(row.error for row in rows)", None),
    ],
)
def test_a_fault_is_drift_only_if_the_change_made_it(
    models, commit, git, write, tmp_path, before, after, rule
):
    commit("a.py", f"def is_valid(rows):\n    {before}\n")
    write("a.py", f"def is_valid(rows):\n    {after}\n")
    git("add", ".")
    scanner = Scanner(Settings(), Options(invent_names=False), models, find_calibration(models), SILENT)
    found = scanner.scan([open_staged([tmp_path], Settings())]).findings
    assert [each.rule for each in found] == [rule] * bool(rule)
