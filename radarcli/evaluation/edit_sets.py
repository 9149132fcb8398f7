"""The data sets of edits, each read into the same kind of case."""

import csv
import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from radarcli.editing.code import Code
from radarcli.editing.fragments import Fragment, find_fragment
from radarcli.errors import RadarError
from radarcli.syntax.languages import LANGUAGES
from radarcli.syntax.layout import lay_out_java
from radarcli.syntax.records import Source
from radarcli.training.edit_pairs import find_change

_B2F = {
    "small": {"MODIT": 29.99, "MODIT without the message": 29.79, "MODIT, whole method only": 13.05},
    "medium": {"MODIT": 23.02, "MODIT without the message": 21.40, "MODIT, whole method only": 4.50},
}
_NODE_CHECK = "\nconsole.assert = (holds) => { if (!holds) process.exit(1) }\n"


@dataclass(frozen=True)
class EditCase:
    fragment: Fragment
    message: str
    truth: Code
    test: str = ""
    """Without one, an edit must give the truth's tokens."""


@dataclass(frozen=True)
class EditSet:
    title: str
    cases: list[EditCase]
    published: dict[str, float] = field(default_factory=dict)
    """Top-1, in per cent."""


def is_edit_set(path: Path, split: str) -> bool:
    return path.is_file() or (path / f"{split}.buggy").is_file()


def read_edit_set(path: Path, split: str, size: int, seed: int) -> EditSet:
    """A fixed sample."""
    rows: list[Any]
    read: Callable[[Any], EditCase | None]
    try:
        if path.is_dir():
            sides = (
                (path / f"{split}.{side}").read_text("utf-8").splitlines() for side in ("buggy", "fixed")
            )
            rows, read = [*zip(*sides, strict=True)], _read_b2f
        elif path.suffix == ".csv":
            with path.open(encoding="utf-8-sig", newline="") as stream:
                rows, read = [*csv.DictReader(stream)], _read_review
        else:
            lines = filter(bytes.strip, path.read_bytes().splitlines())
            rows, read = [*map(json.loads, lines)], _read_tested
        chosen = random.Random(seed).sample(rows, len(rows))
        cases = [case for case, _ in zip(filter(None, map(read, chosen)), range(size), strict=False)]
    except (ValueError, KeyError, TypeError, csv.Error) as error:
        raise RadarError(f"{path} is not a set of edits that radar knows; see docs/commands.md") from error
    if not cases:
        raise RadarError(f"{path} has no usable edits; name another set")
    title = "/".join(path.resolve().parts[-2:])
    return EditSet(title, cases, _B2F.get(path.resolve().name, {}) if path.is_dir() else {})


def _read_b2f(row: tuple[str, str]) -> EditCase:
    before, after = (_open("java", _wrap_in_class("".join(lay_out_java(each)))) for each in row)
    return _locate(before, after, "")


def _read_review(row: dict[str, str]) -> EditCase | None:
    """The fragment is the span that the reviewer marked."""
    before, after = (_open("java", _wrap_in_class(row[side])) for side in ("before", "after"))
    marked = row["before_marked"].split("\n")
    first = next((at for at, line in enumerate(marked) if re.search(r"(?:^|\s)START ", line)), 0)
    last = next(
        (at for at, line in enumerate(marked) if at >= first and re.search(r" END(?: |$)", line)), first
    )
    if before.root is None or len(marked) > len(before.lines) - 2:
        return None
    return EditCase(find_fragment(before, first + 2, last + 2), row["comment"], after)


def _read_tested(row: dict[str, Any]) -> EditCase:
    if "reference" in row:
        code = _open(row["language"], row["source"], row["file"])
        truth = code.with_content(row["reference"].encode())
        return EditCase(find_fragment(code, row["line"]), row["message"], truth, row["test"])
    if "buggy_solution" in row:
        return _read_humaneval_fix(row)
    return _read_editeval(row)


def _read_editeval(row: dict[str, str]) -> EditCase:
    """It gives no place, so the fragment is all its input after the imports."""
    above, _, below = (row.get("context") or "").partition("{{Code}}")
    given = row["input"].rstrip()
    code, truth = (_open("python", f"{above}{each}\n{below}\n") for each in (given, row["output"]))
    lines, top = given.split("\n"), above.count("\n")
    first = next((at for at, line in enumerate(lines) if not re.match(r"import |from |\s*$", line)), 0)
    fragment = Fragment(code, top + first, top + len(lines) - 1)
    return EditCase(fragment, row["instruction"], truth, f"{row['test']}\ncheck()\n")


def _read_humaneval_fix(row: dict[str, str]) -> EditCase:
    language = row["task_id"].partition("/")[0].lower()
    name = "Solution.java" if language == "java" else ""
    before, after = (
        _open(language, row["declaration"] + row[side], name)
        for side in ("buggy_solution", "canonical_solution")
    )
    opening = {"java": "".join(re.findall(r"import .*\n", row["declaration"])), "javascript": _NODE_CHECK}
    message = f"fix {row['bug_type']}: {row['failure_symptoms']}"
    return _locate(before, after, message, opening.get(language, "") + row["test"])


def _locate(before: Code, after: Code, message: str, test: str = "") -> EditCase:
    """As in the paper, the editor is told the smallest subtree that covers the change."""
    change = find_change(before, after.content)
    fragment = change[0] if change else Fragment(before, 0, len(before.content.rstrip().splitlines()) - 1)
    return EditCase(fragment, message, after, test)


def _open(language: str, text: str, name: str = "") -> Code:
    return Code(
        Source(Path(name).name or f"case{LANGUAGES[language].extensions[0]}", language, text.encode())
    )


def _wrap_in_class(method: str) -> str:
    return f"class Case {{\n{method.rstrip()}\n}}\n"
