"""A namer's training and validation lessons, from corpora or from the paper's files."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from radarcli.errors import RadarError
from radarcli.naming.retrieval import Index
from radarcli.training.corpus import list_training_packages, read_corpus
from radarcli.training.lessons import Lesson, draw_lessons, pair_lessons
from radarcli.training.pairs import guess_language, has_pairs, read_pairs

_VALIDATION = 160
_FEWEST = 10


@dataclass(frozen=True)
class Course:
    train: list[Lesson]
    validation: list[Lesson]
    packages: list[str]
    examples: int
    """Retrieved for each description."""


def plan_from_corpora(corpora: Sequence[Path], size: int, examples: int, seed: int) -> Course:
    """Validate on the calibration packages; where there are none, on a tenth of the training files."""
    train, held = (
        [row for each in corpora for row in read_corpus(each, split)] for split in ("train", "calibration")
    )
    if not held:
        files = sorted({(package, method.path) for package, method in train})
        _require(len(files), "files with methods")
        apart = set(random.Random(0).sample(files, len(files) // 10))
        held = [row for row in train if (row[0], row[1].path) in apart]
        train = [row for row in train if (row[0], row[1].path) not in apart]
    return Course(
        draw_lessons(train, size, examples, random.Random(seed)),
        draw_lessons(held, _VALIDATION, examples, random.Random(0)),
        list_training_packages(corpora),
        examples,
    )


def plan_from_pairs(folder: Path, size: int, examples: int, seed: int) -> Course:
    """Validate on the folder's valid files; where there are none, on a tenth of the training pairs."""
    language, pairs = guess_language(folder), read_pairs(folder, "train")
    _require(len(pairs), "pairs")
    random.Random(seed).shuffle(pairs)
    if has_pairs(folder, "valid"):
        held = read_pairs(folder, "valid")
    else:
        held, pairs = pairs[: len(pairs) // 10], pairs[len(pairs) // 10 :]
    memory = Index(pairs)
    train, validation = (
        pair_lessons(some, memory, language, examples) for some in (pairs[:size], held[:_VALIDATION])
    )
    return Course(train, validation, [f"{language} pairs"], examples)


def _require(count: int, what: str) -> None:
    if count < _FEWEST:
        raise RadarError(f"training needs {_FEWEST} {what}, not {count}; give it more")
