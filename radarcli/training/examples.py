"""The fit encoder's examples: mined methods as the encoder reads them, grouped by file."""

import json
import lzma
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from radarcli.errors import RadarError
from radarcli.naming.prompts import PROMPT_VERSION, code_text
from radarcli.syntax.identifiers import split_words
from radarcli.training.corpus import MinedFile, divide_files, list_training_packages

_VALIDATION_METHODS = 2048

File = list[tuple[str, str]]
"""Each method's name, as spaced sub-words, and its code."""


@dataclass(frozen=True)
class Examples:
    train: list[File]
    validation: list[File]
    packages: list[str]


def gather_examples(corpora: Sequence[Path]) -> Examples:
    train, held = ([*filter(None, map(_show, files))] for files in divide_files(corpora))
    random.Random(0).shuffle(held)
    validation: list[File] = []
    while held and sum(map(len, validation)) < _VALIDATION_METHODS:
        validation.append(held.pop()[:64])
    return Examples(train, validation, list_training_packages(corpora))


def _show(file: MinedFile) -> File:
    return [(" ".join(words), code_text(method)) for _, method in file if (words := split_words(method.name))]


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
