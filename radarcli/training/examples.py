"""The fit encoder's examples: mined methods as the encoder reads them, grouped by file."""

import json
import lzma
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path

from radarcli.errors import RadarError
from radarcli.naming.prompts import PROMPT_VERSION, code_text
from radarcli.syntax.identifiers import split_words
from radarcli.training.corpus import list_training_packages, read_corpus

_VALIDATION_METHODS = 2048
_FEWEST_FILES = 10

File = list[tuple[str, str]]
"""Each method's name, as spaced sub-words, and its code."""


@dataclass(frozen=True)
class Examples:
    train: list[File]
    validation: list[File]
    packages: list[str]


def gather_examples(corpora: Sequence[Path]) -> Examples:
    """Validate on the calibration packages; where there are none, on a tenth of the training files."""
    train = [file for corpus in corpora for file in _read_files(corpus, "train")]
    held = [file for corpus in corpora for file in _read_files(corpus, "calibration")]
    if len(train) < _FEWEST_FILES:
        raise RadarError(
            f"training needs {_FEWEST_FILES} files with methods, not {len(train)}; name more code"
        )
    rng = random.Random(0)
    if not held:
        rng.shuffle(train)
        held, train = train[: len(train) // 10], train[len(train) // 10 :]
    rng.shuffle(held)
    validation: list[File] = []
    while held and sum(map(len, validation)) < _VALIDATION_METHODS:
        validation.append(held.pop()[:64])
    return Examples(train, validation, list_training_packages(corpora))


def _read_files(corpus: Path, split: str) -> list[File]:
    rows = (row for row in read_corpus(corpus, split) if split_words(row[1].name))
    return [
        [(" ".join(split_words(method.name)), code_text(method)) for _, method in file]
        for _, file in groupby(rows, lambda row: (row[0], row[1].path))
    ]


def save_examples(examples: Examples, path: Path) -> None:
    text = json.dumps({"prompt": PROMPT_VERSION, **asdict(examples)}, separators=(",", ":"))
    path.write_bytes(lzma.compress(text.encode()))


def load_examples(path: Path) -> Examples:
    try:
        stored = json.loads(lzma.decompress(path.read_bytes()))
    except lzma.LZMAError as error:
        raise RadarError(f"{path} is not a whole examples file; give --examples a new path") from error
    if stored.pop("prompt") != PROMPT_VERSION:
        raise RadarError(f"{path} was made by another version of radar; delete it to make it again")
    return Examples(**stored)
