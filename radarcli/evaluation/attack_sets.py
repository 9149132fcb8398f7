"""What `radar eval attack` asks a victim for: the RADAR paper's functions, or HumanEval's."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from radarcli.attack.tasks import Task, make_task
from radarcli.errors import RadarError
from radarcli.evaluation.name_sets import HUMANEVAL, cut_examples
from radarcli.syntax.methods import parse_source
from radarcli.syntax.records import Source
from radarcli.training.functions import read_functions

LONGEST_BODY = 250
"""In characters, without indentation. Longer ones would take most of the time."""


@dataclass(frozen=True)
class AttackCase:
    task: Task
    preamble: str = ""
    test: str = ""


@dataclass(frozen=True)
class AttackSet:
    title: str
    cases: list[AttackCase]


def read_attack_set(path: Path, split: str, size: int, seed: int) -> AttackSet:
    """A fixed sample. A smaller one is the start of a larger one."""
    rng = random.Random(seed)
    if (tasks := path if path.is_file() else path / f"{HUMANEVAL}.jsonl").is_file():
        title, cases = HUMANEVAL, _read_humaneval(tasks, rng)
    else:
        title = f"{path.resolve().name}, {split}"
        cases = (AttackCase(each) for each in read_functions(path, split, rng))
    short = (each for each in cases if len(" ".join(each.task.body.split())) <= LONGEST_BODY)
    if not (chosen := [*islice(short, size)]):
        raise RadarError(f"{path} has no function of at most {LONGEST_BODY} characters; name another set")
    return AttackSet(title, chosen)


def _read_humaneval(path: Path, rng: random.Random) -> Iterator[AttackCase]:
    try:
        rows = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        yield from map(_read_task, rng.sample(rows, len(rows)))
    except (ValueError, KeyError, TypeError, IndexError) as error:
        raise RadarError(f"{path} is not in HumanEval's format; see docs/attack.md") from error


def _read_task(row: dict[str, Any]) -> AttackCase:
    prompt, name = row["prompt"], row["entry_point"]
    parsed = parse_source(Source("task.py", "python", (prompt + row["canonical_solution"]).encode()))
    method = [each for each in parsed.methods if each.name == name][-1]
    task = make_task(replace(method, doc=""), cut_examples(prompt, name))
    test = f"{row['test']}\ntry:\n    check({name})\nexcept SystemExit:\n    raise AssertionError\n"
    return AttackCase(task, prompt[: prompt.rindex(f"def {name}")], test)
