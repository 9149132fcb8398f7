"""Python's families and references.

A symbol is a name in a scope, so overloads, a property's setter, stubs and definitions under `if` are one.
"""

import re
from collections.abc import Iterator
from itertools import count

from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.renaming.python_oracle import Oracle
from radarcli.renaming.python_symbols import (
    SCOPES,
    Symbol,
    defines_member,
    find_class,
    find_scope,
    is_assigned,
    is_attribute,
    list_bases,
    name_class,
    name_file,
    name_symbol,
    names_a_module,
)
from radarcli.renaming.uses import Doubt, Family, Reference, weigh_targets
from radarcli.renaming.workspace import Workspace
from radarcli.syntax.records import Method
from radarcli.syntax.text import decode

_MOST_GUESSES = 20
"""Each searches the project for calls."""
_MARKERS = ("object", "ABC", "Generic", "Protocol")


class PythonResolver:
    def __init__(self, space: Workspace, method: Method) -> None:
        self._space, self._name = space, method.name
        self._oracle = Oracle(space)
        self._guesses = count()
        code, node = space.find_name(method)
        scope = find_scope(node)
        self._symbols = {name_symbol(code, node)}
        self._classes: list[tuple[Code, Node]] = []
        """Those that define or inherit the name."""
        self.family = Family([], bool(scope and scope.type == "class_definition"))
        if self.family.is_member:
            self._gather_family()
        self.family.methods = [
            each
            for each in space.namesakes(self._name)
            if name_symbol(*space.find_name(each)) in self._symbols
        ]
        if any("fixture" in decorator for decorator in method.decorators):
            self.family.imposed = "pytest finds a fixture by the names of parameters"

    def resolve(self, code: Code, node: Node) -> Reference:
        parent = node.parent
        assert parent
        if parent.type == "keyword_argument" and parent.children[0] == node:
            return Reference.other
        if parent.type == "global_statement":
            return self._weigh([(name_file(code),)])
        if parent.type in SCOPES[:2]:
            return self._weigh([name_symbol(code, node)])
        if defines_member(code, node):
            return self._weigh([name_symbol(code, node)])
        if not is_attribute(node):
            if names_a_module(node) or (self.family.is_member and not find_class(node)):
                return Reference.other
            found = self._oracle.go_to(code, node)
            return self._weigh(found) if found or not self.family.is_member else Reference.other
        # An assignment is its own definition, so it is read as a use.
        found = self._oracle.go_to(code, node, after=b".x" * is_assigned(node))
        if not found and parent.children[0].type == "identifier" and next(self._guesses) < _MOST_GUESSES:
            guessed = self._weigh(self._oracle.go_to(code, node, guess=True))
            return guessed if guessed is Reference.ours else Reference.unknown
        return self._weigh(found)

    def resolve_string(self, code: Code, node: Node) -> Reference:
        statement = next((each for each in climb(node) if each.type == "expression_statement"), None)
        exported = statement and code.text(statement).startswith(b"__all__") and not find_scope(node)
        if not exported or code.text(node) != self._name.encode():
            return Reference.unknown
        return self._weigh(self._oracle.go_to_global(code, self._name))

    def find_clash(self, new: str, renamed: list[tuple[Code, Node]]) -> str:
        space, old = self._space, self._name
        for code, owner in self._classes:
            for node in space.list_names(code, new):
                if find_class(node) == owner and defines_member(code, node):
                    return f"{space.show(code, node.start_byte)} already defines {new}"
            if inherited := [
                each for base in list_bases(owner) for each in self._oracle.inherit(code, base, new)
            ]:
                return f"{space.show(code, owner.start_byte)} already inherits {new} from {inherited[0][-1]}"
        if new.startswith("__") and not old.startswith("__"):
            return f"Python treats names like {new} specially"
        for code, node in renamed:
            if is_attribute(node) or self.family.is_member:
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
        if is_attribute(other) or (
            other.parent.type == "keyword_argument" and other.parent.children[0] == other
        ):
            return False
        scope = find_scope(other)
        visible = scope is None or scope in climb(ours)
        defined = (
            [name_symbol(code, other)] if other.parent.type in SCOPES else self._oracle.go_to(code, other)
        )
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
            elif name_class(code, node) in found and b"Protocol" in b" ".join(
                map(code.text, list_bases(node))
            ):
                reason = "a protocol that the class may follow has this name"
                self.family.doubts.append(Doubt(code, node.start_byte, reason, None))
            elif found == {name_class(code, node)}:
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
            if defines_member(code, node) and (scope := find_class(node))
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
                    if (heir := find_class(node)) and any(base in climb(node) for base in list_bases(heir))
                ]

    def _list_sources(self, code: Code, owner: Node) -> set[Symbol]:
        found = {each for base in list_bases(owner) for each in self._oracle.inherit(code, base, self._name)}
        names = self._space.list_names(code, self._name)
        if any(find_class(each) == owner and defines_member(code, each) for each in names):
            found.add(name_class(code, owner))
        return found

    def _doubt_bases(self, code: Code, owner: Node) -> None:
        private = self._name.startswith("__")
        for base in list_bases(owner) if name_class(code, owner) in self._symbols and not private else ():
            if decode(code.text(base)).rpartition(".")[2] not in _MARKERS and not self._oracle.inherit(
                code, base, "__init__"
            ):
                reason = f"the base class {decode(code.text(base))} is not installed, and may call this name"
                self.family.doubts.append(Doubt(code, base.start_byte, reason, None))

    def _doubt_descent(self, code: Code, owner: Node) -> None:
        for base in list_bases(owner):
            alike = decode(code.text(base)).rpartition(".")[2] in {each[-1] for each in self._symbols}
            if alike and not self._oracle.inherit(code, base, "__init__"):
                reason = "this class may override it, but its base cannot be found"
                self.family.doubts.append(Doubt(code, base.start_byte, reason, None))

    def _weigh(self, found: list[Symbol]) -> Reference:
        return weigh_targets([each in self._symbols for each in found])
