"""The type of an expression, as far as declarations tell it."""

import posixpath
import re
from functools import cache

from tree_sitter import Node

from radarcli.editing.code import Code, climb, is_quoted, list_parts
from radarcli.renaming.declarations import Declarations, Definition
from radarcli.renaming.namespaces import find_go_import
from radarcli.renaming.values import (
    JAVASCRIPT_BUILTINS,
    OUTSIDE,
    TEXT,
    Value,
    agree,
    find_documented_type,
    read_type,
)
from radarcli.renaming.variables import (
    Bindings,
    choose_bindings,
    find_declaration,
    is_variable,
    list_bindings,
)
from radarcli.renaming.workspace import is_name
from radarcli.syntax.text import bare_type, decode

_SEPARATORS = (b".", b"?.", b"->", b"?->", b"::", b"&.", b"\\")
_SELF = {"rust": (b"self", b"Self"), "ruby": (b"self",), "php": (b"$this", b"self", b"static"), "go": ()}
_SUPER = {"java": b"super", "javascript": b"super", "csharp": b"base", "php": b"parent"}
_TAKING = re.compile(r"get(?:First|Last)?|next|peek|poll|pop|orElseThrow")
"""A container's methods that give an element in Java."""
_TRANSPARENT = re.compile(
    r"^(?:parenthesized|non_null|unary|reference|pointer)_expression$|^parenthesized_statements$"
)
_TYPED = re.compile(
    r"^(?:cast|object_creation|new|struct|type_assertion|type_cast)_expression$|^composite_literal$"
)
_CALLS = re.compile(r"invocation|call_expression$|^call$")
_MOST_DEPTH = 30


def find_receiver(code: Code, name: Node) -> tuple[bytes, Node | None]:
    """The separator before a name, if it is qualified, and what stands before that."""
    node = name
    if name.parent and name.parent.type in ("generic_name", "template_function", "template_method"):
        node = name.parent if name.parent.children[0] == name else name
    before = [
        each
        for each in (list_parts(node.parent) if node.parent else ())
        if each.end_byte <= node.start_byte and each.type != "type_arguments"
    ]
    if not before or code.text(before[-1]) not in _SEPARATORS:
        return b"", None
    # A macro's arguments are loose tokens, of which only a lone name can be read.
    loose = bool(node.parent and node.parent.type == "token_tree")
    if len(before) < 2 or (loose and before[2:] and code.text(before[-3]) == b"."):
        return code.text(before[-1]), None
    return code.text(before[-1]), before[-2]


