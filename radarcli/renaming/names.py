"""Which names can be changed, to what, and who outside the project might notice."""

import re
from collections.abc import Sequence

from radarcli.errors import RadarError, RefusedRenameError
from radarcli.renaming.workspace import Workspace
from radarcli.syntax.languages import LANGUAGES, family_of
from radarcli.syntax.languages import table as reasons
from radarcli.syntax.records import Method

_IMPOSED = (
    reasons.CONSTRUCTOR,
    reasons.DISPATCH,
    reasons.ENTRY_POINT,
    reasons.FOREIGN,
    reasons.FRAMEWORK,
    reasons.MAGIC,
    reasons.STANDARD,
    "destructor",
    "operator",
    "option key",
)
_MARKS = {"ruby": r"{}[?!]?", "javascript": r"#?{}"}
_PUBLIC = {
    "java": rb"\b(?:public|protected)\b",
    "csharp": rb"\b(?:public|protected)\b",
    "rust": rb"\bpub\b(?!\()",
}
_PRIVATE = {"php": rb"\bprivate\b", "c": rb"\bstatic\b", "javascript": rb"\bprivate\b"}
_HARMLESS_DECORATORS = re.compile(
    r"\w*method|\w*property|[gs]etter|deleter|\w*cache|[oO]ver\w+|\w*context\w+|wraps|final"
)


def require_valid(new: str, method: Method) -> None:
    family = family_of(method.language)
    core = new.replace("$", "_") if family in ("java", "javascript") else new
    found = re.fullmatch(_MARKS.get(family, "{}").format(r"(\w+)"), core)
    if not (found and found[1].isidentifier()):
        raise RadarError(f"'{new[:80]}' is not a name in {method.language}; use letters, digits and _")
    if new == method.name:
        raise RefusedRenameError(f"the method is already named {new}")
    if new in LANGUAGES[method.language].reserved:
        raise RefusedRenameError(f"{new} is a keyword or a builtin in {method.language}; choose another name")
    if new.startswith("#") != method.name.startswith("#"):
        raise RefusedRenameError("adding or dropping # changes who can use a method; do that by hand")


def require_free_choice(methods: Sequence[Method], imposed: str = "") -> None:
    for method in methods:
        if method.exempt in _IMPOSED or method.name.endswith("="):
            imposed = f"the language or a framework finds it by that name ({method.exempt or 'setter'})"
    if imposed:
        raise RefusedRenameError(f"{methods[0].name} must keep its name: {imposed}")


def describe_reach(methods: Sequence[Method], space: Workspace) -> list[str]:
    notes = []
    if any(_is_public(each, space) for each in methods):
        notes.append(f"{methods[0].name} is public, so code outside this repository may use it.")
    decorators = {each for method in methods for each in method.decorators}
    odd = sorted(each for each in decorators if not _HARMLESS_DECORATORS.fullmatch(each.rpartition(".")[2]))
    if odd and space.language == "python":
        notes.append(f"The decorator {odd[0]} may register it under its name.")
    return notes


def _is_public(method: Method, space: Workspace) -> bool:
    code, node = space.find_name(method)
    header = code.content[code.starts[method.line - 1] : node.start_byte]
    if method.nested or method.test or method.name[0] in "_#":
        return False
    if space.language == "go":
        return method.name[0].isupper()
    if pattern := _PUBLIC.get(space.language):
        return bool(re.search(pattern, header)) or method.exempt in ("interface member", "trait member")
    if space.language == "javascript" and b"export" not in code.content:
        return False
    return not re.search(_PRIVATE.get(space.language, rb"\bprivate\b"), header)
