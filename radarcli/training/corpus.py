"""The corpus on disk: building it, and reading it back with the standard library alone."""

import gzip
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from radarcli.errors import RadarError
from radarcli.progress import SILENT, Progress
from radarcli.syntax.records import Method

FORMAT = 1
SPLITS = ("train", "calibration", "test")
MANIFEST = "manifest.json"
ENGLISH = "english.txt"
FEWEST = 10
"""With fewer files or pairs, a tenth cannot be set apart for validation."""

MinedFile = list[tuple[str, Method]]
"""Each method with its package's name."""


@dataclass(frozen=True, slots=True)
class CorpusPackage:
    name: str
    version: str
    licence: str
    split: str
    languages: tuple[str, ...]
    """Of its mined methods, commonest first."""
    root: Path
    """Its source tree; the paths of its methods start here."""
    methods: int
    """Kept by the filters."""
    files: int = 0
    found: int = 0
    """Methods before the filters."""
    by_language: Mapping[str, int] = field(default_factory=dict, hash=False)


def build_corpus(
    folder: Path, *, listed: bool = True, repositories: Sequence[Path] = (), progress: Progress = SILENT
) -> list[CorpusPackage]:
    """Fetch and mine the pinned list (if `listed`), and mine `repositories` into the train split."""
    from radarcli.training.mining import mine_corpus
    from radarcli.training.packages import load_list

    return mine_corpus(folder, load_list() if listed else None, repositories, progress)


def read_manifest(folder: Path) -> list[CorpusPackage]:
    folder = folder.resolve()
    remedy = "build it with `radar train corpus`"
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise RadarError(f"the corpus in {folder} is from another version of radar; re{remedy}")
        return [
            CorpusPackage(**entry | {"root": folder / entry["root"], "languages": tuple(entry["languages"])})
            for entry in manifest["packages"]
        ]
    except (FileNotFoundError, NotADirectoryError):
        raise RadarError(f"there is no corpus in {folder}; {remedy}") from None
    except (ValueError, KeyError, TypeError):
        raise RadarError(f"{folder / MANIFEST} is damaged; re{remedy}") from None


def list_training_packages(folders: Sequence[Path]) -> list[str]:
    packages = (each for folder in folders for each in read_manifest(folder))
    return [f"{each.name} {each.version}".strip() for each in packages if each.split == "train"]


def read_corpus(folder: Path, split: str) -> Iterator[tuple[str, Method]]:
    """Each method with its package's name, file by file in source order."""
    for name in _names(folder, split):
        for row in _read_lines(_methods_file(folder, name)):
            fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in row.items()}
            yield name, Method(**fields)


def divide_files(folders: Sequence[Path]) -> tuple[list[MinedFile], list[MinedFile]]:
    """For training, and for validation: the calibration packages, or without any, a tenth of the files."""
    train, held = (
        [
            list(file)
            for folder in folders
            for _, file in groupby(read_corpus(folder, split), lambda row: (row[0], row[1].path))
        ]
        for split in ("train", "calibration")
    )
    if len(train) < FEWEST:
        raise RadarError(f"training needs {FEWEST} files with methods, not {len(train)}; name more code")
    if held:
        return train, held
    random.Random(0).shuffle(train)
    return train[len(train) // 10 :], train[: len(train) // 10]


def read_tokens(folder: Path, split: str) -> Iterator[tuple[str, dict[str, int]]]:
    """For each package, how many of its files hold each token."""
    for name in _names(folder, split):
        for counts in _read_lines(_words_file(folder, name)):
            yield name, counts


def write_package(folder: Path, name: str, methods: Iterable[Method], tokens: Mapping[str, int]) -> None:
    _write_lines(_methods_file(folder, name), map(asdict, methods))
    _write_lines(_words_file(folder, name), [dict(sorted(tokens.items()))])


def write_manifest(folder: Path, packages: Iterable[CorpusPackage]) -> None:
    """Trees inside `folder` are recorded relative to it, so that the corpus can be moved."""
    entries = []
    for package in packages:
        root = package.root.relative_to(folder) if package.root.is_relative_to(folder) else package.root
        entries.append(asdict(package) | {"root": root.as_posix()})
    text = json.dumps({"format": FORMAT, "packages": entries}, indent=1)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


def _names(folder: Path, split: str) -> list[str]:
    if split not in SPLITS:
        raise RadarError(f"the corpus has no split called {split!r}; choose from {', '.join(SPLITS)}")
    return [package.name for package in read_manifest(folder) if package.split == split]


def _methods_file(folder: Path, name: str) -> Path:
    return folder / "methods" / f"{name}.jsonl.gz"


def _words_file(folder: Path, name: str) -> Path:
    return folder / "words" / f"{name}.json.gz"


def _read_lines(path: Path) -> Iterator[dict[str, Any]]:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)
    except (FileNotFoundError, gzip.BadGzipFile, EOFError):
        raise RadarError(f"{path} is missing or damaged; rebuild it with `radar train corpus`") from None


def _write_lines(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    text = "".join(json.dumps(row) + "\n" for row in rows)
    path.write_bytes(gzip.compress(text.encode(), compresslevel=4, mtime=0))
