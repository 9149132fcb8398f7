"""Python's references, by jedi.

A symbol is a name in a scope, so overloads, a property's setter, stubs and definitions under `if` are one.
jedi reads the project and its environment, and runs none of their code.
"""

import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import jedi
from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.folders import cache_dir
from radarcli.renaming.uses import Doubt, Family, Reference, weigh_targets
from radarcli.renaming.workspace import Workspace
from radarcli.suggest.installed import SITE_PACKAGES
from radarcli.syntax.records import Method
from radarcli.syntax.text import decode

Symbol = tuple[str, ...]
"""A file and the scopes in it, outermost first. Outside the project, "" and a dotted name."""
_SCOPES = ("function_definition", "class_definition", "lambda")
_MOST_GUESSES = 20
"""Each searches the project for calls."""
_VARIANT = "_radar_variant"
_MARKERS = ("object", "ABC", "Generic", "Protocol")


class PythonResolver:
    def __init__(self, space: Workspace, method: Method) -> None:
        self._space, self._name = space, method.name
        jedi.settings.cache_directory = str(cache_dir() / "jedi")
        self._project = jedi.Project(
            space.root, sys_path=_list_search_paths(space), load_unsafe_extensions=False
        )
        self._environment, self._script = jedi.InterpreterEnvironment(), cache(self._open_script)
        self._guesses = count()
        code, node = space.find_name(method)
        scope = _find_scope(node)
        self._symbols = {_name_symbol(code, node)}
        self._classes: list[tuple[Code, Node]] = []
        """Those that define or inherit the name."""
        self.family = Family([], bool(scope and scope.type == "class_definition"))
        if self.family.is_member:
            self._gather_family()
        self.family.methods = [
            each
            for each in space.namesakes(self._name)
            if _name_symbol(*space.find_name(each)) in self._symbols
        ]
        if any("fixture" in decorator for decorator in method.decorators):
            self.family.imposed = "pytest finds a fixture by the names of parameters"

    def resolve(self, code: Code, node: Node) -> Reference:
        parent = node.parent
        assert parent
        if parent.type == "keyword_argument" and parent.children[0] == node:
            return Reference.other
        if parent.type == "global_statement":
            return self._weigh([(_name_file(code),)])
        if parent.type in _SCOPES[:2]:
            return self._weigh([_name_symbol(code, node)])
        if _defines_member(code, node):
            return self._weigh([_name_symbol(code, node)])
        if not _is_attribute(node):
            if _names_a_module(node) or (self.family.is_member and not _find_class(node)):
                return Reference.other
            found = self._go_to(code, node)
            return self._weigh(found) if found or not self.family.is_member else Reference.other
        # An assignment is its own definition, so it is read as a use.
        found = self._go_to(code, node, after=b".x" * _is_assigned(node))
        if not found and parent.children[0].type == "identifier" and next(self._guesses) < _MOST_GUESSES:
            guessed = self._weigh(self._go_to(code, node, guess=True))
            return guessed if guessed is Reference.ours else Reference.unknown
        return self._weigh(found)

    def resolve_string(self, code: Code, node: Node) -> Reference:
        statement = next((each for each in climb(node) if each.type == "expression_statement"), None)
        exported = statement and code.text(statement).startswith(b"__all__") and not _find_scope(node)
        if not exported or code.text(node) != self._name.encode():
            return Reference.unknown
        return self._weigh(self._ask(code, code.content + b"\n" + code.text(node), len(code.content) + 1))

    def find_clash(self, new: str, renamed: list[tuple[Code, Node]]) -> str:
        space, old = self._space, self._name
        for code, owner in self._classes:
            for node in space.list_names(code, new):
                if _find_class(node) == owner and _defines_member(code, node):
                    return f"{space.show(code, node.start_byte)} already defines {new}"
            if inherited := [each for base in _list_bases(owner) for each in self._inherit(code, base, new)]:
                return f"{space.show(code, owner.start_byte)} already inherits {new} from {inherited[0][-1]}"
        if new.startswith("__") and not old.startswith("__"):
            return f"Python treats names like {new} specially"
        for code, node in renamed:
            if _is_attribute(node) or self.family.is_member:
                continue
            if new[0] == "_" != old[0] and re.search(rb"import\s+\*", code.content):
                return (
                    f"{space.show(code, node.start_byte)} may get the name from `import *`, which skips {new}"
                )
            for other in space.list_names(code, new):
                if self._meets(code, node, other):
                    return f"{space.show(code, other.start_byte)} already uses the name {new}"
        return ""

    def _meets(self, code: Code, ours: Node, other: Node) -> bool:
        """A name that nothing defines is a caller that has been waiting for the right spelling."""
        assert other.parent
        if _is_attribute(other) or (
            other.parent.type == "keyword_argument" and other.parent.children[0] == other
        ):
            return False
        scope = _find_scope(other)
        visible = scope is None or scope in climb(ours)
        defined = [_name_symbol(code, other)] if other.parent.type in _SCOPES else self._go_to(code, other)
        imported = any("import" in each.type for each in climb(other))
        return (visible and imported) or any(visible or len(each) == 1 or not each[0] for each in defined)

    def _gather_family(self) -> None:
        """Two definitions are of one family if some class has both among itself and its ancestors."""
        links = [(code, node, self._list_sources(code, node)) for code, node in self._list_candidates()]
        size = 0
        while size != (size := len(self._symbols)):
            self._symbols.update(*(found for _, _, found in links if found & self._symbols))
        for code, node, found in links:
            if found & self._symbols:
                self._classes.append((code, node))
                self._doubt_bases(code, node)
            elif _name_class(code, node) in found and b"Protocol" in b" ".join(
                map(code.text, _list_bases(node))
            ):
                reason = "a protocol that the class may follow has this name"
                self.family.doubts.append(Doubt(code, node.start_byte, reason, None))
            elif found == {_name_class(code, node)}:
                self._doubt_descent(code, node)
        if outside := sorted(each[-1] for each in self._symbols if not each[0]):
            self.family.imposed = f"it overrides {outside[0]}, which is outside the project"

    def _list_candidates(self) -> Iterator[tuple[Code, Node]]:
        """The classes that define the name, and all that may descend from those."""
        space, seen = self._space, set[tuple[Code, Node]]()
        waiting = [
            (code, scope)
            for code in space.holders(self._name)
            for node in space.list_names(code, self._name)
            if _defines_member(code, node) and (scope := _find_class(node))
        ]
        while waiting:
            if (entry := waiting.pop()) not in seen:
                seen.add(entry)
                yield entry
                name = decode(entry[0].text(entry[1].child_by_field_name("name") or entry[1]))
                waiting += [
                    (code, heir)
                    for code in space.holders(name)
                    for node in space.list_names(code, name)
                    if (heir := _find_class(node)) and any(base in climb(node) for base in _list_bases(heir))
                ]

    def _list_sources(self, code: Code, owner: Node) -> set[Symbol]:
        found = {each for base in _list_bases(owner) for each in self._inherit(code, base, self._name)}
        names = self._space.list_names(code, self._name)
        if any(_find_class(each) == owner and _defines_member(code, each) for each in names):
            found.add(_name_class(code, owner))
        return found

    def _doubt_bases(self, code: Code, owner: Node) -> None:
        private = self._name.startswith("__")
        for base in _list_bases(owner) if _name_class(code, owner) in self._symbols and not private else ():
            if decode(code.text(base)).rpartition(".")[2] not in _MARKERS and not self._inherit(
                code, base, "__init__"
            ):
                reason = f"the base class {decode(code.text(base))} is not installed, and may call this name"
                self.family.doubts.append(Doubt(code, base.start_byte, reason, None))

    def _doubt_descent(self, code: Code, owner: Node) -> None:
        for base in _list_bases(owner):
            alike = decode(code.text(base)).rpartition(".")[2] in {each[-1] for each in self._symbols}
            if alike and not self._inherit(code, base, "__init__"):
                reason = "this class may override it, but its base cannot be found"
                self.family.doubts.append(Doubt(code, base.start_byte, reason, None))

    def _inherit(self, code: Code, base: Node, name: str) -> list[Symbol]:
        """What a base has by that name, as a class and as an instance."""
        above, below = code.content[: base.end_byte], code.content[base.end_byte :]
        ways = (above + b".", above + b"().")
        return [each for way in ways for each in self._ask(code, way + name.encode() + below, len(way))]

    def _go_to(self, code: Code, node: Node, after: bytes = b"", *, guess: bool = False) -> list[Symbol]:
        content = code.content[: node.end_byte] + after + code.content[node.end_byte :]
        return self._ask(code, content, node.start_byte, guess)

    def _ask(self, code: Code, content: bytes, offset: int, guess: bool = False) -> list[Symbol]:
        """With `guess`, a parameter has the types of those of its arguments that jedi finds."""
        jedi.settings.dynamic_params = guess
        above, _, before = decode(content[:offset]).rpartition("\n")
        line = above.count("\n") + 1 + (b"\n" in content[:offset])
        try:
            script = (
                self._script(code, guess) if content == code.content else self._open_variant(code, content)
            )
            found = script.goto(line, len(before), follow_imports=True)
        except Exception:  # jedi fails on some valid code, which then counts as unresolved.
            return []
        return [self._identify(each, code) for each in found]

    def _open_script(self, code: Code, _guess: bool) -> Any:
        return self._open(code.content, self._space.root / code.source.path)

    def _open_variant(self, code: Code, content: bytes) -> Any:
        """Under another name, since jedi would give it to whatever imports the file."""
        return self._open(content, (self._space.root / code.source.path).with_stem(_VARIANT))

    def _open(self, content: bytes, path: Path) -> Any:
        return jedi.Script(decode(content), path=path, project=self._project, environment=self._environment)

    def _identify(self, found: Any, asked: Code) -> Symbol:
        path = found.module_path and Path(os.path.relpath(found.module_path, self._space.root)).as_posix()
        code = asked if path and Path(path).stem == _VARIANT else self._space.files.get(path)
        if code and found.type != "module" and found.line:
            nodes = [
                each
                for each in self._space.list_names(code, found.name)
                if each.start_point.row + 1 == found.line
            ]
            if node := min(nodes, key=lambda each: abs(each.start_point.column - found.column), default=None):
                return _name_symbol(code, node)
        return "", found.full_name or found.name

    def _weigh(self, found: list[Symbol]) -> Reference:
        return weigh_targets([each in self._symbols for each in found])


