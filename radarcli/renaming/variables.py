"""The declaration that a plain name refers to, by lexical scope. The grammars need no table each."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from radarcli.editing.code import climb

_WRAPPERS = re.compile(
    r"^(?:pointer|reference|array|parenthesized)_declarator$|_pattern$|^(?:expression_list|variable_name)$"
)
_PARAMETER_LISTS = re.compile(r"^(?:formal|inferred|closure|method|block|lambda)_parameters$")
_DECLARATIONS = re.compile(
    r"declarator$|parameter|declaration$|_spec$|^(?:resource|range_clause|assignment|let_condition|match_arm)$"
    r"|^for|_for_statement$|^(?:lambda_expression|arrow_function|instanceof_expression|function_item)$"
    r"|^(?:import_specifier|namespace_import|import_clause|declaration_expression|catch_clause)$"
    r"|^(?:enum_constant|public_field_definition)$"
)
_FIELDS = ("name", "pattern", "left", "declarator", "parameter", "parameters", "alias")
_SCOPES = re.compile(
    r"^(?:(?:statement_|do_|switch_)?block|compound_statement|\w*_body|\w*declaration_list|match_arm|catch_clause"
    r"|(?:enhanced_)?for\w*_(?:statement|expression|loop)|try_with_resources_statement|(?:singleton_)?method"
    r"|\w*(?:function|method|constructor|record)_(?:declaration|definition|item|expression|signature|elem)"
    r"|lambda_expression|arrow_function|func_literal|closure_expression|anonymous_function|function_type)$"
)
Bindings = dict[Node, list[tuple[Node, Node]]]
"""For each scope, the declared names, each with its declaration."""
_DEFINITIONS = re.compile(
    r"function|method|constructor|^(?:class|interface|enum|record|struct)_declaration|^type_spec"
)
_CALLABLE = re.compile(r"function|method|constructor")


def find_declaration(name: Node) -> Node | None:
    """The node that declares it, if this is where a name is declared."""
    node = name
    while (parent := node.parent) and _WRAPPERS.search(parent.type):
        if node in (parent.child_by_field_name(each) for each in ("key", "type", "right")):
            return None
        node = parent
    if (
        parent is None
        or _PARAMETER_LISTS.match(parent.type)
        or parent.type in ("namespace_import", "import_clause")
    ):
        return parent
    if parent.type == "import_specifier":
        return parent if parent.named_children[-1] == node else None
    is_php = parent.type == "assignment_expression" and node.type == "variable_name"
    if not (is_php or _DECLARATIONS.search(parent.type)) or parent.type in (
        "function_declarator",
        "import_spec",
    ):
        return None
    return parent if any(node in parent.children_by_field_name(each) for each in _FIELDS) else None


def is_variable(name: Node) -> bool:
    """Whether a declared name is neither a function's nor a type's."""
    parent = name.parent
    return not (parent and parent.child_by_field_name("name") == name and _DEFINITIONS.search(parent.type))


def find_scope(name: Node) -> Node:
    """The node within which a declared name can be seen. A function's own name is seen outside it."""
    parent = name.parent
    own = (
        parent
        if parent and _CALLABLE.search(parent.type) and parent.child_by_field_name("name") == name
        else None
    )
    around = [each for each in climb(parent) if each != own]
    is_php = bool(parent and parent.type == "variable_name")
    pattern = _CALLABLE if is_php else _SCOPES
    return next(
        (each for each in around if pattern.search(each.type) and "call" not in each.type), around[-1]
    )


def list_bindings(namesakes: Iterable[Node]) -> Bindings:
    scopes: Bindings = {}
    for name in namesakes:
        if declaration := find_declaration(name):
            scopes.setdefault(find_scope(name), []).append((name, declaration))
    return scopes


def choose_bindings(use: Node, scopes: Bindings) -> list[Node]:
    """Those of the innermost scope that has any which the use can see."""
    around = [*climb(use)]

    def is_seen(scope: Node, name: Node, declaration: Node) -> bool:
        # In `let user = user.load()`, the second is an earlier one.
        if declaration.type == "let_declaration" and declaration.child_by_field_name("value") in around:
            return False
        in_order = (
            "block" in scope.type
            and scope.type != "statement_block"
            and not _CALLABLE.search(declaration.type)
        )
        return not in_order or name.start_byte <= use.start_byte

    seen = ([each[0] for each in scopes.get(scope, ()) if is_seen(scope, *each)] for scope in around)
    return next(filter(None, seen), [])


def find_bindings(use: Node, namesakes: Iterable[Node]) -> list[Node]:
    return choose_bindings(use, list_bindings(namesakes))
