"""How the models' long work shares the server's one thread. In any other process this does nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_attendants: list[Callable[[], None]] = []


def pause() -> None:
    if _attendants:
        _attendants[-1]()


@contextmanager
def attend(attendant: Callable[[], None]) -> Iterator[None]:
    _attendants.append(attendant)
    try:
        yield
    finally:
        _attendants.pop()
