"""Starting, listing and stopping servers.

A server holds a lock on a file beside its socket for as long as it lives, and the system frees that lock
however it dies. So a socket without a lock is stale, and the process id in a locked file is never another's.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from radarcli.server import address

_GRACE_SECONDS = 3


def launch(path: Path) -> bool:
    """Unless another holds the lock. The socket takes requests at once, while the server is starting."""
    with path.with_suffix(".lock").open("a+") as lock:
        if not _take(lock):
            return False
        lock.truncate(0)
        with address.listen(path) as listener:
            inherited = (listener.fileno(), lock.fileno())
            server = subprocess.Popen(
                [sys.executable, "-P", "-m", "radarcli.server", str(path), str(listener.fileno())],
                # Whoever reads a hook's output would wait for as long as the server held its pipes.
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
                pass_fds=inherited,
                start_new_session=True,
            )
        try:
            os.write(lock.fileno(), f"{server.pid} {os.uname().nodename}".encode())
        except OSError:
            server.kill()  # On a full disk. Nobody could find it to stop it.
            server.wait()
            raise
    server.returncode = 0  # Popen would warn of a child that nobody waits for.
    return True


def list_servers() -> dict[Path, int]:
    """The socket and process id of each on this machine."""
    folder = address.find_folder()
    found = (
        {lock.with_suffix(".socket"): _find_holder(lock) for lock in folder.glob("*.lock")} if folder else {}
    )
    return {path: process for path, process in sorted(found.items()) if process}


def stop_server(path: Path) -> None:
    lock = path.with_suffix(".lock")
    for number in (signal.SIGTERM, signal.SIGKILL):
        if process := _find_holder(lock):
            with suppress(ProcessLookupError):
                os.kill(process, number)
        end = time.monotonic() + _GRACE_SECONDS
        while process and _find_holder(lock) == process and time.monotonic() < end:
            time.sleep(0.01)
    with lock.open() as file:
        if _take(file):
            path.unlink(missing_ok=True)


def _find_holder(path: Path) -> int:
    with path.open() as lock:
        process, _, machine = ("" if _take(lock) else lock.read()).partition(" ")
    return int(process) if machine == os.uname().nodename else 0


def _take(lock: IO[str]) -> bool:
    import fcntl  # Windows has none.

    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
