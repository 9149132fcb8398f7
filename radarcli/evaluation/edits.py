"""`radar eval edits` on a data set: how often the first candidate is right, and one of the first five."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from radarcli.editing.answering import propose_edits
from radarcli.editing.code import Code
from radarcli.editing.fragments import Fragment
from radarcli.editing.proposals import Proposal, make_patches
from radarcli.editing.ranking import is_sure
from radarcli.editing.requests import make_request
from radarcli.editing.sources import Neighbours
from radarcli.errors import FragmentTooLongError, RadarError
from radarcli.evaluation.edit_sets import EditCase, EditSet
from radarcli.evaluation.running import PROGRAMS, passes
from radarcli.models.protocols import Editor
from radarcli.progress import Progress


@dataclass(frozen=True)
class Inputs:
    title: str
    message: bool = True
    context: bool = True
    place: bool = True
    """Without it, the fragment is the whole method."""


_ALL = Inputs("all inputs")
_ABLATION = (
    Inputs("no message", message=False),
    Inputs("no context", context=False),
    Inputs("no place", place=False),
    Inputs("whole method only", message=False, place=False),
)


@dataclass(frozen=True)
class EditFigures:
    """In per cent of all cases. The first two count a candidate whether radar would offer it or not."""

    top_one: float
    top_five: float
    offered: float
    offered_right: float
    seconds: float
    """For a case, on average."""


@dataclass(frozen=True)
class EditTable:
    title: str
    cases: int
    measured: dict[str, EditFigures]
    published: dict[str, float]


def require_programs(edit_set: EditSet) -> None:
    for language in {case.truth.source.language for case in edit_set.cases if case.test} - {"python"}:
        if language not in PROGRAMS:
            raise RadarError(f"radar cannot run the {language} tests of {edit_set.title}; name another set")
        if not shutil.which(PROGRAMS[language]):
            raise RadarError(f"the tests of {edit_set.title} need {PROGRAMS[language]}; install it")


def measure_edits(edit_set: EditSet, editor: Editor, progress: Progress, *, ablation: bool) -> EditTable:
    cases, measured = edit_set.cases, {}
    judges = [make_judge(case) for case in cases]
    spoken, placed = (
        any(case.message for case in cases),
        any(_widen(each.fragment) != each.fragment for each in cases),
    )
    others = [each for each in _ABLATION if spoken or each.message]
    for inputs in (
        _ALL,
        *(each for each in others if ablation and (placed or (each.place and each.context))),
    ):
        outcomes, seconds = [], 0.0
        with progress.task(f"{edit_set.title}, {inputs.title}", len(cases)) as advance:
            for case, is_right in zip(cases, judges, strict=True):
                began = time.perf_counter()
                proposals, sure = _propose(case, inputs, editor)
                seconds += time.perf_counter() - began
                rank = next((at for at, each in enumerate(proposals) if is_right(each)), None)
                outcomes.append((rank == 0, rank is not None, sure, sure and rank == 0))
                advance(1)
        one, five, offered, right = (100 * sum(column) / len(cases) for column in zip(*outcomes, strict=True))
        measured[inputs.title] = EditFigures(one, five, offered, right, seconds / len(cases))
    return EditTable(edit_set.title, len(cases), measured, edit_set.published)


def make_judge(case: EditCase) -> Callable[[Proposal], bool]:
    @cache
    def is_right(content: bytes) -> bool:
        edited = case.truth.with_content(content)
        return passes(edited, case.test) if case.test else _list_tokens(edited) == _list_tokens(case.truth)

    return lambda proposal: is_right(make_patches([proposal])[0].after)


def _propose(case: EditCase, inputs: Inputs, editor: Editor) -> tuple[list[Proposal], bool]:
    """The first five, and whether radar would offer them."""
    fragment = case.fragment if inputs.place else _widen(case.fragment)
    request = make_request(fragment, case.message * inputs.message)
    try:
        request = request._replace(context=request.context * inputs.context)
        proposals = propose_edits(fragment, request, editor, Neighbours(fragment.code))
    except FragmentTooLongError:
        return [], False
    return proposals[:5], bool(proposals) and is_sure(proposals[0], request)


def _widen(fragment: Fragment) -> Fragment:
    if not (method := fragment.function):
        return fragment
    rows = (
        min(fragment.first, method.start_point.row),
        max(fragment.last, fragment.code.row(method.end_byte - 1)),
    )
    return Fragment(fragment.code, *rows)


def _list_tokens(code: Code) -> list[bytes]:
    """Without imports, which a set of lone methods lacks."""
    imports = set(code.imports.values())
    start = max((node.end_byte for node in imports), default=0)
    return [code.text(leaf) for leaf in code.list_leaves(start, len(code.content))]
