import json
import os
import shlex
import subprocess

import pytest

STORE = "def load_setings(path):\n    return json.load(open(path))\n"
USE = "from store import load_setings\n\nprint('日本語🙂', load_setings('a'))\n"
RENAME = ("names", "rename", "store.py:1", "load_settings")


@pytest.fixture
def files(git, write):
    git("init")
    return [write("store.py", STORE), write("use [1].py", USE)]


def read(files):
    return [each.read_bytes() for each in files]


def test_a_preview_then_the_rename_then_its_undoing(radar, files, git):
    before, preview = read(files), radar(*RENAME)
    assert (preview.returncode, read(files)) == (0, before)
    assert "+from store import load_settings" in preview.stdout
    assert "is public" in preview.stderr
    git("apply", "--check", stdin=radar(*RENAME, "--format", "patch").stdout.encode())
    done = radar(*RENAME, "--apply")
    assert read(files) == [each.replace(b"setings", b"settings") for each in before]
    subprocess.run(shlex.split(done.stderr.partition("To undo: ")[2]), check=True)
    assert read(files) == before


@pytest.mark.parametrize("suffix", ["py", "js"])
@pytest.mark.parametrize(
    ("start", "ending"), [(b"\xef\xbb\xbf", b"\r\n"), (b"", b"\r"), (b"'caf\xe9';\x0c", b"\n")]
)
def test_every_other_byte_and_the_mode_stay(radar, write, suffix, start, ending):
    definition = b"def load_all(): pass" if suffix == "py" else b"function load_all() {}"
    content = start + ending.join(
        [b"1", definition, "x = ['é🙂', load_all]".encode(), b"y = ['\xe9\xe9', load_all]"]
    )
    (file := write(f"a.{suffix}", content)).chmod(0o751)
    assert radar("names", "rename", f"a.{suffix}:2", "read_all", "--apply").returncode == 0
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (content.replace(b"load_", b"read_"), 0o751)


@pytest.mark.parametrize("decision", ["keep", "rename"])
def test_a_use_in_a_string_stops_it_until_the_user_decides(radar, files, write, decision):
    test = write("test_it.py", "mock.patch('store.load_setings')\n")
    before, done = read(files), radar(*RENAME, "--apply", "--format", "json")
    assert (done.returncode, read(files)) == (1, before)
    assert json.loads(done.stdout)["unsure"] == [{"path": "test_it.py", "line": 1, "reason": "in a string"}]
    assert radar(*RENAME, "--apply", "--unsure", decision).returncode == 0
    assert (b"settings" in files[1].read_bytes(), "settings" in test.read_text()) == (
        True,
        decision == "rename",
    )


def test_whole_or_not_at_all(radar, files):
    files[1].chmod(0o444)
    before = read(files)
    assert (radar(*RENAME, "--apply").returncode, read(files)) == (2, before)


def test_an_excluded_file_is_renamed_too_and_nothing_outside_the_root(
    radar, files, write, tmp_path, tmp_path_factory
):
    write("radar.toml", 'exclude = ["use*"]\n')
    (outside := tmp_path_factory.mktemp("outside") / "a.py").write_text(USE)
    os.symlink(outside, tmp_path / "link.py")  # noqa: PTH211
    radar(*RENAME, "--apply")
    assert ("settings" in files[1].read_text(), outside.read_text()) == (True, USE)


def test_no_rename_during_a_merge(radar, files, write):
    write(".git/MERGE_HEAD", "0" * 40)
    done = radar(*RENAME, "--apply")
    assert (done.returncode, files[0].read_text()) == (2, STORE)


@pytest.mark.parametrize(
    ("new", "status"), [("print", 1), ("load_setings", 1), ("a b", 2), ("1a", 2), ("", 2)]
)
def test_names_that_will_not_do(radar, files, new, status):
    assert radar("names", "rename", "store.py:1", new, "--apply").returncode == status
    assert files[0].read_text() == STORE


def test_on_a_terminal_it_asks_about_each_doubt_and_then_the_whole(on_terminal, files, write):
    test = write("test_it.py", "patch('store.load_setings')\nprint('load_setings failed')\n")
    assert (on_terminal(*RENAME, typed="r\nk\nc\n")[0], files[0].read_text()) == (1, STORE)
    assert on_terminal(*RENAME, typed="r\nk\na\n")[0] == 0
    assert test.read_text() == "patch('store.load_settings')\nprint('load_setings failed')\n"


def test_fix_walks_through_the_findings(on_terminal, radar, files, write, models):
    other = write("other.py", "def parse_confg(text):\n    return tomllib.loads(text)\n")
    assert radar("names", "fix").returncode == 2
    status, shown = on_terminal("names", "fix", "store.py", typed="class\n1\na\n")
    assert (status, "keyword" in shown) == (0, True)
    assert files[1].read_text() == USE.replace("setings", "settings")
    assert on_terminal("names", "fix", typed="s\n")[0] == 1
    assert on_terminal("names", "fix", typed="read_toml\na\n")[0] == 0
    assert other.read_text().startswith("def read_toml(")
