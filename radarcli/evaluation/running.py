"""Running a model's code in a scratch folder, with limits. They stop accidents, and are no sandbox."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from radarcli.editing.code import Code

PROGRAMS = {"java": "javac", "javascript": "node"}
_SECONDS = 10
_MEGABYTES = 1024
_PASSED_ON = ("PATH", "JAVA_HOME", "SYSTEMROOT", "LANG", "LD_LIBRARY_PATH")
_LIMITED_PYTHON = f"""
import runpy, sys
if sys.platform == "linux":
    import resource
    for kind in (resource.RLIMIT_DATA, resource.RLIMIT_FSIZE):
        resource.setrlimit(kind, ({_MEGABYTES << 20},) * 2)
sys.path.insert(0, ".")
runpy.run_path(sys.argv[1], run_name="__main__")
"""


def passes(code: Code, test: str) -> bool:
    name, language = code.source.path, code.source.language
    with tempfile.TemporaryDirectory() as folder:
        if language == "java":
            main = (re.findall(r"public (?:final )?class (\w+)", test) or ["Main"])[0]
            Path(folder, name).write_bytes(code.content)
            Path(folder, f"{main}.java").write_text(test, encoding="utf-8")
            quick = "-XX:TieredStopAtLevel=1"
            commands = [
                ["javac", f"-J{quick}", "-encoding", "utf8", f"./{name}", f"{main}.java"],
                ["java", quick, f"-Xmx{_MEGABYTES}m", "-ea", main],
            ]
        else:
            Path(folder, name).write_bytes(code.content + b"\n" + test.encode())
            node = ["node", f"--max-old-space-size={_MEGABYTES}"]
            commands = [
                [*([sys.executable, "-c", _LIMITED_PYTHON] if language == "python" else node), f"./{name}"]
            ]
        return all(_succeeds(command, folder) for command in commands)


def _succeeds(command: list[str], folder: str) -> bool:
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment |= {"HOME": folder, "TMPDIR": folder, "OMP_NUM_THREADS": "1"}
    silent = subprocess.DEVNULL
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=silent,
        stdout=silent,
        stderr=silent,
        start_new_session=True,
    ) as process:
        try:
            return process.wait(_SECONDS) == 0
        except subprocess.TimeoutExpired:
            return False
        finally:
            process.kill()
            with suppress(OSError, AttributeError):  # Windows has no groups.
                os.killpg(process.pid, signal.SIGKILL)
