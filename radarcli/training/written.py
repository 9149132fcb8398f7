"""Model-written examples of everyday code, which the corpus's few large libraries have little of.

A file in written_names/ is named after its language. It holds imaginary modules, with a blank line between
them and a line for each function: its name, a tab and its description.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from radarcli.naming.descriptions import normalise
from radarcli.naming.questions import Question
from radarcli.naming.retrieval import Example
from radarcli.syntax.identifiers import split_words
from radarcli.training.lessons import Lesson

FOLDER = Path(__file__).parent / "written_names"


def read_modules(path: Path) -> list[list[Example]]:
    modules = (text.splitlines() for text in path.read_text(encoding="utf-8").strip().split("\n\n"))
    rows = ([line.split("\t") for line in module] for module in modules)
    return [[Example(normalise(description), name) for name, description in module] for module in rows]


def teach_written(examples: int, rng: random.Random) -> Iterator[Lesson]:
    """Every example stands in one prompt. Half the modules act as projects, and the rest as libraries."""
    for path in sorted(FOLDER.glob("*.tsv")):
        modules = read_modules(path)
        rng.shuffle(modules)
        own = [each for module in modules[::2] for each in rng.sample(module, len(module))]
        foreign = [replace(each, library=path.stem) for module in modules[1::2] for each in module]
        stream = own + rng.sample(foreign, len(foreign))
        for start in range(0, len(stream), examples + 1):
            # The longest is asked, since a prompt cuts its examples shorter than its question.
            *shown, asked = sorted(stream[start : start + examples + 1], key=lambda e: len(e.description))
            rng.shuffle(shown)
            question = Question(path.name.partition(".")[0], asked.description, examples=tuple(shown))
            yield Lesson(question, split_words(asked.name))
