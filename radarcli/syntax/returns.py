"""Works out the ways out of a function. Anything in doubt is `unknown`."""

from tree_sitter import Node

from radarcli.syntax.declared_types import UNKNOWN, declared_kinds
from radarcli.syntax.languages import Language
from radarcli.syntax.languages.table import words
from radarcli.syntax.scopes import Scope
from radarcli.syntax.text import Text, code_children

_NODE_TYPES = {
    "null": words("none null nil undefined"),
    "boolean": words("true false boolean not_operator comparison_operator"),
    "number": words("integer float number"),
    "string": words("string concatenated_string template_string encapsed_string heredoc heredoc_beginning"),
    "collection": words("""
        list dictionary set list_comprehension dictionary_comprehension set_comprehension array hash
        string_array symbol_array array_creation_expression
    """),
}
_KIND_OF_NODE = {node_type: kind for kind, node_types in _NODE_TYPES.items() for node_type in node_types}
_KIND_OF_CALL = {
    "python": {
        **dict.fromkeys(words("bool isinstance issubclass hasattr callable any all"), "boolean"),
        **dict.fromkeys(words("list dict set frozenset sorted"), "collection"),
        **dict.fromkeys(words("len float"), "number"),
        **dict.fromkeys(words("str repr"), "string"),
    },
}
_BOOLEAN_OPERATORS = words("== != === !== < <= > >= ! not in instanceof")
_LOGICAL_OPERATORS = words("&& || and or")
_GROUPS = words("parenthesized_expression parenthesized_statements argument_list")
_CONDITIONALS = words("conditional_expression ternary_expression conditional")
_BLOCKS = words("block statement_block compound_statement constructor_body body_statement try_statement")
_STUBS = words("pass ... return return;")


def ways_out(
    scope: Scope, return_type: str, language: Language, text: Text, *, has_errors: bool
) -> tuple[str, ...]:
    """In a file with syntax errors, a function's statements may be incomplete and prove nothing."""
    if "yield" in scope.marks or "generator_function" in scope.node.type:
        kinds = {"yields"}
    elif return_type:
        kinds = set(declared_kinds(return_type, language.name))
    elif language.default_return == "nothing":
        kinds = {"nothing"}
    else:
        kinds = set(UNKNOWN) if has_errors else _statement_kinds(scope, language, text)
    if "raise" in scope.marks:
        kinds.add("raises")
    return tuple(sorted(kinds))


def _statement_kinds(scope: Scope, language: Language, text: Text) -> set[str]:
    body = scope.node.child_by_field_name("body")
    if body is None:
        return set(UNKNOWN)
    is_block = body.type in _BLOCKS
    docstring = scope.marks.get("docstring", [])
    statements = [node for node in code_children(body) if node not in docstring] if is_block else [body]
    if not statements or (len(statements) == 1 and text.of(statements[0]) in _STUBS):
        return set(UNKNOWN)

    kinds: set[str] = set()
    for statement in scope.marks.get("return", []):
        value = code_children(statement)
        kinds |= _value_kinds(value[0], language, text) if value else {"nothing"}
    last = statements[-1]
    leaves = any(
        node.start_byte == last.start_byte and not last.type.endswith("_modifier")
        for capture in ("return", "raise")
        for node in scope.marks.get(capture, [])
    )
    if not leaves:
        if not is_block or language.default_return == "last expression":
            kinds |= _value_kinds(last, language, text)
        elif not kinds:
            kinds.add("nothing")
    if "null" in kinds:
        # Beside a value, null means "no result". Alone it is a default that other implementations replace.
        kinds.remove("null")
        kinds.add("nothing" if kinds else "unknown")
    return kinds


def _value_kinds(value: Node, language: Language, text: Text) -> set[str]:
    kinds: set[str] = set()
    pending = [value]
    while pending:
        node = pending.pop()
        operator = node.child_by_field_name("operator")
        if node.type in _GROUPS and len(inner := code_children(node)) == 1:
            pending += inner
        elif node.type in _CONDITIONALS and len(parts := code_children(node)) == 3:
            pending += parts[::2] if language.name == "python" else parts[1:]
        elif operator and operator.type in _LOGICAL_OPERATORS and language.name != "php":
            pending += code_children(node)
        elif operator and (operator.type in _BOOLEAN_OPERATORS or operator.type in _LOGICAL_OPERATORS):
            kinds.add("boolean")
        elif node.type == "call" and language.name in _KIND_OF_CALL:
            kinds.add(
                _KIND_OF_CALL[language.name].get(text.of(node.child_by_field_name("function")), "unknown")
            )
        else:
            kinds.add(_KIND_OF_NODE.get(node.type, "unknown"))
    return kinds
