"""The package clients are scripts that record their arguments and deliver a file."""

import hashlib
import sys
from dataclasses import replace

import pytest

from radarcli.errors import RadarError
from radarcli.training.download import Downloader
from radarcli.training.packages import Package

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in clients are shell scripts")

DOOR = Package("door", "1.0", "MIT", "npm", file="door.tgz", sha256=hashlib.sha256(b"door\n").hexdigest())
DELIVER = "echo door > door.tgz"
APT = f"""case "$*" in
indextargets*) echo Debian file:/mirror/
  echo Debian-Security file:/fixes/; echo Debian Backports file:/new/;;
*" source "*|*" download "*) {DELIVER};;
esac"""


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Installs a client and returns a function that lists its calls."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(name, script):
        log = tmp_path / "calls"
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$*" >> "{log}"\n{script}\n')
        (tmp_path / name).chmod(0o755)
        return lambda: log.read_text().splitlines()

    return install


@pytest.fixture
def downloader(tmp_path):
    return Downloader(tmp_path / "downloads", "bookworm")


def test_npm_is_asked_once_and_runs_no_scripts(client, downloader):
    calls = client("npm", DELIVER)
    assert downloader.fetch(DOOR).read_bytes() == downloader.fetch(DOOR).read_bytes() == b"door\n"
    assert calls() == ["pack --ignore-scripts door@1.0"]


def test_pip_is_asked_for_a_wheel_alone(client, downloader, tmp_path, monkeypatch):
    calls = client("python", DELIVER)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    downloader.fetch(replace(DOOR, origin="pip"))
    assert calls() == ["-m pip download --no-deps --only-binary=:all: --platform=any door==1.0"]


def test_apt_reads_the_machines_mirror_once_into_private_lists(client, downloader):
    calls = client("apt-get", APT)
    downloader.fetch(replace(DOOR, origin="debian-source")).unlink()
    downloader.fetch(replace(DOOR, origin="debian-binary"))
    _query, update, source, binary = calls()
    assert all(f"Dir::State::Lists={downloader.folder}" in call for call in (update, source, binary))
    assert source.endswith("source --download-only --only-source door")
    assert binary.endswith("download door=1.0")
    assert (downloader.folder / "apt/sources.list").read_text().splitlines() == [
        "deb file:/fixes/ bookworm-security main",
        "deb-src file:/fixes/ bookworm-security main",
        "deb file:/mirror/ bookworm main",
        "deb-src file:/mirror/ bookworm main",
    ]


@pytest.mark.parametrize(
    ("name", "script", "origin", "message"),
    [
        ("other", "", "npm", "npm is not installed; .* put door.tgz in"),
        ("other", "", "debian-source", "apt-get is not installed; use Debian"),
        ("apt-get", "", "debian-source", "knows no Debian mirror"),
        ("npm", f"{DELIVER}; echo 'npm error 404' >&2; echo bye >&2; exit 1", "npm", r"\(npm error 404\)"),
        ("npm", "exit 3", "npm", r"npm failed \(exit 3\)"),
        ("npm", "echo door > door-2.tgz", "npm", "another release of door"),
    ],
)
def test_a_failure_is_one_line_and_leaves_nothing_behind(client, downloader, name, script, origin, message):
    client(name, script)
    with pytest.raises(RadarError, match=message) as failure:
        downloader.fetch(replace(DOOR, origin=origin))
    assert "\n" not in str(failure.value)
    assert list(downloader.folder.iterdir()) == []


def test_a_wrong_checksum_is_refused_every_time(client, downloader):
    client("npm", "echo window > door.tgz")
    for _ in range(2):
        with pytest.raises(RadarError, match="pinned checksum; delete it"):
            downloader.fetch(DOOR)
