"""The server's jobs for models, and the models that it holds: one for each role."""

import gc
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from radarcli.models.protocols import EditRequest, Stub
from radarcli.progress import Progress


class Wish(NamedTuple):
    """A model, as a client names it."""

    role: str
    folder: str
    weights: str
    device: str


_held: dict[str, tuple[Wish, object, Any]] = {}


def load_model(_progress: Progress, wish: list[str]) -> Iterator[None]:
    _hold(Wish(*wish))
    yield None


def call_model(
    _progress: Progress, wish: list[str], method: str, arguments: list[Any], options: dict[str, Any]
) -> Iterator[Any]:
    model = _hold(Wish(*wish))
    if method == "answer":
        arguments = [EditRequest(*arguments[0]), *arguments[1:]]
    elif wish[0] == "victim":
        arguments = [[*map(Stub._make, arguments[0])], *arguments[1:]]
    result = getattr(model, method)(*arguments, **options)
    yield result.tobytes() if method.startswith("embed") else result


def find_device(_progress: Progress, setting: str) -> Iterator[str]:
    from radarcli.models.device import choose_device

    yield choose_device(setting).type


def list_models(_progress: Progress) -> Iterator[Wish]:
    yield from [wish for wish, _, _ in _held.values()]


def _hold(wish: Wish) -> Any:
    """It is loaded again when its files have changed."""
    files = [*sorted(Path(wish.folder).iterdir()), *([Path(wish.weights)] if wish.weights else [])]
    stamp = [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, filter(Path.is_file, files))]
    if _held.get(wish.role, ())[:2] != (wish, stamp):
        from radarcli.models.loading import load_role

        if _held.pop(wish.role, None) is not None:
            gc.collect()
        model = load_role(
            wish.role, Path(wish.folder), Path(wish.weights) if wish.weights else None, wish.device
        )
        _held[wish.role] = wish, stamp, model
    return _held[wish.role][2]
