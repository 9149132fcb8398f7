import errno
import os
import subprocess
from pathlib import Path

import pytest

from radarcli.editing.splices import Patch
from radarcli.editing.writer import write_patches
from radarcli.errors import RadarError

PATCHES = [Patch("a.py", b"a\n", b"A\n"), Patch("b.py", b"b\n", b"B\n")]


@pytest.fixture
def root(write, tmp_path, monkeypatch):
    monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / "cache"))
    write("root/a.py", "a\n")
    return write("root/b.py", "b\n").parent


def read(root):
    return {path.name: path.read_text() for path in root.iterdir()}


def test_modes_and_links_stay(root):
    (root / "a.py").chmod(0o750)
    (root / "b.py").rename(root / "real.py")
    (root / "b.py").symlink_to("real.py")
    reverse = write_patches(root, PATCHES)
    assert read(root) == {"a.py": "A\n", "b.py": "B\n", "real.py": "B\n"}
    assert ((root / "a.py").stat().st_mode & 0o777, (root / "b.py").is_symlink()) == (0o750, True)
    assert reverse.stat().st_mode & 0o777 == 0o600
    subprocess.run(["git", "apply", reverse], cwd=root, check=True)
    assert read(root) == {"a.py": "a\n", "b.py": "b\n", "real.py": "b\n"}


def lead_out(file):
    file.symlink_to(file.rename(file.parent.parent / "outside.py"))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.write_text("typed since\n"), "changed after radar read it"),
        (lambda file: file.unlink(), "changed after radar read it"),
        (lambda file: file.chmod(0o444), "read-only"),
        (lead_out, "leads out"),
        (lambda file: (file.parent.parent / "cache").touch(), "set RADAR_CACHE_DIR"),
    ],
)
def test_one_refusal_leaves_every_file(root, spoil, reason):
    spoil(root / "b.py")
    before = read(root)
    with pytest.raises(RadarError, match=reason):
        write_patches(root, PATCHES)
    assert read(root) == before


@pytest.mark.parametrize(("owner", "step", "last"), [(os, "fsync", 5), (Path, "replace", 2)])
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failure_at_any_step_changes_nothing(root, monkeypatch, owner, step, last, failure):
    real = getattr(owner, step)
    for failing in range(last):
        calls = iter(range(99))

        def fail(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise failure
            return real(*arguments)

        monkeypatch.setattr(owner, step, fail)
        with pytest.raises((RadarError, KeyboardInterrupt)):
            write_patches(root, PATCHES)
        assert read(root) == {"a.py": "a\n", "b.py": "b\n"}
        assert not list(root.parent.glob("cache/undo/*"))
