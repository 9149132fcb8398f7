"""Reads the signature of a C or C++ function, and tells it from a macro that looks like one."""

from tree_sitter import Node

from radarcli.syntax.languages.table import CONSTRUCTOR, OVERRIDE
from radarcli.syntax.scopes import Scope
from radarcli.syntax.signatures import Signature, without_brackets
from radarcli.syntax.text import Text, bare_type, code_children

_NAMES = frozenset({"identifier", "field_identifier", "destructor_name", "operator_name", "operator_cast"})
_SPECIAL = {"destructor_name": "destructor", "operator_name": "operator", "operator_cast": "operator"}
_INDIRECT = frozenset({"pointer_declarator", "reference_declarator"})
_WRAPPERS = frozenset({"parenthesized_declarator", "attributed_declarator"})
_NOT_TYPES = frozenset({"else", "return", "namespace", "do", "case", "new"})


def read_declarator(scope: Scope, text: Text) -> Signature | None:
    """None for what only looks like a function: `TEST(a, b) {`, `list_for_each(p, head) {`."""
    definition = scope.node
    node = definition.child_by_field_name("declarator")
    function, receiver, indirection = None, "", ""
    while node and node.type not in _NAMES:
        if node.type == "function_declarator":
            if function and not indirection:
                return None  # NAME(x)(int a): a macro builds the name.
            function = node
        elif node.type in _INDIRECT:
            indirection += node.children[0].type
        elif node.type == "qualified_identifier":
            receiver = bare_type(text.of(node.child_by_field_name("scope")))
        node = _inner(node)
    if node is None or node.is_missing:
        return None
    name = text.of(node)
    if node.type == "operator_cast":
        function, name = node.child_by_field_name("declarator"), name.partition("(")[0].strip()
    if function is None:
        return None

    parameters = function.child_by_field_name("parameters")
    return_type = _return_type(definition, function, indirection, text)
    in_class = scope.parent is not None and scope.parent.kind == "class"
    owner = receiver or (bare_type(text.of(scope.parent.part("name"))) if scope.parent and in_class else "")
    exempt = _SPECIAL.get(node.type, CONSTRUCTOR if name == owner else "")
    if not exempt:
        if not return_type or return_type in _NOT_TYPES or _is_macro_call(name, parameters, text):
            return None
        in_function = scope.parent is not None and not in_class
        if in_function and definition.start_point.column > 0:
            return None
        if any(child.type == "virtual_specifier" for child in function.children):
            exempt = OVERRIDE
    return Signature(name, node, without_brackets(text.of(parameters)), return_type, receiver, exempt)


def _inner(node: Node) -> Node | None:
    if node.type == "reference_declarator":
        return next(reversed(code_children(node)), None)
    if node.type in _WRAPPERS:
        return next((child for child in code_children(node) if child.type != "ms_call_modifier"), None)
    return node.child_by_field_name("declarator") or node.child_by_field_name("name")


def _return_type(definition: Node, function: Node, indirection: str, text: Text) -> str:
    for child in function.children:
        if child.type == "trailing_return_type":
            return text.of(child).removeprefix("->").strip()
    base = definition.child_by_field_name("type")
    if base is None:
        return ""
    parts = [
        text.of(child)
        for child in definition.children
        if child == base or (child.type == "type_qualifier" and text.of(child) == "const")
    ]
    return " ".join([*parts, indirection]).strip()


def _is_macro_call(name: str, parameters: Node | None, text: Text) -> bool:
    """An upper-case name with an argument that is not a type followed by a name."""
    return (
        name.isupper()
        and parameters is not None
        and any(
            parameter.child_by_field_name("declarator") is None and text.of(parameter) not in ("void", "...")
            for parameter in code_children(parameters)
        )
    )
