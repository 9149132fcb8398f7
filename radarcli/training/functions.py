"""Functions with their descriptions: a project's, or those of the RADAR paper's files."""

import csv
import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from radarcli.attack.tasks import Task, is_described, make_task
from radarcli.cache import Cache
from radarcli.errors import RadarError
from radarcli.progress import Progress
from radarcli.scan.parsing import parse_sources
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.layout import lay_out_java
from radarcli.syntax.methods import parse_source
from radarcli.syntax.records import Source
from radarcli.training.clean_code import read_tree


def has_functions(folder: Path, split: str) -> bool:
    return (folder / f"{split}_gen.csv").is_file()


def read_functions(folder: Path, split: str, rng: random.Random) -> Iterator[Task]:
    """In a random order, without those that do not parse."""
    if not has_functions(folder, split):
        raise RadarError(f"{folder} has no {split}_gen.csv; name a folder of the paper's functions")
    try:
        with (folder / f"{split}_gen.csv").open(encoding="utf-8-sig", newline="") as stream:
            rows = [(*row["nl"].rpartition("<code>")[::2], row["code"]) for row in csv.DictReader(stream)]
    except (ValueError, KeyError, AttributeError, csv.Error) as error:
        raise RadarError(
            f"{folder}/{split}_gen.csv needs the columns nl and code; see docs/attack.md"
        ) from error
    for description, signature, body in rng.sample(rows, len(rows)):
        parsed = parse_source(restore_function(f"{signature} {body}"))
        if parsed.methods and not parsed.error_line and split_words(parsed.methods[0].name):
            yield make_task(parsed.methods[0], re.sub(r" (?=[.,:])", "", description))


def gather_functions(paths: Sequence[Path], size: int, rng: random.Random, progress: Progress) -> list[Task]:
    """For training: never a folder's test functions. A project gives its documented methods."""
    found: list[Task] = []
    for path in paths:
        if split := next((each for each in ("train", "valid") if has_functions(path, each)), None):
            found += islice(read_functions(path, split, rng), size)
        else:
            with Cache(progress) as cache:
                files, _ = parse_sources(read_tree(path), cache, progress)
            found += [make_task(each) for file in files for each in file.methods if is_described(each)]
    return rng.sample(found, min(size, len(found)))


def restore_function(flat: str) -> Source:
    """From its form on one line."""
    if "#LINE#" in flat:
        lines = (each.strip().replace("#TAB# ", "    ").replace("#TAB#", "") for each in flat.split("#LINE#"))
        return Source("function.py", "python", "\n".join(lines).encode())
    return Source("Function.java", "java", "".join(lay_out_java(flat)).encode())
