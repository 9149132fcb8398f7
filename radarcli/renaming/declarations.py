"""The types and functions that files declare, and who inherits from whom. For all languages but Python."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.renaming.namespaces import choose_type, find_namespace
from radarcli.renaming.variables import find_declaration, find_scope, is_variable
from radarcli.renaming.workspace import Workspace, find_word
from radarcli.syntax import grammars
from radarcli.syntax.limits import Deadline
from radarcli.syntax.records import Method
from radarcli.syntax.scopes import Scope, outline
from radarcli.syntax.text import bare_type, decode

_RUST_TYPES = ("struct_item", "enum_item", "union_item")
_OPEN_TYPES = ("csharp", "c", "ruby")
"""Languages in which declarations of one name in one namespace are one type."""
_CLOSED_BLOCKS = ("java", "csharp", "php")
_KEYWORD = (
    rb"(?:class|interface|enum|record|struct|union|trait|module)\s"
    rb"(?:(?! extends | implements )[^;{=\n])*\s?%s\b"
)
_DECLARES = {
    "go": rb"%s[\s\[]",
    "rust": rb"(?:struct|enum|union|trait|impl)\b[^;{]*%s\b",
    "javascript": rb"(?:class|interface|type|const|let|var|,)\s+%s\b",
}
"""A file is parsed in search of a type only if it has these words."""


@dataclass(eq=False)
class Type:
    name: str
    code: Code
    node: Node
    parts: list[tuple[Code, Node, list[Node]]] = field(default_factory=list)
    """Each block that declares it, with the bases that the block names."""


@dataclass(frozen=True, eq=False)
class Definition:
    method: Method
    code: Code
    name: Node
    node: Node
    owner: Type | None


class Declarations:
    def __init__(self, space: Workspace) -> None:
        self.space = space
        self._scopes = cache(self._find_scopes)
        self.named = cache(self._find_named)
        self.definitions = cache(self._find_definitions)
        self.parents = cache(self._find_parents)
        self._declared, self._defined = cache(self._declare), cache(self._define)

    def find_types(self, written: str, code: Code, place: Node) -> list[Type]:
        """What a type's name may mean there; nothing for one from outside the project."""
        return choose_type(self.named(bare_type(written)), written, code, place)

    def list_enclosing(self, code: Code, node: Node) -> Iterator[Type]:
        """The innermost first. A method that is defined outside its class is enclosed by it too."""
        for each in climb(node.parent):
            if (scope := self._scopes(code).get(each.id)) and (owner := self._find_owner(code, scope)):
                yield owner

    def list_ancestors(self, owner: Type) -> list[Type]:
        """Itself first, then by distance."""
        found = [owner]
        for each in found:
            found += [parent for parent in self.parents(each)[0] if parent not in found]
        return found

    def list_descendants(self, owner: Type) -> list[Type]:
        found = [owner]
        for each in found:
            for code in self.space.holders(each.name) if each.name else ():
                classes = (scope for scope in self._scopes(code).values() if scope.kind == "class")
                for scope in classes:
                    bases = {bare_type(decode(code.text(base))) for base in _list_bases(scope)}
                    heir = self._find_owner(code, scope) if each.name in bases else None
                    if heir and heir not in found and each in self.parents(heir)[0]:
                        found.append(heir)
        return found

    def look_up(self, owner: Type, name: str) -> list[Definition]:
        """The nearest definitions that it has or inherits."""
        own = (
            [each for each in self.definitions(name, self._list_homes(one)) if each.owner is one]
            for one in self.list_ancestors(owner)
        )
        return next(filter(None, own), [])

    def list_fields(self, owner: Type, name: str) -> list[tuple[Code, Node]]:
        """The nearest declarations of one that it has or inherits."""
        own = (
            [
                (code, node)
                for code, block, _ in each.parts
                for node in self.space.list_names(code, name)
                if find_declaration(node) and is_variable(node) and _holds(block, find_scope(node))
            ]
            for each in self.list_ancestors(owner)
        )
        return next(filter(None, own), [])

    def _list_homes(self, owner: Type) -> tuple[Code, ...] | None:
        """The files that can define its methods, in languages where not every file can."""
        if self.space.language not in _CLOSED_BLOCKS:
            return None
        return tuple(dict.fromkeys([owner.code, *(code for code, _, _ in owner.parts)]))

    def _find_scopes(self, code: Code) -> dict[int, Scope]:
        if not code.root:
            return {}
        scopes = outline(grammars.match(code.grammar, code.root, Deadline())).scopes
        if code.source.language == "rust":
            found = (each for each in code.walk(0, len(code.content)) if each.type in _RUST_TYPES)
            scopes += [Scope("class", each, {"name": each.children_by_field_name("name")}) for each in found]
        return {scope.node.id: scope for scope in scopes}

    def _find_named(self, name: str) -> list[Type]:
        found: dict[object, Type] = {}
        declares = re.compile(_DECLARES.get(self.space.language, _KEYWORD) % re.escape(name.encode()))
        blocks = [
            (code, scope)
            for code in (self.space.holders(name) if name else ())
            if any(declares.search(code.content, *each) for each in _list_phrases(code, name))
            for scope in self._scopes(code).values()
            if scope.kind == "class" and _name(code, scope) == name
        ]
        for code, scope in sorted(blocks, key=lambda each: each[1].node.type == "impl_item"):
            key: object = code, scope.node.id
            if self.space.language in _OPEN_TYPES:
                key = find_namespace(code, scope.node)
            owners = (
                choose_type([*found.values()], name, code, scope.node)
                if scope.node.type == "impl_item"
                else []
            )
            for owner in owners or [found.setdefault(key, Type(name, code, scope.node))]:
                owner.parts.append((code, scope.node, _list_bases(scope)))
        return [*found.values()]

    def _declare(self, code: Code, scope: Scope | str) -> Type:
        """A class without a name, or one that has methods and no declaration, as with prototypes."""
        if isinstance(scope, str):
            assert code.root
            return Type(scope, code, code.root)
        return Type("", code, scope.node, [(code, scope.node, _list_bases(scope))])

    def _find_owner(self, code: Code, scope: Scope) -> Type | None:
        """The type that a class's scope declares, or that a function's names as its receiver."""
        if scope.kind == "class":
            named = self.named(_name(code, scope))
            own = (each for each in named if any(part[:2] == (code, scope.node) for part in each.parts))
            return next(own, None) or self._declared(code, scope)
        if receiver := _find_receiver(code, scope):
            found = self.find_types(receiver, code, scope.node)
            return (
                found[0] if found else self._declared(code, receiver) if self.space.language != "c" else None
            )
        return None

    def _find_definitions(self, name: str, within: tuple[Code, ...] | None = None) -> list[Definition]:
        return [*filter(None, map(self._defined, self.space.namesakes(name, within)))]

    def _define(self, method: Method) -> Definition | None:
        code, node = self.space.find_name(method)
        scopes = self._scopes(code)
        named = (each for each in scopes.values() if each.part("name") == node and each.kind == "function")
        around = (scopes[each.id] for each in climb(node) if each.id in scopes)
        if not (scope := next(named, None) or next(around, None)):
            return None
        owner = self._find_owner(code, scope)
        if not owner and scope.parent and scope.parent.kind == "class":
            owner = self._find_owner(code, scope.parent)
        return Definition(method, code, node, scope.node, owner)

    def _find_parents(self, owner: Type) -> tuple[list[Type], list[tuple[Code, Node]]]:
        """Those in the project, and where the others are named."""
        inside, outside = [], []
        for code, _, bases in owner.parts:
            for base in bases:
                found = [
                    each for each in self.find_types(decode(code.text(base)), code, base) if each is not owner
                ]
                inside += found
                outside += [] if found else [(code, base)]
        return inside, outside


