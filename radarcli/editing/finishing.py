"""Finishing a change: the places that still look like a hunk's "before" get the same edit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from tree_sitter import Node

from radarcli.editing import roles
from radarcli.editing.bindings import leaves_orphans
from radarcli.editing.code import Code
from radarcli.editing.deriving import derive_rules
from radarcli.editing.evidence import MOST_PLACES, Scope, convinces, describe_places, describe_rule
from radarcli.editing.hunks import Edit, find_edits
from radarcli.editing.imports import mend_imports, supply_names
from radarcli.editing.proposals import Proposal, goes_with, is_sound
from radarcli.editing.rules import Freedom, Rule
from radarcli.editing.search import Place, Search

_MOST_EDITS = 500
"""That serve as examples, which bounds the time that a sweeping change takes."""


class _Lead(NamedTuple):
    rule: Rule
    example: Edit
    places: list[Place]


class Finisher:
    def __init__(self, change: Sequence[tuple[Code, Code]], files: Mapping[str, Code], message: str) -> None:
        """`change` holds each changed file before and after; `files` is the project as it is now."""
        self._change, self._files, self._message = change, files, message.encode(errors="replace")
        self._search = Search(change, files)

    def propose(self) -> list[Proposal]:
        """In the order of their files and lines. No two overlap."""
        repeated = (_complete(lead, place) for lead in self._gather() for place in lead.places)
        taken: dict[str, list[Proposal]] = defaultdict(list)
        for proposal in filter(None, chain(repeated, mend_imports(self._change, self._files))):
            others = taken[proposal.code.source.path]
            if goes_with(proposal, others):
                others.append(proposal)
        return [each for path in sorted(taken) for each in sorted(taken[path], key=lambda each: each.splice)]

    def _gather(self) -> Iterator[_Lead]:
        """The rules with the most examples first, and of those the most exact."""
        edits = (
            edit for before, after in self._change if before.content for edit in find_edits(before, after)
        )
        examples: dict[Rule, dict[tuple[str, int], Edit]] = defaultdict(dict)
        freedoms: dict[Rule, Freedom] = {}
        for edit in islice(edits, _MOST_EDITS):
            for freedom, rule in derive_rules(edit):
                examples[rule].setdefault((edit.after.source.path, edit.nodes[0].start_point.row), edit)
                freedoms.setdefault(rule, freedom)
        for rule in sorted(examples, key=lambda rule: (-len(examples[rule]), -len(rule.tokens))):
            yield from self._follow(rule, [*examples[rule].values()], freedoms[rule])

    def _follow(self, rule: Rule, examples: list[Edit], freedom: Freedom) -> Iterator[_Lead]:
        """An edit may be meant for its examples' functions, for their files, or for the whole project."""
        hope = describe_rule(rule, examples, freedom, self._message)
        if not rule.tokens or not any(convinces(replace(hope, scope=scope)) for scope in Scope):
            return
        files = self._search.list_candidate_files(rule, examples[0].before.source.language)
        hope = replace(hope, files=len(files) or 1)
        homes = {edit.after.source.path for edit in examples}
        functions = {_locate(edit.before, edit.nodes[0]) for edit in examples} - {None}
        near = list(self._search.find(rule, (code for code in files if code.source.path in homes)))
        scopes = {
            Scope.function: [each for each in near if _locate(each.code, each.nodes[0]) in functions],
            Scope.file: near,
        }
        if len(near) <= MOST_PLACES and convinces(replace(hope, scope=Scope.project)):
            far = self._search.find(rule, (code for code in files if code.source.path not in homes))
            scopes[Scope.project] = [*near, *islice(far, MOST_PLACES + 1)]
        for scope, places in scopes.items():
            if 0 < len(places) <= MOST_PLACES and convinces(
                describe_places(replace(hope, scope=scope), examples, places)
            ):
                yield _Lead(rule, examples[0], places)


def _complete(lead: _Lead, place: Place) -> Proposal | None:
    example, code, splice = lead.example, place.code, place.rewrite.splice
    if not example.new.isascii() and _is_utf8(code) != _is_utf8(example.after):
        return None
    beside = [other for other in lead.places if other.code is code]
    imports = supply_names(lead.rule.names, example.after, code, place.nodes[0])
    if imports is None or leaves_orphans(code, splice, [other.rewrite.splice for other in beside]):
        return None
    if any(roles.find_import(other.nodes[0]) for other in beside):
        imports = []  # The rule itself mends this file's import.
    row = example.after.row(example.start) if example.new else example.nodes[0].start_point.row
    proposal = Proposal(code, splice, tuple(imports), (example.after.source.path, row + 1))
    return proposal if is_sound(proposal, place.rewrite.kept) else None


def _locate(code: Code, node: Node) -> tuple[str, bytes] | None:
    """A function by its file and name, which outlast an edit."""
    function = roles.find_function(node)
    name = function and (function.child_by_field_name("name") or function.child_by_field_name("declarator"))
    return (code.source.path, code.text(name)) if name else None


def _is_utf8(code: Code) -> bool:
    return code.content.decode(errors="ignore").encode() == code.content
