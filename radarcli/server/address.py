"""Where a server listens, and which radar it belongs to."""

import os
import socket
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from radarcli.folders import cache_dir

_PACKAGE = Path(__file__).parents[1]
_READ_ONCE = ("HF_", "HUGGINGFACE_", "CUDA_", "OMP_", "MKL_", "PYTORCH_", "XDG_CACHE_HOME")
"""Environment variables that libraries read when they are imported."""


def find_folder() -> Path | None:
    """None unless only this user can enter it."""
    if os.name != "posix":
        return None
    folder = cache_dir().absolute() / "server"
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        status = folder.lstat()
    except OSError:
        return None
    private = stat.S_ISDIR(status.st_mode) and status.st_uid == os.geteuid() and not status.st_mode & 0o077
    return folder if private else None


def find_socket() -> Path | None:
    """Each installation has its own server, and so has each machine that shares the folder."""
    if not (folder := find_folder()):
        return None
    variables = sorted(each for each in os.environ.items() if each[0].startswith(_READ_ONCE))
    return folder / f"{_checksum(sys.prefix, _PACKAGE, os.uname().nodename, variables)}.socket"


def stamp_radar() -> str:
    """Changes when a file of radar does, or a package is installed beside it."""
    places = [each for each in sys.path if each.endswith("-packages") and Path(each).is_dir()]
    for folder, children, files in os.walk(_PACKAGE):
        children[:] = [child for child in children if child != "__pycache__"]
        places += [f"{folder}/{name}" for name in files]
    return _checksum([(each, os.stat(each).st_mtime_ns) for each in sorted(places)])  # noqa: PTH116


def connect(path: Path) -> socket.socket:
    with _open_beside(path) as connection:
        connection.settimeout(1)
        connection.connect(path.name)
    return connection


def listen(path: Path) -> socket.socket:
    path.unlink(missing_ok=True)
    with _open_beside(path) as listener:
        listener.bind(path.name)
        path.chmod(0o600)
        listener.listen(64)
    return listener


@contextmanager
def _open_beside(path: Path) -> Iterator[socket.socket]:
    """An address holds only about 100 bytes, so it is given from its own folder."""
    here, opened = os.open(".", os.O_RDONLY), socket.socket(socket.AF_UNIX)
    try:
        os.chdir(path.parent)
        yield opened
    except BaseException:
        opened.close()
        raise
    finally:
        os.fchdir(here)
        os.close(here)


def _checksum(*facts: object) -> str:
    return f"{zlib.crc32(ascii(facts).encode()):08x}"
