"""A namer's training and validation lessons, from corpora or from the paper's files."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from radarcli.errors import RadarError
from radarcli.naming.retrieval import Index
from radarcli.training.corpus import FEWEST, divide_files, list_training_packages
from radarcli.training.lessons import Lesson, draw_lessons, pair_lessons
from radarcli.training.pairs import guess_language, has_pairs, read_pairs

_VALIDATION = 160


@dataclass(frozen=True)
class Course:
    train: list[Lesson]
    validation: list[Lesson]
    packages: list[str]
    examples: int
    """Retrieved for each description."""


def plan_from_corpora(corpora: Sequence[Path], size: int, examples: int, seed: int) -> Course:
    train, held = ([*chain.from_iterable(files)] for files in divide_files(corpora))
    return Course(
        draw_lessons(train, size, examples, random.Random(seed)),
        draw_lessons(held, _VALIDATION, examples, random.Random(0)),
        list_training_packages(corpora),
        examples,
    )


def plan_from_pairs(folder: Path, size: int, examples: int, seed: int) -> Course:
    """Validate on the folder's valid files; where there are none, on a tenth of the training pairs."""
    language, pairs = guess_language(folder), read_pairs(folder, "train")
    if len(pairs) < FEWEST:
        raise RadarError(f"training needs {FEWEST} pairs, not {len(pairs)}; give it more")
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
