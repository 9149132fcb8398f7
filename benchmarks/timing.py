"""Running the real command for a benchmark."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from radarcli.server.lifetime import list_servers

RADAR = [sys.executable, "-m", "radarcli"]
# A child's peak memory starts at that of the process that forks it, so a small one does that.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:]).pid, 0)
seconds = time.perf_counter() - start
os.write(int(sys.argv[1]), f"{os.waitstatus_to_exitcode(status)} {seconds} {usage.ru_maxrss}".encode())
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The command's peak and the server's, added up, though they may come at different moments."""
    output: bytes


def run(command, folder=None, cache=""):
    """Linux only, since the server's memory is read from /proc."""
    with patch.dict(os.environ, RADAR_CACHE_DIR=str(cache)), tempfile.TemporaryFile() as figures:
        for server in _find_servers(cache):
            (server / "clear_refs").write_text("5")
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, str(figures.fileno()), *map(str, command)]
        done = subprocess.run(launcher, cwd=folder, capture_output=True, pass_fds=[figures.fileno()])
        figures.seek(0)
        status, seconds, kilobytes = map(float, figures.read().split())
        if status not in (0, 1):
            sys.exit(f"{command} failed: {done.stderr.decode()}")
        for server in _find_servers(cache):
            kilobytes += int((server / "status").read_text().partition("VmHWM:")[2].split()[0])
    return Run(seconds, kilobytes * 1024 / 1e6, done.stdout)


def _find_servers(cache):
    return [Path("/proc", str(process)) for process in list_servers().values()] if cache else []


@contextmanager
def copy_project(project):
    """A copy of the project, and an empty cache."""
    with tempfile.TemporaryDirectory() as scratch:
        copy, cache = (
            shutil.copytree(project, Path(scratch, "project"), symlinks=True),
            Path(scratch, "cache"),
        )
        try:
            yield copy, cache
        finally:
            run([*RADAR, "server", "stop"], copy, cache)
