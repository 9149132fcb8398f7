"""The examples in installed libraries, read once and again whenever a library's files change."""

import marshal
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import astuple
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from radarcli.cache import Cache, digest, fingerprint_code
from radarcli.naming.retrieval import Example, Index, make_example
from radarcli.progress import Progress
from radarcli.scan.foreign import classify_file, classify_folder
from radarcli.scan.parsing import parse_sources
from radarcli.scan.project import Project
from radarcli.suggest.installed import Library, find_packages, find_standard_library
from radarcli.syntax.languages import family_of, language_of
from radarcli.syntax.paths import is_test_path
from radarcli.syntax.records import Source

_LARGEST_FILE = 300_000

Entry = tuple[str, int, int]
"""A file's path, its size, and a number that changes with its content."""


class Libraries:
    def __init__(self, root: Path, project: Project, cache: Cache, progress: Progress) -> None:
        self._root, self._project, self._cache, self._progress = root, project, cache, progress
        self._indexes: dict[str, Index] = {}

    def index(self, language: str) -> Index:
        """Python's standard library is always at hand, and stands in for one that is not."""
        if language not in self._indexes:
            mentions = Counter(token for file in self._project.files.values() for token in file.tokens)
            standard = find_standard_library(language) or find_standard_library("python")
            libraries = filter(None, [*find_packages(language, self._root, mentions), standard])
            self._indexes[language] = _build_index(*filter(None, map(self._recall, libraries)))
        return self._indexes[language]

    def _recall(self, library: Library) -> bytes:
        """A damaged library costs its examples, and no more."""
        try:
            if library.location.is_dir():
                entries = list(_list_folder(library))
                return self._mine(library, entries, lambda path: (library.location / path).read_bytes())
            with zipfile.ZipFile(library.location) as archive:
                entries = [(each.filename, each.file_size, each.CRC) for each in archive.infolist()]
                return self._mine(library, entries, archive.read)
        except (OSError, zipfile.BadZipFile) as error:
            self._progress.notice(f"Cannot read {library.location} ({error}), so it gives no examples.")
            return b""

    def _mine(self, library: Library, entries: list[Entry], read: Callable[[str], bytes]) -> bytes:
        chosen = _choose(library, entries)

        def mine() -> bytes:
            sources = [Source(path, language, read(path)) for (path, _, _), language in chosen.items()]
            parsed, _ = parse_sources(sources, self._cache, self._progress)
            methods = (each for file in parsed for each in file.methods if not (each.exempt or each.test))
            examples = filter(None, (make_example(method, library.name) for method in methods))
            return marshal.dumps(
                [*map(astuple, {(each.description, each.name): each for each in examples}.values())]
            )

        key = digest("library", fingerprint_code("syntax", "naming", "suggest"), repr((library, chosen)))
        return self._cache.remember(key, mine)


@lru_cache(maxsize=2)
def _build_index(*packed: bytes) -> Index:
    """The server keeps it between requests."""
    return Index(Example(*row) for each in packed for row in marshal.loads(each))


def _list_folder(library: Library) -> Iterator[Entry]:
    for folder, children, files in os.walk(library.location):
        start = f"{Path(folder).relative_to(library.location).as_posix()}/".removeprefix("./")
        children[:] = [
            child
            for child in children
            if child != "__pycache__"
            and not is_test_path(f"{child}/")
            and not classify_folder(Path(folder, child))
        ]
        for name in filter(language_of, files):
            with suppress(OSError):
                status = Path(folder, name).stat()
                yield start + name, status.st_size, status.st_mtime_ns


def _choose(library: Library, entries: list[Entry]) -> dict[Entry, str]:
    """Source files and their languages, the shallowest first, since those hold what a library offers."""
    languages = {
        (path, size, stamp): language.name
        for path, size, stamp in entries
        if 0 < size <= _LARGEST_FILE
        and re.match(library.wanted, path)
        and (language := language_of(path))
        and family_of(language.name) == family_of(library.language)
        and not (is_test_path(path) or classify_file(path.rpartition("/")[2]))
    }
    ordered = sorted(languages, key=lambda entry: (entry[0].count("/"), entry))
    totals = accumulate(size for _, size, _ in ordered)
    return {
        entry: languages[entry]
        for entry, total in zip(ordered, totals, strict=True)
        if total <= library.budget
    }
