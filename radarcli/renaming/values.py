"""What a written type says about its values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.renaming.declarations import Declarations, Type
from radarcli.syntax.text import bare_type, decode

JAVASCRIPT_BUILTINS = re.compile(
    r"[sS]tring|[nN]umber|[bB]oolean|Array|Object|Date|RegExp|Promise|Map|Set|Error|URL|JSON|Math|console|document"
)
"""Any other name there may be the project's own, imported or assigned under a new one."""
_OPEN = ("", "var", "auto", "any", "unknown", "dynamic", "mixed", "object", "Object")
_DECORATION = re.compile(r"^: *|@\w+\s*|\s*\| *(?:null|undefined)|^\? extends ")
_ARRAY = re.compile(r"^\[\]|(?:\[\]|\.\.\.)$")
_LAST_ARGUMENT = re.compile(r"[^<]*<(?:[^<>]*,)?\s*(.+)>\W*", re.DOTALL)
_COMPOUND = re.compile(r"[|{?]\s*\w|\w\s*&\s*\w|=>|\b(?:typeof|decltype)\b")
_POINTERS = ("Box", "Rc", "Arc", "shared_ptr", "unique_ptr", "Readonly")
_CONTAINERS = re.compile(
    r"(?:List|Map|Set|Collection|Queue|Deque|Stack|Iterator|Optional|Array|Vec|[vV]ector|map)$"
)


class Value(NamedTuple):
    types: list[Type]
    """Empty for a type from outside the project."""
    element: "Value | None" = None


OUTSIDE = Value([])
TEXT = Value([])
"""Java's strings, whose methods give nothing of the project's."""


def read_type(declared: Declarations, written: str, code: Code, place: Node) -> Value | None:
    """None if its values may be of any type."""
    written, language = _DECORATION.sub("", written.strip()), declared.space.language
    if _ARRAY.search(written):
        return Value([], read_type(declared, _ARRAY.sub("", written, count=1), code, place))
    name, inner = bare_type(written), _LAST_ARGUMENT.fullmatch(written)
    if (
        name in _OPEN
        or _COMPOUND.search(written.partition("<")[0].lstrip("?"))
        or _is_parameter(name, code, place)
    ):
        return None
    if inner and name in _POINTERS:
        return read_type(declared, inner[1], code, place)
    if found := declared.find_types(written, code, place):
        return Value(found)
    if inner and _CONTAINERS.search(name):
        return Value([], read_type(declared, inner[1], code, place))
    if language == "java":
        return TEXT if name in ("String", "StringBuilder") else OUTSIDE
    if language == "javascript":
        return OUTSIDE if JAVASCRIPT_BUILTINS.fullmatch(name) else None
    alias = re.compile(rb"\b(?:type|using|typedef|as)\b[^;\n]*\b%s\b\s*[=;,}<]" % re.escape(name.encode()))
    is_alias = any(alias.search(each.content) for each in declared.space.holders(name))
    return None if "<" in written or is_alias else OUTSIDE


def agree(values: Sequence[Value | None]) -> Value | None:
    """Any of several may apply, as with overloads and variables that are assigned twice."""
    known = [each for each in values if each is not None]
    if not known or len(known) < len(values) or len({bool(each.types) for each in known}) > 1:
        return None
    if all(each == known[0] for each in known):
        return known[0]
    return Value([*dict.fromkeys(owner for each in known for owner in each.types)])


def find_documented_type(code: Code, function: Node, parameter: Node) -> str:
    """From JSDoc."""
    above = function.prev_sibling
    comment = code.text(above) if above and above.is_extra else b""
    found = re.search(rb"@param *\{([^}]*)\} *%s\b" % re.escape(code.text(parameter)), comment)
    return decode(found[1]) if found else ""


def _is_parameter(name: str, code: Code, place: Node) -> bool:
    """Of a generic type or function, such as T."""
    declares = re.compile(rf"(?:[<\[,]|typename|class)\s*{re.escape(name)}\b")
    parts = (child for each in climb(place) for child in each.children)
    lists = (each for each in parts if "type_parameter" in each.type or "template_parameter" in each.type)
    return any(declares.search(decode(code.text(each))) for each in lists)
