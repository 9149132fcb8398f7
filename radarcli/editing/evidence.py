"""Whether a rule's other matches were missed, or were left alone on purpose.

The points and limits were tuned on the histories of Werkzeug, gson and Gin with `radar eval edits`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import log2

from rapidfuzz.distance import Indel

from radarcli.editing import roles
from radarcli.editing.bindings import declares
from radarcli.editing.hunks import Edit
from radarcli.editing.rules import Freedom, Rule
from radarcli.editing.search import Place
from radarcli.editing.splices import adds_lines

MOST_PLACES = 12
_FEW_PLACES = 4
_SMALL_EDIT = 100
_TELLING = 5
_ENOUGH_POINTS = 4.0
_WORD = re.compile(rb"[A-Za-z_]\w*")


class Scope(Enum):
    function = auto()
    file = auto()
    project = auto()


class Kind(Enum):
    import_line = auto()
    """Added or removed; a file's own needs decide that."""
    removal = auto()
    addition = auto()
    """Of whole lines."""
    literal = auto()
    identifier = auto()
    structure = auto()


@dataclass(frozen=True, slots=True)
class Evidence:
    """The defaults are the best that a search could find."""

    kind: Kind
    examples: int
    """Lines on which the author made this edit."""
    detail: int
    """Letters in the tokens that a place must have."""
    size: int
    """Bytes that the edit removes and adds."""
    freedom: Freedom
    mentioned: bool
    """The message has a word that the edit adds or removes."""
    rewritten: bool
    stranded: bool
    """The edit renames a declaration, and the places only use the old name."""
    scope: Scope = Scope.file
    places: int = 1
    """Lines in that scope that still match."""
    likeness: float = 1
    """Of the least alike of those lines to an example's, from 0 to 1."""
    files: int = 1
    """Those in the project that have the rule's tokens."""
    declaring: bool = False
    """A place declares a name, or is part of a signature."""


def describe_rule(rule: Rule, examples: Sequence[Edit], freedom: Freedom, message: bytes) -> Evidence:
    edit = examples[0]
    kind, changed = _classify(edit), {*_WORD.findall(edit.old)} ^ {*_WORD.findall(edit.new)}
    return Evidence(
        kind,
        len(examples),
        sum(min(20, len(re.findall(rb"\w", text))) for text, _ in rule.tokens),
        len(edit.old) + len(edit.new),
        freedom,
        mentioned=any(len(word) > 3 for word in changed.intersection(_WORD.findall(message))),
        rewritten=all(each.rewritten for each in examples),
        stranded=kind is Kind.identifier and any(declares(each.nodes[0]) for each in examples),
    )


def describe_places(evidence: Evidence, examples: Sequence[Edit], places: Sequence[Place]) -> Evidence:
    rows = {(each.code, each.code.row(each.rewrite.splice.start)) for each in places}
    known = {edit.before.lines[edit.nodes[0].start_point.row].strip() for edit in examples}
    likeness = min(
        max(Indel.normalized_similarity(code.lines[row].strip(), line) for line in known)
        for code, row in rows
    )
    declared = any(map(_declares, places))
    declaring = declared or any(roles.is_in_header(each.nodes[0]) for each in places)
    stranded = evidence.stranded and not declared
    return replace(evidence, places=len(rows), likeness=likeness, declaring=declaring, stranded=stranded)


def _declares(place: Place) -> bool:
    first = place.code.list_leaves(*place.rewrite.splice[:2])[0]
    return roles.is_name(first) and declares(first) and not roles.find_import(first)


def convinces(evidence: Evidence) -> bool:
    if evidence.kind is Kind.import_line or (evidence.detail < 3 and evidence.examples == 1):
        return False
    if evidence.scope is Scope.project and (evidence.stranded or _is_nearly_done(evidence)):
        return True
    return _count_points(evidence) > _ENOUGH_POINTS


def _is_nearly_done(evidence: Evidence) -> bool:
    """Few such places are left anywhere, and the author has repeated the edit or has named it."""
    if evidence.places > _FEW_PLACES or evidence.detail < 4 or evidence.rewritten or evidence.declaring:
        return False
    meant = evidence.mentioned and evidence.size < _SMALL_EDIT and evidence.detail >= _TELLING
    if evidence.kind is Kind.addition:
        return (evidence.examples > 1 and evidence.places < evidence.examples) or meant
    return evidence.kind is Kind.structure and (meant or evidence.examples > 1)


def _count_points(evidence: Evidence) -> float:
    return (
        0.6 * log2(min(evidence.examples, 8))
        + 0.3 * log2(min(evidence.detail, 30) + 2)
        + 3 * (evidence.likeness + evidence.stranded)
        + 1.5 * (evidence.mentioned - (evidence.freedom > Freedom.exact))
        + {Scope.function: 0, Scope.file: 1, Scope.project: -1}[evidence.scope]
        - log2(evidence.places)
        - 0.4 * log2(evidence.files * (evidence.size + 4) / 16)
        - evidence.declaring
        - {Kind.removal: 1.5, Kind.addition: 2.5}.get(evidence.kind, 0)
    )


def _classify(edit: Edit) -> Kind:
    old, new = edit.old, edit.new
    if not new or adds_lines(old, new):
        return (
            Kind.import_line if roles.find_import(edit.nodes[0]) else Kind.addition if new else Kind.removal
        )
    if len(edit.nodes) == 1 and roles.is_literal(edit.nodes[0]):
        return Kind.literal
    return Kind.identifier if _WORD.fullmatch(old) and _WORD.fullmatch(new) else Kind.structure
