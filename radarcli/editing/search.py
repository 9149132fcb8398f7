"""The places in a project that a rule would edit, and that the change has not been to."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tree_sitter import Node

from radarcli.editing.code import Code
from radarcli.editing.hunks import find_hunks
from radarcli.editing.rewriting import Rewrite, find_matches, rewrite
from radarcli.editing.rules import Route, Rule
from radarcli.editing.splices import Splice, adds_lines
from radarcli.syntax.languages import family_of

_NEARBY = 200
"""In bytes."""


class Place(NamedTuple):
    code: Code
    nodes: list[Node]
    rewrite: Rewrite


class Search:
    def __init__(self, change: Sequence[tuple[Code, Code]], files: Mapping[str, Code]) -> None:
        self._files = files
        self._originals = {after.source.path: before for before, after in change}
        self._touched = cache(self._find_touched)
        self._holders = cache(self._find_holders)

    def list_candidate_files(self, rule: Rule, language: str) -> list[Code]:
        """Those that have all of the rule's tokens, so that no other needs parsing."""
        tokens = {text for text, _ in rule.tokens}
        holders = self._holders(_choose_token(rule)[0], family_of(language))
        return [code for code in holders if all(text in code.content for text in tokens)]

    def find(self, rule: Rule, files: Iterable[Code]) -> Iterator[Place]:
        token, path = _choose_token(rule)
        for code in files:
            for nodes in find_matches(rule, code, token, path):
                if (change := rewrite(rule, code, nodes)) and self._is_pending(code, change.splice):
                    yield Place(code, nodes, change)

    def _find_holders(self, token: bytes, family: str) -> list[Code]:
        kin = (code for code in self._files.values() if family_of(code.source.language) == family)
        return [code for code in kin if token in code.content]

    def _find_touched(self, code: Code) -> set[int]:
        if not (original := self._originals.get(code.source.path)):
            return set()
        return {row for _, rows in find_hunks(original, code) for row in rows}

    def _is_pending(self, code: Code, splice: Splice) -> bool:
        """Not where the author has just been, nor where the lines to add are there already."""
        start, end, text = splice
        old = code.content[start:end]
        if code.row(start) in self._touched(code) or text.split() == old.split():
            return False
        if not adds_lines(old, text):
            return True
        reach = len(text) + _NEARBY
        around = b"".join(code.content[max(0, start - reach) : end + reach].split())
        return b"".join(text.replace(old, b"", 1).split()) not in around


def _choose_token(rule: Rule) -> tuple[bytes, Route]:
    """The one likely to be rarest."""
    return max(rule.tokens, key=lambda each: (bool(re.search(rb"\w", each[0])), len(each[0])))
