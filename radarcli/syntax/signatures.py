"""Reads a function's name, parameters and return type."""

from dataclasses import dataclass

from tree_sitter import Node

from radarcli.syntax.scopes import Scope
from radarcli.syntax.text import Text, bare_type

_RETURN_TYPE_FIELDS = ("return_type", "result", "returns", "type")


@dataclass(frozen=True, slots=True)
class Signature:
    name: str
    name_node: Node
    parameters: str
    return_type: str
    receiver: str = ""
    """The type that a definition outside a class body belongs to."""
    exempt: str = ""


def read_signature(scope: Scope, text: Text) -> Signature | None:
    """None where error recovery made the name up."""
    name, node = scope.part("name"), scope.node
    if name is None or name.is_missing:
        return None
    parameters = node.child_by_field_name("parameters") or node.child_by_field_name("parameter")
    return_type = next(filter(None, map(node.child_by_field_name, _RETURN_TYPE_FIELDS)), None)
    return Signature(
        name=text.of(name),
        name_node=name,
        parameters=without_brackets(text.of(parameters)),
        return_type=text.of(return_type).removeprefix(":").strip(),
        receiver=bare_type(text.of(scope.part("receiver"))),
    )


def without_brackets(parameters: str) -> str:
    if parameters.startswith("("):
        parameters = parameters[1:].removesuffix(")")
    return parameters.strip()
