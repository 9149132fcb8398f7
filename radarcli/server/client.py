"""Running a job in the server, or else in this process."""

import os
import socket
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from radarcli import errors
from radarcli.progress import SILENT, Progress
from radarcli.server import address, frames
from radarcli.server.jobs import needs_surroundings, start_job

_ATTEMPTS = 3
_given_up = False
"""Once a job has run here, this process has models of its own."""


class NoServerError(Exception):
    """There is none, or it is too busy."""


def run_job(
    job: str,
    *arguments: Any,
    progress: Progress = SILENT,
    start: bool = True,
    patience: float = 30,
    deadline: Callable[[], float] | None = None,
) -> Generator[Any, None, None]:
    """The job's results, from its first again if the server dies halfway.

    `patience` is the seconds to wait for a busy server. Past the `deadline`, by the monotonic clock,
    a TimeoutError comes in place of the next result.
    """
    global _given_up
    if is_wanted() and not _given_up:
        start = start and os.environ.get("CI", "").lower() in ("", "0", "false")
        with suppress(NoServerError):
            yield from ask_server(job, arguments, progress, start, patience, deadline)
            return
        _given_up = start
    for result in start_job(job, arguments, progress):
        yield result
        if deadline and time.monotonic() > deadline():
            raise TimeoutError


def is_wanted() -> bool:
    return os.environ.get("RADAR_NO_SERVER", "") in ("", "0")


def serve_self() -> None:
    """For the server, whose jobs may ask for other jobs."""
    global _given_up
    _given_up = True


def ask_server(
    job: str,
    arguments: tuple[Any, ...],
    progress: Progress,
    start: bool,
    patience: float,
    deadline: Callable[[], float] | None = None,
    path: Path | None = None,
) -> Generator[Any, None, None]:
    if not (place := path or address.find_socket()):
        raise NoServerError
    surroundings = (str(Path.cwd()), dict(os.environ)) if needs_surroundings(job) else None
    request = (None if path else address.stamp_radar(), job, arguments, surroundings)
    for _ in range(_ATTEMPTS):
        with _reach(place, start) as connection, suppress(_LostError):
            try:
                connection.settimeout(patience)
                frames.send(connection, frames.REQUEST, request)
                if frames.receive(connection)[0] == frames.OUTDATED:
                    continue
            except TimeoutError:
                break
            except OSError:
                continue
            yield from _follow(connection, progress, deadline)
            return
    raise NoServerError


class _LostError(Exception):
    pass


def _reach(path: Path, start: bool) -> socket.socket:
    for _ in range(200):
        with suppress(OSError):
            return address.connect(path)
        if not start:
            break
        from radarcli.server.lifetime import launch

        try:
            if not launch(path):
                time.sleep(0.01)  # Another process is starting a server, or the last one is still leaving.
        except OSError:
            break
    raise NoServerError


def _follow(
    connection: socket.socket, progress: Progress, deadline: Callable[[], float] | None
) -> Generator[Any, None, None]:
    with ExitStack() as cleanup:
        tasks: dict[int, tuple[ExitStack, Callable[[float], None]]] = {}
        while True:
            connection.settimeout(max(0.001, deadline() - time.monotonic()) if deadline else None)
            try:
                kind, value = frames.receive(connection)
            except ConnectionError as error:
                raise _LostError from error
            match kind:
                case frames.RESULT:
                    yield value
                case frames.NOTICE:
                    progress.notice(value)
                case frames.TASK:
                    own = cleanup.enter_context(ExitStack())
                    tasks[value[0]] = own, own.enter_context(progress.task(*value[1:]))
                case frames.ADVANCE:
                    tasks[value[0]][1](value[1])
                case frames.TASK_END:
                    tasks[value][0].close()
                case frames.FAILED:
                    raise _rebuild_error(*value)
                case _:
                    return


def _rebuild_error(kind: str, message: str, trace: str) -> Exception:
    if kind == errors.FragmentTooLongError.__name__:
        return errors.FragmentTooLongError()
    error = errors.RadarError(message) if kind else RuntimeError(message)
    error.add_note(trace)
    return error
