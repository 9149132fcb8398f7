"""References from scopes, imports and receivers in the syntax tree, for every language but Python."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.editing.roles import find_field, find_import
from radarcli.renaming.declarations import Declarations, Definition
from radarcli.renaming.families import Kin
from radarcli.renaming.modules import Modules, Targets
from radarcli.renaming.namespaces import STANDARD, choose, find_go_import
from radarcli.renaming.receivers import Typer, find_receiver
from radarcli.renaming.uses import Reference, weigh_targets
from radarcli.renaming.variables import find_declaration
from radarcli.renaming.workspace import Workspace
from radarcli.syntax.records import Method
from radarcli.syntax.text import decode

_IMPLICIT_THIS = ("java", "csharp", "c", "ruby")
_LABELS = re.compile(r"^(?:type_|namespace_|package_|statement_|shorthand_field_)identifier$")


class TreeResolver:
    def __init__(self, space: Workspace, method: Method) -> None:
        self._space, self._name, self._language = space, method.name, space.language
        self._declared = Declarations(space)
        self._typer, self._kin = Typer(self._declared), Kin(self._declared, method)
        self._modules = Modules(self._declared, method.name)
        self.family = self._kin.family

    def resolve(self, code: Code, node: Node) -> Reference:
        found = [
            each for each in self._declared.definitions(self._name) if (each.code, each.name) == (code, node)
        ]
        if (targets := found or self._find_targets(code, node)) is None:
            return Reference.unknown
        return weigh_targets([each in self._kin.members for each in targets] or [False])

    def resolve_string(self, code: Code, node: Node) -> Reference:
        return Reference.other if find_import(node) else Reference.unknown

    def find_clash(self, new: str, renamed: list[tuple[Code, Node]]) -> str:
        space = self._space
        if place := self._kin.find_holder(new):
            return f"{space.show(place[0], place[1].start_byte)} already defines {new}"
        plain = [each for each in renamed if not find_receiver(*each)[0]]
        if self._language == "go" and new[0].islower() and self._name[0].isupper():
            homes = {each.path.rpartition("/")[0] for each in self.family.methods}
            for code, node in renamed:
                if code.source.path.rpartition("/")[0] not in homes:
                    return f"{space.show(code, node.start_byte)} could not use {new}, which is not exported"
        if self.family.is_member and self._language not in _IMPLICIT_THIS:
            return ""
        for code in dict(plain):
            own = [node for each, node in plain if each is code]
            if other := next(self._list_rivals(code, new, own), None):
                return f"{space.show(code, other.start_byte)} already uses the name {new}"
        return ""

    def _list_rivals(self, code: Code, new: str, renamed: list[Node]) -> Iterator[Node]:
        """Plain uses of the new name that the rename would capture, and what would capture its uses."""
        tops = {[*climb(each)][-2] for each in renamed} if self.family.is_member else {code.root}
        for other in self._space.list_names(code, new):
            inside = any(each in tops for each in climb(other)) or find_import(other)
            if find_receiver(code, other)[0] and not find_import(other):
                continue
            is_key = other.type in ("property_identifier", "field_identifier") and self._language != "c"
            if inside and not is_key and (self._language != "java" or _names_a_method_in_java(other)):
                waiting = (
                    not self._declared.definitions(new)
                    and self._language != "java"
                    and not (find_import(other) or self._typer.find_bindings(code, other))
                )
                if not waiting or self._language in ("c", "php", "ruby"):
                    yield other

    def _find_targets(self, code: Code, node: Node) -> Targets:
        if _LABELS.match(node.type) or (self._language == "java" and not _names_a_method_in_java(node)):
            return []
        separator, receiver = find_receiver(code, node)
        if self._language == "java" and receiver and find_import(node):
            found = self._declared.find_types(decode(code.text(receiver)), code, node)
            return [each for owner in found for each in self._declared.look_up(owner, self._name)]
        if separator:
            return self._find_qualified(code, node, separator, receiver)
        if self._language == "javascript":
            found_in_module = self._modules.resolve_plain(code, node)
            is_key = "property" in node.type and node.type != "shorthand_property_identifier"
            if self.family.is_member:
                return found_in_module if is_key else None if node.type.startswith("shorthand") else []
            return [] if found_in_module is None and node.type == "property_identifier" else found_in_module
        return self._find_plain(code, node)

    def _find_qualified(self, code: Code, node: Node, separator: bytes, receiver: Node | None) -> Targets:
        written = decode(code.text(receiver)) if receiver else ""
        qualifier = ["", *re.findall(r"\w+", written)][-1]
        if self._language == "javascript" and receiver:
            if (found := self._modules.resolve_member(code, receiver)) is not None:
                return found
        elif self._language == "go" and receiver and find_go_import(code, written):
            if not self._typer.find_bindings(code, receiver):
                return self._find_free(code, node, written)
        elif separator in (b"::", b"\\") and self._language in ("rust", "c", "php"):
            types = self._declared.find_types(written, code, node)
            if (
                not types
                and qualifier not in ("Self", "static", "parent")
                and (qualifier, self._language) != ("self", "php")
            ):
                if self.family.is_member:
                    return [] if written.partition(":")[0] in STANDARD or qualifier.islower() else None
                return [] if written.partition(":")[0] in STANDARD else self._find_free(code, node, qualifier)
            if types:
                return [each for owner in types for each in self._declared.look_up(owner, self._name)] or None
        if not self.family.is_member and self._language != "javascript":
            return []
        if self._language in ("rust", "php") and not _is_called(node):
            return []
        if (value := self._typer.evaluate(code, receiver)) is None:
            return None if self.family.is_member or self._kin.is_exported else []
        if members := self._typer.find_members(value, self._name):
            return members
        if not self.family.is_member:
            return []
        if self._language in ("java", "c"):
            return None if separator == b"->" else []  # C++ can overload the arrow.
        closed = not (value.types or self._kin.extends_outside_types)
        return [] if closed else None

    def _find_plain(self, code: Code, node: Node) -> Targets:
        definitions, parent = self._declared.definitions(self._name), node.parent
        assert parent
        if node.type == "field_identifier" and parent.type != "function_declarator":
            return []
        if parent.type == "literal_element" and parent.next_sibling and parent.next_sibling.type == ":":
            return []
        if parent.type in ("argument", "name_colon", "keyword_parameter") and find_field(node) == "name":
            return []
        if self._language == "php" and not (_is_called(node) or find_import(node)):
            return []
        if self._language not in ("java", "php"):
            bindings = self._typer.find_bindings(code, node)
            own = [each for each in definitions if each.code is code and each.name in bindings]
            if own and not own[0].owner:
                return own
            is_call = self._language == "ruby" and _is_called(node)
            if (bindings or find_declaration(node)) and not own and not is_call:
                return []
        if self._language in _IMPLICIT_THIS:
            owners = [*self._declared.list_enclosing(code, node)]
            if found := next(
                filter(None, (self._declared.look_up(each, self._name) for each in owners)), None
            ):
                return found
        if self._language in ("java", "csharp"):
            return self._find_static_import(code)
        found = self._find_free(code, node, "")
        return None if self._language == "ruby" and not found and self.family.is_member else found

    def _find_static_import(self, code: Code) -> Targets:
        for ending in (re.escape(self._name), r"\*"):
            pattern = rf"import\s+static\s+([\w.]+)\.{ending}\s*;|using\s+static\s+([\w.]+)\s*;"
            assert code.root
            found = [
                each
                for written in re.findall(pattern, decode(code.content))
                for owner in self._declared.find_types("".join(written), code, code.root)
                for each in self._declared.look_up(owner, self._name)
            ]
            if found or re.search(rf"import\s+static\s+[\w.]+\.{ending}\s*;", decode(code.content)):
                return found
        return []

    def _find_free(self, code: Code, node: Node, qualifier: str) -> list[Definition] | None:
        seen = [each for each in self._declared.definitions(self._name) if self._kin.is_seen_from(each, code)]
        return choose(seen, self._name, qualifier, code, node)


def _is_called(name: Node) -> bool:
    parent = name.parent
    following = name.next_sibling or (parent and parent.next_sibling)
    return bool(following and following.text and following.text[:1] in b"(:") or bool(
        parent and parent.child_by_field_name("method") == name
    )


def _names_a_method_in_java(name: Node) -> bool:
    """Methods have their own namespace there."""
    parent = name.parent
    assert parent
    if parent.type in ("method_invocation", "method_declaration"):
        return parent.child_by_field_name("name") == name
    last = parent.children[-1] == name
    if parent.parent and parent.parent.type == "import_declaration":
        return last and any(each.type == "static" for each in parent.parent.children)
    return last and parent.type == "method_reference"
