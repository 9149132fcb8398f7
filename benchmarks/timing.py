"""Running the real command for a benchmark."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

RADAR = [sys.executable, "-m", "radarcli"]


def run(command, folder=None, cache=""):
    """Seconds, peak megabytes and standard output."""
    start = time.perf_counter()
    environment = os.environ | {"RADAR_CACHE_DIR": str(cache)}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024, output


@contextmanager
def copy_project(project):
    """A copy of the project, and an empty cache."""
    with tempfile.TemporaryDirectory() as scratch:
        yield shutil.copytree(project, Path(scratch, "project"), symlinks=True), Path(scratch, "cache")
