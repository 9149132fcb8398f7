"""Whether every name in new code is defined somewhere."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from radarcli.editing import roles
from radarcli.editing.bindings import declares, find_uses
from radarcli.editing.code import Code
from radarcli.editing.imports import place_import
from radarcli.editing.origins import choose_import
from radarcli.editing.sources import Neighbours, group_language, lacks_member, load_standard
from radarcli.editing.splices import Splice
from radarcli.syntax.bindings import is_bound, whole_word

_JOINTS = (".", "?.", "&.", "::", "optional_chain")
_UPDATE = re.compile(r"assignment_(?:expr|statement)|(?:augmented|operator)_assignment")
"""Gives a value only to a name that exists."""
_LABELLED = ("argument", "literal_element", "name_colon")
_WRAPPER = re.compile(r"^(?:literal_element|template_(?:function|type)|generic_name)$")
_INHERITS = re.compile(rb"\bclass \w+(?:\(\w| extends | < | ?: ?[A-Z])")


def resolve_names(
    code: Code, splice: Splice, edited: Code, message: str, neighbours: Neighbours
) -> tuple[Splice, ...] | None:
    """The imports that the splice's text needs; None if it uses a name that cannot be had."""
    old = {(_find_owner(name), name.text) for name in _list_names(code, splice.start, splice.end)}
    statements: dict[bytes, None] = {}
    for name in _list_names(edited, splice.start, splice.start + len(splice.text)):
        owner = _find_owner(name)
        asked = bool(whole_word(edited.text(name)).search(message.encode(errors="replace")))
        if (owner, name.text) in old or roles.find_import(name):
            continue
        if owner is not None:
            unchecked = is_bound(name) or _hides_import(owner, name, edited)
            if not (unchecked or _may_have(owner, edited.text(name), code, neighbours, asked=asked)):
                return None
        elif not (_is_known(name, edited) or _is_inherited(edited.text(name), code)):
            if (statement := choose_import(name, edited, neighbours, asked=asked)) is None:
                return None
            statements[statement] = None
    return tuple(place_import(each, code) for each in statements if each)


def _may_have(owner: bytes, member: bytes, code: Code, neighbours: Neighbours, *, asked: bool) -> bool:
    """radar knows no types, so most owners may have any member."""
    if owner in (b"self", b"this", b"$this", b"cls"):
        inherited = member.startswith(b"__") or (asked and _INHERITS.search(code.content))
        return bool(inherited or whole_word(member).search(code.content)) or neighbours.mention(member)
    plain = owner in code.imports and code.text(code.imports[owner]) == b"import " + owner
    return not (code.source.language == "python" and plain and lacks_member(owner, member))


def _hides_import(owner: bytes, member: Node, code: Code) -> bool:
    """Whether the owner is a local variable with a module's name, as a parameter `string` may be."""
    function = roles.find_function(member)
    if owner not in code.imports or function is None:
        return False
    return any(_declares(each) and _find_home(each) == function for each in _list_free_uses(owner, code))


def _is_known(name: Node, code: Code) -> bool:
    text, standard = code.text(name), load_standard(code.source.language)
    if text in standard.free or (roles.is_builtin(code, text) and text not in standard.imports):
        return True
    if _declares(name) or _is_imported(text, code):
        return True
    function = roles.find_function(name)
    homes = ((each, _find_home(each)) for each in _list_free_uses(text, code) if _declares(each))
    return any(home is None or (home == function and _precedes(each, name)) for each, home in homes)


def _is_inherited(name: bytes, code: Code) -> bool:
    """What the file already uses without declaring it comes from somewhere."""
    uses = _list_free_uses(name, code)
    return bool({*map(_find_home, uses)} - {_find_home(each) for each in uses if _declares(each)})


def _is_imported(name: bytes, code: Code) -> bool:
    """And not just a part of the path in an import."""
    statement = code.text(code.imports[name]) if name in code.imports else b""
    if code.source.language == "python":
        return bool(
            re.search(rb"(?<![\w.])%s\b(?! as)" % re.escape(name), statement.partition(b"import ")[2])
        )
    if group_language(code.source.language) == "javascript":
        statement = statement.rpartition(b"from")[0]
    return bool(re.search(rb"\b%s\b(?![./]|::(?!\{self))" % re.escape(name), statement))


def _list_names(code: Code, start: int, end: int) -> Iterator[Node]:
    return filter(roles.is_name, code.list_leaves(start, end))


def _list_free_uses(name: bytes, code: Code) -> list[Node]:
    uses = find_uses(name, code, code.root)
    return [use for use in uses if _find_owner(use) is None and not roles.find_import(use)]


def _find_owner(name: Node) -> bytes | None:
    """What it is looked up in, if not the scope. Empty for a key, a keyword or a label."""
    kind = name.parent.type if name.parent else ""
    whole = name.parent if name.parent and _WRAPPER.search(kind) else name
    joint, after = whole.prev_sibling, whole.next_sibling
    if joint and (joint.type in _JOINTS or (joint.type == "->" and roles.is_member(name))):
        return (joint.prev_sibling and joint.prev_sibling.text) or b""
    labels = kind in _LABELLED and after is not None and after.type == ":"
    member = roles.is_member(name) and kind not in ("method_invocation", "call")
    return b"" if member or labels or name.type == "statement_identifier" else None


def _declares(name: Node) -> bool:
    if (parent := name.parent) is None or _UPDATE.search(parent.type):
        return False
    # In PHP the name is inside its variable.
    return declares(parent if parent.type == "variable_name" else name)


def _find_home(name: Node) -> Node | None:
    """The function that it is local to. A function's own name is not."""
    function = roles.find_function(name)
    header = function and (function.child_by_field_name("name") or function.child_by_field_name("declarator"))
    return None if header and name in (header, *header.children[:2]) else function


def _precedes(declaration: Node, use: Node) -> bool:
    """A comprehension's variable and an inner function may be used before they are declared."""
    parent = declaration.parent
    while parent and "pattern" in parent.type:
        parent = parent.parent
    if parent is None or parent.type == "for_in_clause" or roles.is_function(parent):
        return True
    unfinished = parent.type in ("variable_declarator", "assignment") and use.start_byte < parent.end_byte
    return declaration.start_byte < use.start_byte and not unfinished
