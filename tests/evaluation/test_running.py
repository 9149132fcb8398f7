import pytest

from radarcli.editing.code import Code
from radarcli.evaluation import running
from radarcli.syntax.records import Source


def passes(code):
    return running.passes(Code(Source("a.py", "python", code.encode())), "")


def test_it_runs_in_a_scratch_folder_without_the_users_variables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SECRET", "1")
    assert passes("import os\nopen('left', 'w')\nassert 'SECRET' not in os.environ")
    assert not (tmp_path / "left").exists()


@pytest.mark.parametrize("code", ["while True: pass", "bytearray(2 << 30)", "input()", "assert False"])
def test_what_does_not_end_well_fails(code, monkeypatch):
    monkeypatch.setattr(running, "_SECONDS", 2)
    assert not passes(code)
