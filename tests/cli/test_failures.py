import os
import subprocess
import sys
from pathlib import Path

import pytest

from radarcli.cli.failures import run_guarded
from radarcli.errors import RadarError


@pytest.fixture
def guard(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / "cache"))

    def guard(outcome):
        def action():
            if isinstance(outcome, BaseException):
                raise outcome
            return outcome

        with pytest.raises(SystemExit) as raised:
            run_guarded(action)
        return raised.value.code, capsys.readouterr().err

    return guard


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        (None, (0, "")),
        (1, (1, "")),
        (SystemExit(7), (7, "")),
        (RadarError("no a\nb.py; add it"), (2, "radar: no a\\nb.py; add it\n")),
        (PermissionError(13, "Permission denied", "a.py"), (2, "radar: a.py: Permission denied\n")),
        (OSError("no model\nmore"), (2, "radar: no model\n")),
        (KeyboardInterrupt(), (130, "radar: interrupted\n")),
    ],
)
def test_expected_outcomes(guard, outcome, expected):
    assert guard(outcome) == expected


def test_a_bug_is_one_line_and_a_log(guard, tmp_path):
    code, message = guard(ValueError("bad \udce9\nsecond line"))
    log = tmp_path / "cache/crash.log"
    assert (code, message.count("\n")) == (2, 1)
    assert "ValueError" in message and str(log) in message
    assert "Traceback" in log.read_text()


def test_a_bug_is_reported_without_a_cache_folder(guard, tmp_path):
    (tmp_path / "cache").touch()
    code, message = guard(ValueError())
    assert code == 2 and "RADAR_CACHE_DIR" in message


def print_to(stdout, size):
    script = f"from radarcli.cli.failures import run_guarded; run_guarded(lambda: print('x' * {size}))"
    run = subprocess.run([sys.executable, "-c", script], stdout=stdout, stderr=subprocess.PIPE, text=True)
    return run.returncode, run.stderr


@pytest.mark.parametrize("size", [1, 1_000_000])
def test_a_closed_pipe_is_quiet(size):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert print_to(pipe, size) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        assert print_to(full, 1) == (2, "radar: [Errno 28] No space left on device\n")