def _list_search_paths(space: Workspace) -> list[str]:
    """The project's own come first, since a copy of it may be installed."""
    packages = {Path(path).parent for path in space.files if Path(path).stem == "__init__"}
    tops = sorted({each.parent for each in packages if each.parent not in packages} | {Path("src")})
    homes: list[Path | str] = [
        space.root / ".venv",
        space.root / "venv",
        *filter(None, map(os.getenv, ("VIRTUAL_ENV", "CONDA_PREFIX"))),
    ]
    installed = [each for home in homes for below in SITE_PACKAGES for each in Path(home).glob(below)]
    standard = [each for each in sys.path if each.startswith(sysconfig.get_path("stdlib"))]
    own = [space.root, *(space.root / each for each in tops)]
    return [*map(str, (*own, *standard, *(installed or [Path(sysconfig.get_path("purelib"))])))]


def _find_scope(node: Node) -> Node | None:
    """Where a name is bound. That of a definition lies outside it."""
    own = node.parent if node.parent and node.parent.child_by_field_name("name") == node else None
    return next((each for each in climb(node.parent) if each.type in _SCOPES and each != own), None)


def _find_class(node: Node) -> Node | None:
    return next((each for each in climb(node) if each.type == "class_definition"), None)


def _name_file(code: Code) -> str:
    return code.source.path.removesuffix("i")


