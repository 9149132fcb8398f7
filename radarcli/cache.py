"""A store of results by content, shared by concurrent runs. Losing it only ever costs time."""

import hashlib
import sqlite3
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

from radarcli.folders import cache_dir, create_private_file
from radarcli.progress import SILENT, Progress

MAX_BYTES = 1 << 30
DATABASE_NAME = "results-1.sqlite"

_LOCK_WAIT_SECONDS = 20
_KEYS_PER_QUERY = 500
# Faults of the disk or of another process, which a fresh database would not cure.
_OUTSIDE_FAULTS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


def digest(*parts: str | bytes) -> bytes:
    """A 16-byte key that differs whenever the parts, their types or their boundaries do."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d%c" % (len(data), b"s" if isinstance(part, str) else b"b"))
        hasher.update(data)
    return hasher.digest()[:16]


def digest_with_file(file: Path, *parts: str) -> bytes:
    """As `digest` of the parts and the file's content, which is read again only when it changes."""
    status = file.stat()
    return _digest_with_file(file, parts, (status.st_ino, status.st_size, status.st_ctime_ns))


@lru_cache(maxsize=16)
def _digest_with_file(file: Path, parts: tuple[str, ...], _stamp: object) -> bytes:
    return digest(*parts, file.read_bytes())


@cache
def fingerprint_code(*parts: str) -> bytes:
    """Changes with the named folders and files of radar itself, so that no result outlives its code."""
    tops = [Path(__file__).parent / part for part in parts]
    files = [
        file for top in tops for file in (top, *sorted(top.rglob("*"))) if file.suffix in (".py", ".scm")
    ]
    return digest(*(file.read_bytes() for file in files))


class Cache:
    """Never raises: a damaged database is rebuilt, and one that cannot be used is done without."""

    def __init__(self, progress: Progress = SILENT) -> None:
        self._progress = progress
        self._database: sqlite3.Connection | None = None
        self._inode = 0
        self._usable = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._disconnect()

    def get_many(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """The values that are stored and intact."""
        found: dict[bytes, bytes] = {}

        def read(database: sqlite3.Connection) -> None:
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                batch = keys[start : start + _KEYS_PER_QUERY]
                marks = ",".join("?" * len(batch))
                query = f"SELECT key, value, checksum FROM entries WHERE key IN ({marks})"
                for key, value, checksum in database.execute(query, batch):
                    if type(key) is type(value) is bytes and checksum == _checksum(key, value):
                        found[key] = value

        if keys:
            self._attempt(read)
        return found

    def put_many(self, items: Mapping[bytes, bytes]) -> None:
        """Store and commit, so that an interrupted run keeps what it has done."""

        def write(database: sqlite3.Connection) -> None:
            with database:
                database.executemany(
                    "INSERT OR REPLACE INTO entries (key, checksum, value) VALUES (?, ?, ?)",
                    ((key, _checksum(key, value), value) for key, value in items.items()),
                )
                _drop_oldest(database)

        if items:
            self._attempt(write)

    def remember(self, key: bytes, compute: Callable[[], bytes]) -> bytes:
        """The stored value, computed and stored first if there is none."""
        if not (found := self.get_many([key])):
            self.put_many(found := {key: compute()})
        return found[key]

    def _attempt(self, operation: Callable[[sqlite3.Connection], None]) -> None:
        for may_rebuild in (True, False):
            if not self._usable:
                return
            try:
                operation(self._database or self._connect())
                return
            # SQLite quotes a damaged schema in its message, which Python may fail to decode.
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                self._disconnect()
                if not (may_rebuild and self._discard_if_damaged(error)):
                    self._usable = False
                    cause = error.strerror if isinstance(error, OSError) else error
                    self._progress.notice(
                        f"Cannot use the cache in {cache_dir()} ({cause}), so this run goes without it; "
                        "set RADAR_CACHE_DIR to a writable folder with free space."
                    )

    def _connect(self) -> sqlite3.Connection:
        file = create_private_file(DATABASE_NAME)
        self._inode = file.stat().st_ino
        self._database = sqlite3.connect(file, timeout=_LOCK_WAIT_SECONDS, isolation_level="IMMEDIATE")
        # The rollback journal, unlike a write-ahead log, works on network and read-only disks.
        # Nothing waits for the disk: at worst a power cut damages the file, and it is rebuilt.
        self._database.executescript(
            "PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS entries"
            " (id INTEGER PRIMARY KEY, key BLOB UNIQUE, checksum INTEGER, value BLOB)"
        )
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _discard_if_damaged(self, error: Exception) -> bool:
        """Whether connecting again is worth a try."""
        file = cache_dir() / DATABASE_NAME
        code = getattr(error, "sqlite_errorcode", 0)
        try:
            if code == sqlite3.SQLITE_READONLY_DBMOVED or file.stat().st_ino != self._inode:
                return True  # Another run has rebuilt it, and its work must not be deleted.
            if isinstance(error, OSError) or code & 0xFF in _OUTSIDE_FAULTS:
                return False
            file.unlink()
        except OSError as failure:
            return isinstance(failure, FileNotFoundError)
        return True


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))


def _drop_oldest(database: sqlite3.Connection) -> None:
    """Free pages for later writes to reuse, so that the file stops growing."""
    used = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    oldest_tenth = (
        "DELETE FROM entries WHERE id IN"
        " (SELECT id FROM entries ORDER BY id LIMIT (SELECT count(*) / 10 + 1 FROM entries))"
    )
    while database.execute(used).fetchone()[0] > MAX_BYTES:
        if not database.execute(oldest_tenth).rowcount:
            break
