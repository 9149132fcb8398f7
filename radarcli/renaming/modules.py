"""JavaScript's modules: the function that an import, an export or a module's property stands for."""

from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.renaming.declarations import Declarations, Definition
from radarcli.renaming.namespaces import find_module
from radarcli.renaming.receivers import find_receiver
from radarcli.renaming.variables import find_bindings, find_declaration, find_scope
from radarcli.syntax.text import decode

Targets = list[Definition] | None
"""Empty for something that is surely no such function, and None if there is no telling."""
_EXPORTS = (b"exports", b"module.exports")


class Modules:
    def __init__(self, declarations: Declarations, name: str) -> None:
        self._space, self._name = declarations.space, name
        self._definitions = declarations.definitions(name)

    def resolve_plain(self, code: Code, node: Node, seen: tuple[Code, ...] = ()) -> Targets:
        """A name with nothing before it."""
        parent = node.parent
        assert parent
        statement = next(
            (each for each in climb(node) if each.type in ("import_statement", "export_statement")), None
        )
        if parent.type in ("import_specifier", "export_specifier"):
            if code.text(parent.named_children[0]) != code.text(node):
                return [] if parent.type == "import_specifier" else None
            if source := statement and statement.child_by_field_name("source"):
                return self._follow(code, source, seen)
        if node.type == "property_identifier":
            return self._resolve_key(code, node, seen)
        if node.type == "shorthand_property_identifier_pattern":
            return self._resolve_pattern(code, parent, seen)
        if own := [each for each in self._definitions if (each.code, each.name) == (code, node)]:
            return own
        if find_declaration(node) and parent.type != "import_specifier":
            return []
        bindings = find_bindings(node, self._list_variables(code))
        if not bindings:
            # Scripts without modules share their functions.
            return (
                None
                if any(not each.owner and not _is_module(each.code) for each in self._definitions)
                else []
            )
        shorthand = bindings[0].type == "shorthand_property_identifier_pattern"
        found = self.resolve_plain(code, bindings[0], seen)
        return [] if shorthand and found is None else found

    def resolve_member(self, code: Code, receiver: Node) -> Targets:
        """None unless the receiver is a module."""
        if code.text(receiver) in _EXPORTS:
            return self._find_export(code, ())
        return self._follow(code, source, ()) if (source := self._find_source(code, receiver)) else None

    def _list_variables(self, code: Code) -> list[Node]:
        return [
            each for each in self._space.list_names(code, self._name) if each.type != "property_identifier"
        ]

    def _resolve_key(self, code: Code, key: Node, seen: tuple[Code, ...]) -> Targets:
        pair = key.parent
        if pair and pair.parent and pair.type == "pair_pattern":
            return self._resolve_pattern(code, pair.parent, seen)
        if pair and pair.parent and is_exported_object(code, pair.parent):
            return self._find_export(code, seen)
        value = pair and pair.child_by_field_name("value")
        is_data = value and value.type in ("string", "number", "true", "false", "null", "array", "object")
        return [] if is_data or (pair and pair.type == "jsx_attribute") else None

    def _resolve_pattern(self, code: Code, pattern: Node, seen: tuple[Code, ...]) -> Targets:
        value = pattern.parent and pattern.parent.child_by_field_name("value")
        return (
            self._follow(code, source, seen) if value and (source := self._find_source(code, value)) else None
        )

    def _find_source(self, code: Code, node: Node) -> Node | None:
        """The string that names the module which an expression is."""
        if node.type in ("await_expression", "parenthesized_expression"):
            return self._find_source(code, node.named_children[0])
        if node.type == "call_expression" and code.text(node.children[0]) in (b"require", b"import"):
            return next(iter(node.children[-1].named_children), None)
        names = self._space.list_names(code, decode(code.text(node))) if node.type == "identifier" else ()
        for binding in find_bindings(node, names)[:1]:
            holder = binding.parent
            if holder and holder.type == "namespace_import":
                return next(
                    filter(None, (each.child_by_field_name("source") for each in climb(holder))), None
                )
            value = holder and holder.type == "variable_declarator" and holder.child_by_field_name("value")
            return self._find_source(code, value) if value and value.type != "identifier" else None
        return None

    def _follow(self, code: Code, source: Node, seen: tuple[Code, ...]) -> Targets:
        """A path that is not relative may be an alias for one of the project's."""
        if module := find_module(self._space.files, code, source):
            return [] if module in seen else self._find_export(module, (*seen, module))
        return [] if code.text(source)[1:].startswith(b"node:") else None

    def _find_export(self, code: Code, seen: tuple[Code, ...]) -> Targets:
        if own := [each for each in self._definitions if each.code is code and is_exported_in_place(each)]:
            return own
        for name in self._list_variables(code):
            exported = (
                name.parent
                and name.parent.type == "export_specifier"
                and name.parent.named_children[-1] == name
            )
            if exported or (
                find_declaration(name) and not find_scope(name).parent and self._is_exported(code)
            ):
                return self.resolve_plain(code, name, seen)
        stars = (
            each
            for each in (code.root.children if code.root else ())
            if code.text(each).startswith(b"export * from")
        )
        found = [
            self._follow(code, source, seen)
            for each in stars
            if (source := each.child_by_field_name("source"))
        ]
        return next(filter(None, found), [] if found and None not in found else None)

    def _is_exported(self, code: Code) -> bool:
        """Whether the file exports its own top-level name as that name."""
        for name in self._space.list_names(code, self._name):
            parent, receiver = name.parent, find_receiver(code, name)[1]
            holder = parent and (parent if parent.type == "object" else parent.parent)
            value = holder and (
                holder.child_by_field_name("right") if receiver else parent and parent.named_children[-1]
            )
            in_exports = (
                code.text(receiver) in _EXPORTS if receiver else holder and is_exported_object(code, holder)
            )
            if in_exports and (holder == parent or (value and code.text(value) == code.text(name))):
                return True
            if find_declaration(name) and any(each.type == "export_statement" for each in climb(name)):
                return not find_scope(name).parent
        return False


def is_exported_object(code: Code, node: Node) -> bool:
    left = node.parent and node.type == "object" and node.parent.child_by_field_name("left")
    return bool(left and code.text(left) in _EXPORTS)


def is_exported_in_place(definition: Definition) -> bool:
    """As in `exports.name = function` and `module.exports = { name() {} }`."""
    code, parent = definition.code, definition.name.parent
    receiver = find_receiver(code, definition.name)[1]
    if receiver:
        return code.text(receiver) in _EXPORTS
    return bool(parent and parent.parent and is_exported_object(code, parent.parent))


def _is_module(code: Code) -> bool:
    return any(word in code.content for word in (b"export", b"import ", b"require("))