def _name_symbol(code: Code, node: Node) -> Symbol:
    scope = _find_class(node) if _is_attribute(node) else _find_scope(node)
    return _name_class(code, scope) if scope else (_name_file(code),)


def _name_class(code: Code, scope: Node) -> Symbol:
    names = (each.child_by_field_name("name") or each for each in climb(scope) if each.type in _SCOPES)
    return _name_file(code), *reversed([decode(code.text(each)) for each in names])


def _list_bases(owner: Node) -> list[Node]:
    listed = owner.child_by_field_name("superclasses")
    bases = (each for each in (listed.named_children if listed else ()) if not each.is_extra)
    return [
        each.children[0] if each.type == "subscript" else each
        for each in bases
        if each.type != "keyword_argument"
    ]


def _is_attribute(node: Node) -> bool:
    return bool(node.parent and node.parent.child_by_field_name("attribute") == node)


def _names_a_module(node: Node) -> bool:
    around = [*climb(node)]
    return any(
        each.type == "import_statement" or each.child_by_field_name("module_name") in around
        for each in around
    )


def _is_assigned(node: Node) -> bool:
    target = node.parent if _is_attribute(node) else node
    parent = target and target.parent
    return bool(parent and (parent.child_by_field_name("left") == target or "pattern" in parent.type))


def _defines_member(code: Code, node: Node) -> bool:
    assert node.parent
    if _is_attribute(node):
        return _is_assigned(node) and code.text(node.parent.children[0]) in (b"self", b"cls")
    scope = _find_scope(node)
    binds = node.parent.type in _SCOPES[:2] or (_is_assigned(node) and "assignment" in node.parent.type)
    return binds and bool(scope and scope.type == "class_definition")
