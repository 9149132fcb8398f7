"""Where Python's syntax binds a name."""

from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.syntax.text import decode

Symbol = tuple[str, ...]
"""A file and the scopes in it, outermost first. Outside the project, "" and a dotted name."""
SCOPES = ("function_definition", "class_definition", "lambda")


def find_scope(node: Node) -> Node | None:
    """Where a name is bound. That of a definition lies outside it."""
    own = node.parent if node.parent and node.parent.child_by_field_name("name") == node else None
    return next((each for each in climb(node.parent) if each.type in SCOPES and each != own), None)


def find_class(node: Node) -> Node | None:
    return next((each for each in climb(node) if each.type == "class_definition"), None)


def name_file(code: Code) -> str:
    return code.source.path.removesuffix("i")


def name_symbol(code: Code, node: Node) -> Symbol:
    scope = find_class(node) if is_attribute(node) else find_scope(node)
    return name_class(code, scope) if scope else (name_file(code),)


def name_class(code: Code, scope: Node) -> Symbol:
    names = (each.child_by_field_name("name") or each for each in climb(scope) if each.type in SCOPES)
    return name_file(code), *reversed([decode(code.text(each)) for each in names])


def list_bases(owner: Node) -> list[Node]:
    listed = owner.child_by_field_name("superclasses")
    bases = (each for each in (listed.named_children if listed else ()) if not each.is_extra)
    return [
        each.children[0] if each.type == "subscript" else each
        for each in bases
        if each.type != "keyword_argument"
    ]


def is_attribute(node: Node) -> bool:
    return bool(node.parent and node.parent.child_by_field_name("attribute") == node)


def names_a_module(node: Node) -> bool:
    around = [*climb(node)]
    return any(
        each.type == "import_statement" or each.child_by_field_name("module_name") in around
        for each in around
    )


def is_assigned(node: Node) -> bool:
    target = node.parent if is_attribute(node) else node
    parent = target and target.parent
    return bool(parent and (parent.child_by_field_name("left") == target or "pattern" in parent.type))


def defines_member(code: Code, node: Node) -> bool:
    assert node.parent
    if is_attribute(node):
        return is_assigned(node) and code.text(node.parent.children[0]) in (b"self", b"cls")
    scope = find_scope(node)
    binds = node.parent.type in SCOPES[:2] or (is_assigned(node) and "assignment" in node.parent.type)
    return binds and bool(scope and scope.type == "class_definition")
