"""A rename as splices, with the places that the user must decide about."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tree_sitter import Node

from radarcli.config import Settings
from radarcli.editing.code import Code, climb, is_comment
from radarcli.editing.splices import Patch, Splice, splice
from radarcli.errors import RadarError, RefusedRenameError
from radarcli.progress import Progress
from radarcli.renaming.modules import is_exported_object
from radarcli.renaming.names import describe_reach, require_free_choice, require_valid
from radarcli.renaming.uses import Doubt, Reference, Resolver
from radarcli.renaming.workspace import Workspace, find_word, is_name
from radarcli.scan.places import Place, find_method
from radarcli.scan.reading import open_file
from radarcli.syntax.identifiers import split_pieces, split_words
from radarcli.syntax.records import Method, ParsedFile

_PROSE = re.compile(
    r"^docs?/.*\.html$|src/(?:site|changes)/|\.(?:md|mdx|rst|txt|adoc|org|pot?|lock|patch|diff)$|(?:^|/)(?:[A-Z]{4,}|radar-baseline\.json)$"
)
_REFLECTION = (
    rb"(?:getattr|hasattr|setattr|[sS]end|getMethod|getDeclaredMethod|GetMethod|MethodByName|this\[)"
)
_COMPILED = ("java", "csharp", "go", "rust", "c", "cpp")
_REFLECTS = re.compile(
    rb"[rR]eflect|[gG]et(?:Declared)?Method|MethodHandle|MethodSource|MemberData|dlsym|serde"
)
_PATH_MARKS = b"\"'`.:#"


@dataclass
class Plan:
    root: Path
    old: str
    new: str
    definitions: list[Method]
    splices: dict[Code, list[Splice]] = field(default_factory=lambda: defaultdict(list))
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def make_patches(self, accepted: Iterable[Doubt] = ()) -> list[Patch]:
        splices = defaultdict(list, {code: [*own] for code, own in self.splices.items()})
        for doubt in accepted:
            splices[doubt.code] += [doubt.splice] if doubt.splice else []
        return [
            Patch(code.source.path, code.source.content, splice(code.source.content, own))
            for code, own in sorted(splices.items(), key=lambda each: each[0].source.path)
            if own
        ]


def plan_rename(place: Place, new: str, progress: Progress, old: str | None = None) -> Plan:
    """`old` tells apart the methods of one line."""
    _, source = open_file(place.path, Settings())
    space = Workspace(place.path.resolve(), source.language, progress)
    if not (code := space.files[source.path]).root:
        raise RadarError(f"cannot rename in {place.path}: it is generated, minified or too large")
    methods = tuple(space.list_methods([code]))
    exact = (each for each in methods if (each.line, each.name) == (place.line, old))
    method = next(exact, None) or find_method(
        place, ParsedFile(source.path, source.language, methods, ()), source
    )
    require_valid(new, method)
    require_free_choice([method])
    return _Planner(space, method, new).plan()


class _Planner:
    def __init__(self, space: Workspace, method: Method, new: str) -> None:
        self._space, self._old, self._new = space, method.name, new
        if space.language == "python":
            from radarcli.renaming.python import PythonResolver

            self._resolver: Resolver = PythonResolver(space, method)
        else:
            from radarcli.renaming.trees import TreeResolver

            self._resolver = TreeResolver(space, method)
        family = self._resolver.family
        self._plan = Plan(
            space.root, method.name, new, family.methods, doubts=[*dict.fromkeys(family.doubts)]
        )
        self._is_compound = len(split_words(method.name)) > 1
        self._renamed: list[tuple[Code, Node]] = []
        self._comments: list[tuple[Code, Splice]] = []
        self._has_namesakes = False
        self._reflects = cache(_REFLECTS.search)

    def plan(self) -> Plan:
        plan, family, holders = self._plan, self._resolver.family, self._space.holders(self._old)
        require_free_choice(family.methods, family.imposed)
        with self._space.progress.task("Finding uses", len(holders)) as advance:
            for code in holders:
                self._read_source(code)
                advance(1)
        if clash := self._resolver.find_clash(self._new, self._renamed):
            raise RefusedRenameError(f"{clash}; choose another name")
        # In a comment only a name that can mean nothing else is taken for the method.
        for code, change in self._comments if self._is_compound and not self._has_namesakes else ():
            plan.splices[code].append(change)
        self._search_other_files()
        self._find_built_names()
        plan.doubts.sort(key=lambda each: (each.code.source.path, each.offset))
        plan.notes[:0] = describe_reach(family.methods, self._space)
        for base in family.unseen[:1]:
            plan.notes.append(f"Make sure that {base}, which is outside the project, has no {self._new}.")
        return plan

    def _read_source(self, code: Code) -> None:
        for start, end in find_word(code, self._old):
            change = Splice(start, end, self._new.encode())
            if not (node := code.root and code.root.descendant_for_byte_range(start, end)):
                self._doubt(code, change, "in a file that is generated or cannot be parsed")
            elif _is_documentation(code, node):
                if code.lines[code.row(start)].lstrip().startswith((b">>>", b"... ")):
                    self._doubt(code, change, "in an example that may be run")
                else:
                    self._comments.append((code, change))
            elif is_name(node):
                if node.byte_range == (start, end):
                    self._read_name(code, node, change)
            elif node.type not in ("hash_key_symbol", "jsx_text", "setter"):
                self._read_string(code, node, change)

    def _read_name(self, code: Code, node: Node, change: Splice) -> None:
        broken = any(each.is_error for each in climb(node))
        reference = Reference.unknown if broken else self._resolver.resolve(code, node)
        # A shorthand property is both a key and a variable, and only one of them is renamed.
        if node.type == "shorthand_property_identifier" and node.parent:
            if reference is Reference.unknown:
                change = change._replace(text=f"{self._new}: {self._old}".encode())
            elif not is_exported_object(code, node.parent):
                change = change._replace(text=f"{self._old}: {self._new}".encode())
        elif node.type == "shorthand_property_identifier_pattern" and reference is Reference.unknown:
            change = change._replace(text=f"{self._new}: {self._old}".encode())
        if reference is Reference.ours:
            self._plan.splices[code].append(change)
            self._renamed.append((code, node))
        elif reference is Reference.unknown:
            self._doubt(
                code, change, "in code with a syntax error" if broken else "cannot tell what it refers to"
            )
        else:
            self._has_namesakes = True

    def _read_string(self, code: Code, node: Node, change: Splice) -> None:
        reference = self._resolver.resolve_string(code, node)
        if reference is Reference.ours:
            self._plan.splices[code].append(change)
        elif reference is Reference.unknown and (self._may_name_it(code, change) or "preproc" in node.type):
            self._doubt(code, change, "in a macro" if "preproc" in node.type else "in a string")

    def _search_other_files(self) -> None:
        prose, wide = [], self._old.encode("utf-16-le")[:-1]
        for code in self._space.files.values():
            if b"\0" in code.content and wide in code.content:
                self._plan.doubts.append(Doubt(code, 0, "in a UTF-16 file, which radar cannot edit", None))
        for code in self._space.others:
            changes = [Splice(*span, self._new.encode()) for span in find_word(code, self._old)]
            for change in (each for each in changes if self._may_name_it(code, each)):
                if _PROSE.search(code.source.path):
                    prose.append(self._space.show(code, change.start))
                else:
                    self._doubt(code, change, "in a file of another kind")
        if prose:
            more = f" and {len(prose) - 3} more" * (len(prose) > 3)
            self._plan.notes.append(f"Documents keep the old name: {', '.join(prose[:3])}{more}.")

    def _find_built_names(self) -> None:
        """As in `getattr(self, "visit_" + kind)`."""
        pieces = split_pieces(self._old)
        starts = [re.escape("".join(pieces[:end]).encode()) for end in range(3, len(pieces) - 1, 2)]
        if starts and self._resolver.family.is_member:
            built = re.compile(
                rb"%s[^\n]*[\"'`](?:%s)(?:[\"'] *[+.]|[$#]?\{|%%)" % (_REFLECTION, b"|".join(starts))
            )
            openings = [f"{quote}{pieces[0]}{pieces[1]}".encode() for quote in "\"'`"]
            for code in self._space.files.values():
                if any(each in code.content for each in openings):
                    reason = "may build this name from its first words"
                    self._plan.doubts += [
                        Doubt(code, each.start(), reason, None) for each in built.finditer(code.content)
                    ]

    def _may_name_it(self, code: Code, change: Splice) -> bool:
        """A plain word names no method in a sentence, nor in a compiled file that does not use reflection."""
        if not self._is_compound and code.source.language in _COMPILED and not self._reflects(code.content):
            return False
        before, after = (
            code.content[max(0, change.start - 1) : change.start],
            code.content[change.end : change.end + 1],
        )
        ends = after in b"\"'`(\n" or not code.source.language or before == b":"
        return (
            self._is_compound or after == b"(" or (before in _PATH_MARKS and ends) or before + after == b'".'
        )

    def _doubt(self, code: Code, change: Splice, reason: str) -> None:
        self._plan.doubts.append(Doubt(code, change.start, reason, change))


def _is_documentation(code: Code, node: Node) -> bool:
    """A comment, or a Python string that is a statement by itself."""
    around = [*climb(node)]
    docstring = [each.type for each in around[:3]] == ["string_content", "string", "expression_statement"]
    return any(map(is_comment, around)) or (docstring and code.source.language == "python")
