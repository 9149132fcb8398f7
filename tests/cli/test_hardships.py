"""The real command on a full disk, without a cache, and on files beyond the limits."""

import json
import subprocess

import pytest

CODE = b"def load_setings(path):\n    return open(path).read()\n\n\nload_setings('a')\n"
CODE += b"# A comment that makes the file longer than there is room for.\n" * 20
FULL_DISK = "-f 1"
RENAME = ("names", "rename", "a.py:1", "load_settings", "--apply")


@pytest.mark.usefixtures("models")
def test_a_scan_on_a_full_disk_gives_its_findings(radar, write, tmp_path):
    write("a.py", CODE)
    done = radar("names", "scan", limit=FULL_DISK, RADAR_CACHE_DIR=str(tmp_path / "cache"))
    assert done.returncode == 1
    assert "try: load_settings" in done.stdout
    assert "Cannot use the cache" in done.stderr


def test_a_server_that_cannot_be_recorded_is_not_left_running(radar, tmp_path):
    cache = str(tmp_path / "cache")
    assert radar("server", "start", limit="-f 0", RADAR_CACHE_DIR=cache, RADAR_NO_SERVER="0").returncode == 2
    assert cache not in subprocess.check_output(["ps", "axww"], text=True)


@pytest.mark.parametrize(
    ("limit", "cache", "cause"),
    [(FULL_DISK, "cache", "cannot write in"), ("", "a.py/cache", "set RADAR_CACHE_DIR")],
)
def test_a_rename_that_cannot_be_written_or_undone_changes_nothing(
    radar, write, tmp_path, limit, cache, cause
):
    file = write("a.py", CODE)
    done = radar(*RENAME, limit=limit, RADAR_CACHE_DIR=str(tmp_path / cache))
    assert done.returncode == 2
    assert cause in done.stderr.splitlines()[-1]
    assert "no file was changed" in done.stderr
    assert file.read_bytes() == CODE
    assert {path.name for path in tmp_path.iterdir()} <= {"a.py", "cache"}


@pytest.mark.usefixtures("models")
def test_files_beyond_the_limits_are_named_within_little_memory(radar, write, tmp_path):
    write("deep.rb", b'"#{\n' * 400_000)
    write("long.java", b"class A { int size() { return " + b"1+" * 900_000 + b"1; } }")
    with (tmp_path / "huge.py").open("wb") as huge:
        huge.truncate(8 << 30)
    done = radar("names", "scan", "--format", "json", limit="-d 300000", OPENBLAS_NUM_THREADS="1")
    assert {
        each["path"]: each["reason"].partition(";")[0] for each in json.loads(done.stdout)["skipped"]
    } == {
        "deep.rb": "brackets nested more than 10,000 deep",
        "long.java": "minified code or data, with a line of over 250,000 bytes",
        "huge.py": "larger than the limit of 2,000,000 bytes",
    }
    for command in (["edit", "huge.py:1", "-m", "fix"], ["names", "rename", "huge.py:1", "other"]):
        refused = radar(*command, limit="-d 300000", OPENBLAS_NUM_THREADS="1")
        assert refused.returncode == 2
        assert "larger than" in refused.stderr