class Typer:
    def __init__(self, declarations: Declarations) -> None:
        self._declared, self._space, self._depth = declarations, declarations.space, 0
        self._own, self._super = _SELF.get(self._space.language, (b"this",)), _SUPER.get(self._space.language)
        self._bindings, self._list_fields = cache(self._list_bindings), cache(declarations.list_fields)

    def evaluate(self, code: Code, node: Node | None) -> Value | None:
        """None if it cannot be told. The name of a type stands for its values."""
        if node is None or self._depth > _MOST_DEPTH:
            return None
        self._depth += 1
        try:
            return self._evaluate(code, node)
        finally:
            self._depth -= 1

    def find_members(self, value: Value, name: str) -> list[Definition]:
        return [each for owner in value.types for each in self._declared.look_up(owner, name)]

    def find_bindings(self, code: Code, name: Node) -> list[Node]:
        return choose_bindings(name, self._bindings(code, decode(code.text(name))))

    def _list_bindings(self, code: Code, name: str) -> Bindings:
        if code.source.language != "php" or name[0] != "$":
            return list_bindings(self._space.list_names(code, name))
        spans = (
            each.span(1) for each in re.finditer(rb"\$(%s)\b" % re.escape(name[1:].encode()), code.content)
        )
        return list_bindings(
            filter(None, (code.root and code.root.descendant_for_byte_range(*each) for each in spans))
        )

    def _evaluate(self, code: Code, node: Node) -> Value | None:
        text, field = code.text(node), node.child_by_field_name
        if text in self._own or text == self._super:
            return self._evaluate_self(code, node)
        if is_quoted(node) or node.type in ("array", "template_string", "class_literal"):
            return OUTSIDE
        if _TYPED.match(node.type) or node.type == "as_expression":
            written = field("type") or field("constructor") or field("name") or field("right")
            return self._read_type(code, written or node.named_children[-(node.type == "as_expression")])
        if _TRANSPARENT.match(node.type) or node.type in ("expression_list", "equals_value_clause"):
            return self.evaluate(code, node.named_children[-1]) if node.named_child_count <= 2 else None
        if _CALLS.search(node.type):
            return self._evaluate_call(code, node)
        if re.search(r"array_access|subscript|index_expression|element_access", node.type):
            return (whole := self.evaluate(code, node.named_children[0])) and whole.element
        if (is_name(node) and not node.child_count) or node.type == "variable_name":
            return self._evaluate_name(code, node)
        if node.child_count > 2 and (receiver := find_receiver(code, node.children[-1])[1]):
            return self._evaluate_member(code, node, receiver)
        return None

    def _evaluate_self(self, code: Code, node: Node) -> Value | None:
        # JavaScript's plain functions have a `this` of their own, and so do an object's methods.
        for each in climb(node) if self._space.language == "javascript" else ():
            parent = each.parent.type if each.parent else ""
            if each.type == "class_body" or (
                each.type == "function_expression" and parent == "assignment_expression"
            ):
                break
            if each.type in ("function_expression", "function_declaration") or (
                parent == "object" and each.type == "method_definition" and not _is_named_object(each)
            ):
                return None
        if not (owner := next(self._declared.list_enclosing(code, node), None)):
            return None
        return Value(self._declared.parents(owner)[0] if code.text(node) == self._super else [owner])

    def _evaluate_name(self, code: Code, name: Node) -> Value | None:
        text, language = decode(code.text(name)), self._space.language
        variables = [(code, each) for each in self.find_bindings(code, name) if is_variable(each)]
        if not variables and language in ("java", "csharp", "c"):
            fields = (self._list_fields(owner, text) for owner in self._declared.list_enclosing(code, name))
            variables = next(filter(None, fields), [])
        elif not variables and language == "go":
            variables = self._list_package_variables(code, text)
        value = agree([self._evaluate_binding(*each) for each in variables])
        # In JavaScript a variable may be a class: an import, or an object with methods.
        if value or (variables and language != "javascript"):
            return value
        if found := self._declared.find_types(text, code, name):
            return Value(found)
        if language == "javascript":
            return OUTSIDE if not variables and JAVASCRIPT_BUILTINS.fullmatch(text) else None
        # A capital and then a small letter mark a class; a constant may come from a static import.
        return OUTSIDE if re.match(r"[A-Z]\w*[a-z]", text) and language not in ("go", "c") else None

    def _list_package_variables(self, code: Code, name: str) -> list[tuple[Code, Node]]:
        folder = posixpath.dirname(code.source.path)
        files = (each for each in self._space.holders(name) if posixpath.dirname(each.source.path) == folder)
        found = (
            (each, binding)
            for each in files
            if each.root
            for binding in self._bindings(each, name).get(each.root, ())
        )
        return [(each, node) for each, (node, declaration) in found if declaration.type == "var_spec"]

    def _evaluate_member(self, code: Code, node: Node, receiver: Node) -> Value | None:
        name = decode(code.text(node.children[-1]))
        owner = self.evaluate(code, receiver)
        if name == "this":
            return owner
        fields = [each for one in (owner.types if owner else ()) for each in self._list_fields(one, name)]
        if fields:
            return agree([self._evaluate_binding(*each) for each in fields])
        found = self._declared.find_types(decode(code.text(node)), code, node) if name[:1].isupper() else []
        if found or (owner and owner.types):
            return Value(found) if found else None
        return (
            OUTSIDE
            if self._space.language == "java" and re.match(r"java\.|System\.", decode(code.text(node)))
            else None
        )

    def _evaluate_call(self, code: Code, call: Node) -> Value | None:
        callee = (
            call.child_by_field_name("function")
            or call.child_by_field_name("name")
            or call.child_by_field_name("method")
        )
        while callee and callee.child_count:
            callee = (
                callee.child_by_field_name("name") or callee.named_children[-1]
                if callee.named_children
                else None
            )
        if not callee:
            return None
        name, (separator, receiver) = decode(code.text(callee)), find_receiver(code, callee)
        owner = self.evaluate(code, receiver)
        if owner and name == "new" and self._space.language == "ruby":
            return owner
        if owner and not owner.types:
            if owner.element and self._space.language == "java" and _TAKING.fullmatch(name):
                return owner.element
            return TEXT if owner is TEXT and name != "transform" else None
        if owner:
            found = self.find_members(owner, name)
            if not found and self._space.language == "java" and _TAKING.fullmatch(name):
                return self._find_inherited_element(owner)
        elif separator and not (receiver and find_go_import(code, decode(code.text(receiver)))):
            return None
        else:
            around = (
                self._declared.look_up(each, name) for each in self._declared.list_enclosing(code, call)
            )
            free = [each for each in self._declared.definitions(name) if not each.owner]
            found = (
                next(filter(None, around), free) if self._space.language in ("java", "csharp", "c") else free
            )
        given = _count_items(call.child_by_field_name("arguments"))
        fitting = [
            each for each in found if _count_items(each.node.child_by_field_name("parameters")) == given
        ]
        has_spread = any("..." in each.method.parameters for each in found)
        return agree([self._evaluate_result(each) for each in (found if has_spread else fitting or found)])

    def _find_inherited_element(self, value: Value) -> Value | None:
        """As for a class that extends `ArrayList<Row>`."""
        line = (each for owner in value.types for each in self._declared.list_ancestors(owner))
        bases = (self._read_type(*base) for each in line for base in self._declared.parents(each)[1])
        return agree([each.element for each in bases if each and each.element])

    def _evaluate_result(self, definition: Definition) -> Value | None:
        method = definition.method
        written = method.return_type
        if not written and self._space.language == "javascript":
            chains = set(re.findall(r"\breturn\b *([^;\n}]*)", method.body)) == {"this"}
            written = "this" if chains else [*re.findall(r"@returns? *\{([^}]*)\}", method.doc), ""][0]
        if definition.owner and bare_type(written).encode() in self._own:
            return Value([definition.owner])
        if self._space.language == "go":
            written = re.sub(r"^\((?:\w+ )?([^,]*),.*", r"\1", written, flags=re.DOTALL)
        return read_type(self._declared, written, definition.code, definition.name)

    def _evaluate_binding(self, code: Code, name: Node) -> Value | None:
        declaration = find_declaration(name)
        if declaration is None or declaration.type == "range_clause":
            return None
        if declaration.type == "formal_parameters" and declaration.parent:
            return read_type(self._declared, find_documented_type(code, declaration.parent, name), code, name)
        if declaration.type == "enum_constant":
            return Value([*self._declared.list_enclosing(code, declaration)][:1])
        holders = [
            declaration,
            *([declaration.parent] if declaration.parent and "declarator" in declaration.type else []),
        ]
        written = next(filter(None, (each.child_by_field_name("type") for each in holders)), None)
        if declaration.type == "catch_formal_parameter":
            written = next(each for each in declaration.children if each.type == "catch_type")
        if declaration.type == "instanceof_expression":
            written = declaration.child_by_field_name("right")
        if written and bare_type(decode(code.text(written))) not in ("", "var", "auto"):
            value = self._read_type(code, written)
            return Value([], value) if declaration.child_by_field_name("dimensions") else value
        given = declaration.child_by_field_name("value") or declaration.child_by_field_name("right")
        if not given and declaration.type == "variable_declarator" and declaration.named_child_count > 1:
            given = declaration.named_children[-1]
        if name.parent and name.parent.type == "expression_list" and given:
            given = given.named_children[0] if name.parent.children[0] == name else None
        elif name.parent != declaration and name.parent and "pattern" in name.parent.type:
            return None
        value = self.evaluate(code, given)
        return (value and value.element) if "for" in declaration.type else value

    def _read_type(self, code: Code, node: Node) -> Value | None:
        return read_type(self._declared, decode(code.text(node)), code, node)


def _count_items(listed: Node | None) -> int:
    return sum(not each.is_extra for each in listed.named_children) if listed else 0


def _is_named_object(method: Node) -> bool:
    holder = method.parent and method.parent.parent
    return bool(holder and holder.type == "variable_declarator")
