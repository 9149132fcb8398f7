"""Which of several namesakes a file means, by its package, its namespace and its imports."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.syntax.languages import family_of
from radarcli.syntax.text import decode

_CONTAINERS = re.compile(
    r"^(?:namespace_(?:definition|declaration)|mod_item|internal_module|module|class"
    r"|(?:class|struct|interface|enum|record)_(?:declaration|specifier))$"
)
_HEADING = re.compile(rb"^(?:<\?php\s+)?(?:package|namespace)\s+([\w.\\]+)\s*;", re.MULTILINE)
_ARGUMENTS = re.compile(r"[<\[(].*", re.DOTALL)
_ENDINGS = ("", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts")
STANDARD = ("std", "core", "alloc", "java", "javax", "System")


class Declared(Protocol):
    @property
    def code(self) -> Code: ...

    @property
    def node(self) -> Node: ...


Item = TypeVar("Item", bound=Declared)


def find_namespace(code: Code, node: Node) -> tuple[str, ...]:
    """The package, modules and classes round a node, outermost first."""
    holders = (each for each in climb(node.parent) if _CONTAINERS.match(each.type))
    names = [decode(code.text(name)) for each in holders if (name := each.child_by_field_name("name"))]
    return *_find_package(code), *(word for name in reversed(names) for word in re.findall(r"\w+", name))


@lru_cache(maxsize=4096)
def _find_package(code: Code) -> tuple[str, ...]:
    path, language = code.source.path, code.source.language
    if language == "go":
        return tuple(filter(None, path.split("/")[:-1]))
    if language == "rust":
        parts = path.removesuffix(".rs").replace("-", "_").split("/")
        return tuple(each for each in parts if each not in ("src", "mod", "lib", "main"))
    heading = _HEADING.search(code.content)
    return tuple(re.findall(r"\w+", decode(heading[1]))) if heading else ()


def choose_type(namesakes: Sequence[Item], written: str, code: Code, place: Node) -> list[Item]:
    words = re.findall(r"[\w$]+", _ARGUMENTS.sub("", written.lstrip("[]")))
    qualified = re.search(r"\w\s*(?:\.|::|\\)\s*[\w$]+\W*$", _ARGUMENTS.sub("", written))
    return choose(namesakes, words[-1], words[-2] if qualified else "", code, place) if words else []


def choose(namesakes: Sequence[Item], name: str, qualifier: str, code: Code, place: Node) -> list[Item]:
    """All that remain possible. `qualifier` is the word before the name in a path."""
    language, here = family_of(code.source.language), find_namespace(code, place)
    if language == "go":
        return _choose_in_go(namesakes, qualifier, code)
    local = [each for each in namesakes if each.code is code]
    if not (qualifier or local) and language != "c" and (statement := code.imports.get(name.encode())):
        if language == "javascript":
            return _choose_in_javascript(namesakes, code, statement)
        before = decode(code.text(statement)).rpartition(name)[0]
        if set(re.findall(r"\w+", before)[1:2]) & set(STANDARD):
            return []
        qualifier = ["", *re.findall(r"(\w+)(?:\.|::|\\)", re.sub(r"\{[^{}]*\}|[\w:]+,", "", before))][-1]
    if qualifier and qualifier not in ("crate", "self", "super"):
        found = [each for each in namesakes if find_namespace(each.code, each.node)[-1:] == (qualifier,)]
        # A module may pass on what another declares.
        passed_on = language in ("rust", "javascript") and qualifier not in STANDARD
        return _keep_nearest(found, code, place, here) or ([*namesakes] if passed_on else [])
    nearest = _keep_nearest(namesakes, code, place, here)
    if language == "java" and nearest and not local:
        # Without an import, only the package's own types and inherited ones can be meant.
        package = _find_package(code)
        near = [each for each in nearest if find_namespace(each.code, each.node) == package]
        return near or [each for each in namesakes if _is_reached_in_java(each, code)]
    return nearest


def _is_reached_in_java(item: Declared, code: Code) -> bool:
    namespace = find_namespace(item.code, item.node)
    return namespace != _find_package(item.code) or f"{'.'.join(namespace)}.*".encode() in code.content


def _keep_nearest(namesakes: Sequence[Item], code: Code, place: Node, here: tuple[str, ...]) -> list[Item]:
    around = [*climb(place)]

    def nearness(item: Item) -> tuple[int, int]:
        namespace, holder = find_namespace(item.code, item.node), item.node.parent
        depth = len(around) - around.index(holder) if item.code is code and holder in around else 0
        return depth or int(item.code is code) - 1, len(namespace) if here[
            : len(namespace)
        ] == namespace else -1

    best = max(map(nearness, namesakes), default=None)
    return [each for each in namesakes if nearness(each) == best]


def _choose_in_go(namesakes: Sequence[Item], qualifier: str, code: Code) -> list[Item]:
    if not qualifier:
        return [each for each in namesakes if _find_package(each.code) == _find_package(code)]
    imported = find_go_import(code, qualifier)
    ranked = {each: "/".join(_find_package(each.code)) for each in namesakes}
    found = [each for each, folder in ranked.items() if folder and imported.endswith(f"/{folder}")]
    clause = re.compile(rb"^package %s\b" % re.escape(qualifier.encode()), re.MULTILINE)
    outside = "." not in imported.partition("/")[0] and not found
    return found or [
        each for each in namesakes if not (ranked[each] or outside) and clause.search(each.code.content)
    ]


def find_go_import(code: Code, name: str) -> str:
    """The path that is imported under a name, or nothing."""
    for statement in set(code.imports.values()):
        for alias, path in re.findall(
            r'(?:(\w+)[ \t]+)?"([^"]+)"', decode(code.text(statement)).replace("import", "", 1)
        ):
            if name == (alias or re.sub(r"[./]v\d+$", "", path).rpartition("/")[2]):
                return str(path)
    return ""


def _choose_in_javascript(namesakes: Sequence[Item], code: Code, statement: Node) -> list[Item]:
    files = {each.code.source.path: each.code for each in namesakes}
    module = find_module(files, code, statement.child_by_field_name("source") or statement)
    return [each for each in namesakes if module in (None, each.code)]


def find_module(files: Mapping[str, Code], code: Code, source: Node) -> Code | None:
    """The file that a JavaScript import's string names by a relative path."""
    if not (written := decode(code.text(source))[1:-1]).startswith("."):
        return None
    path = posixpath.normpath(posixpath.join(posixpath.dirname(code.source.path), written))
    stems = (path, re.sub(r"\.[cm]?jsx?$", "", path), posixpath.normpath(f"{path}/index"))
    return next((files[stem + end] for stem in stems for end in _ENDINGS if stem + end in files), None)
