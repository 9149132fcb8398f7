"""The server's process. It has one thread, so a job can take on its caller's folder and environment."""

import gc
import os
import select
import socket
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NoReturn

from radarcli.errors import RadarError, describe_os_error
from radarcli.progress import Progress
from radarcli.server import address, client, frames, pauses
from radarcli.server.jobs import needs_surroundings, start_job

IDLE_SECONDS = 1800
_POLL_SECONDS = 2
_SILENCE_SECONDS = 10
"""A client that neither sends nor reads for so long, as after Ctrl-Z, is dropped and will ask again."""


class _HungUp(BaseException):
    """The caller has gone, and its job ends wherever it is."""


class _Caller(Progress):
    def __init__(self, connection: socket.socket) -> None:
        self._connection, self._numbers = connection, count()

    def tell(self, kind: int, value: object = None) -> None:
        try:
            frames.send(self._connection, kind, value)
        except OSError as error:
            raise _HungUp from error

    def require_present(self) -> None:
        if _is_ready(self._connection, 0):
            raise _HungUp

    def notice(self, text: str) -> None:
        self.tell(frames.NOTICE, text)

    @contextmanager
    def task(self, title: str, total: float) -> Iterator[Callable[[float], None]]:
        self.tell(frames.TASK, (number := next(self._numbers), title, total))
        yield lambda amount: self.tell(frames.ADVANCE, (number, amount))
        self.tell(frames.TASK_END, number)


class Server:
    def __init__(self, path: Path, listener: socket.socket) -> None:
        self._path, self._listener, self._stamp = path, listener, address.stamp_radar()

    def serve(self, idle_seconds: float) -> None:
        """Until it is idle, or its folder is deleted."""
        last = time.monotonic()
        while self._path.exists():
            if _is_ready(self._listener, min(_POLL_SECONDS, idle_seconds)):
                self._serve_one()
                last = time.monotonic()
            elif time.monotonic() - last > idle_seconds:
                self._leave()

    def _leave(self) -> NoReturn:
        """Clients that are waiting lose their connection, and start the next server."""
        self._path.unlink(missing_ok=True)
        os._exit(0)

    def _serve_one(self) -> None:
        with self._listener.accept()[0] as connection, suppress(_HungUp):
            connection.settimeout(_SILENCE_SECONDS)
            try:
                stamp, job, arguments, surroundings = frames.receive(connection)[1]
            except (OSError, ValueError, TypeError):
                return
            caller = _Caller(connection)
            if stamp not in (None, self._stamp):
                self._path.unlink(missing_ok=True)
                with suppress(_HungUp):
                    caller.tell(frames.OUTDATED)
                self._leave()
            caller.tell(frames.ACCEPTED)
            try:
                with ExitStack() as stack:
                    stack.enter_context(pauses.attend(lambda: self._serve_between_passes(caller, job)))
                    if surroundings:
                        stack.enter_context(_adopt(*surroundings))
                    for result in stack.enter_context(closing(start_job(job, arguments, caller))):
                        caller.tell(frames.RESULT, result)
            except Exception as error:
                caller.tell(frames.FAILED, (*_describe(error), traceback.format_exc()))
            else:
                caller.tell(frames.DONE)

    def _serve_between_passes(self, caller: _Caller, job: str) -> None:
        """Between a model's passes. A commit need not wait for the end of a long scan's call."""
        caller.require_present()
        if not needs_surroundings(job) and _is_ready(self._listener, 0):
            self._serve_one()


@contextmanager
def _adopt(folder: str, environment: dict[str, str]) -> Iterator[None]:
    own = dict(os.environ)
    try:
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        yield
    finally:
        os.chdir("/")
        os.environ.clear()
        os.environ.update(own)


def _describe(error: Exception) -> tuple[str, str]:
    """Its kind, if it is no bug, and its message."""
    if isinstance(error, RadarError | OSError):
        return type(error).__name__, describe_os_error(error) if isinstance(error, OSError) else str(error)
    return "", f"{type(error).__name__}: {error}"


def _is_ready(source: socket.socket, seconds: float) -> bool:
    return bool(select.select([source], [], [], seconds)[0])


if __name__ == "__main__":
    os.chdir("/")
    client.serve_self()
    # Importing torch makes a million objects that are never freed, and each collection would visit them.
    gc.set_threshold(100_000, 10, 10)
    idle = os.environ.get("RADAR_SERVER_IDLE", "")
    Server(Path(sys.argv[1]), socket.socket(fileno=int(sys.argv[2]))).serve(
        int(idle) if idle.isdecimal() and int(idle) else IDLE_SECONDS
    )