def _list_phrases(code: Code, name: str) -> Iterator[tuple[int, int]]:
    """From the start of a statement to just after the name. Searching whole files takes seconds."""
    done = 0
    for start, end in find_word(code, name):
        yield max(done, code.content.rfind(b";", done, start), code.content.rfind(b"{", done, start)), end + 1
        done = end


def _name(code: Code, scope: Scope) -> str:
    name = scope.part("name")
    return bare_type(decode(code.text(name))) if name else ""


def _holds(block: Node, scope: Node) -> bool:
    """Whether the scope is the body of that type, and of nothing inside it."""
    parent = scope.parent
    return block in (scope, parent) or bool(
        parent and parent.type == "struct_type" and parent.parent == block
    )


def _list_bases(scope: Scope) -> list[Node]:
    bases = [
        each for each in scope.head.get("extends", []) + scope.marks.get("base", []) if not each.is_extra
    ]
    if scope.node.parent and scope.node.parent.type == "enum_constant":
        enum = next(each for each in climb(scope.node) if each.type == "enum_declaration")
        bases += enum.children_by_field_name("name")
    return bases


def _find_receiver(code: Code, scope: Scope) -> str:
    if receiver := scope.part("receiver"):
        return bare_type(decode(code.text(receiver)))
    declarator = scope.node.child_by_field_name("declarator") if scope.kind == "function" else None
    path = decode(code.text(declarator)).partition("(")[0].rpartition("::")[0] if declarator else ""
    return path.lstrip("*& ")
