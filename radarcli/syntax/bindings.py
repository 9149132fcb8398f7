"""Whether a file already gives a name to something: an import, a variable, a field or a type."""

import re

from tree_sitter import Node

from radarcli.syntax import grammars
from radarcli.syntax.limits import Deadline
from radarcli.syntax.records import Source
from radarcli.syntax.text import normalise

# The grammars agree closely enough on these words that no language needs a table.
_BINDING_FIELDS = ("name", "left", "alias", "declarator", "pattern", "property")
_DECLARES = re.compile(r"assignment|declarat|definition|_spec$|_item$|parameter|^class$|preproc_\w*def")
_IMPORTS = re.compile(r"import|^use_|_use_|^using_")
_WRAPS = (
    "attribute",
    "member_expression",
    "pattern_list",
    "expression_list",
    "tuple_pattern",
    "object_pattern",
)


def binds(source: Source, name: str) -> bool:
    """A mere call of the name does not count: it may be a caller that still has the right spelling."""
    content, spelled = normalise(source.content), name.encode()
    places = [found.span() for found in whole_word(spelled).finditer(content)]
    if not places:
        return False
    root = grammars.parse(source.language, content, Deadline())
    nodes = (root.descendant_for_byte_range(*place) for place in places)
    return any(node is not None and node.text == spelled and is_bound(node) for node in nodes)


def whole_word(name: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"(?<!\w)%s(?!\w)" % re.escape(name))


def is_bound(node: Node) -> bool:
    while (parent := node.parent) is not None:
        if _IMPORTS.search(parent.type) or parent.type in ("parameters", "formal_parameters"):
            return True
        if _DECLARES.search(parent.type):
            return any(node in parent.children_by_field_name(field) for field in _BINDING_FIELDS)
        if parent.type not in (*_WRAPS, "dotted_name", "scoped_identifier"):
            return False
        node = parent
    return False
