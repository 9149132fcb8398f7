"""All the files in which a rename may matter. The settings' excludes do not hide a use."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from tree_sitter import Node

from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.editing.code import Code
from radarcli.progress import Progress
from radarcli.scan.files import Projects
from radarcli.scan.reading import display_path, parse_sources
from radarcli.syntax.languages import family_of, language_of
from radarcli.syntax.records import Method, Source
from radarcli.syntax.text import decode

_LARGEST_FILE = 20_000_000
_SNIFFED_BYTES = 8000


class Workspace:
    def __init__(self, file: Path, language: str, progress: Progress) -> None:
        listing = Projects(Settings()).find(file)
        self.root, self.progress, self.language = listing.root, progress, family_of(language)
        self.files: dict[str, Code] = {}
        """The sources that can call a function of this language."""
        self.others: list[Code] = []
        """Every other text file."""
        for path in sorted({*listing.languages, *listing.others, *listing.skipped}):
            place, own = self.root / path, language_of(path)
            if path in listing.languages and family_of(listing.languages[path]) == self.language:
                self.files[path] = Code(Source(path, listing.languages[path], place.read_bytes()))
            elif not place.is_symlink() and place.is_file() and place.stat().st_size < _LARGEST_FILE:
                with suppress(PermissionError), place.open("rb") as stream:
                    if b"\0" not in (start := stream.read(_SNIFFED_BYTES)):
                        self.others.append(Code(Source(path, own.name if own else "", start + stream.read())))
        self.holders = cache(self._find_holders)
        self._parsed: dict[str, tuple[Method, ...]] = {}

    def namesakes(self, name: str, within: Sequence[Code] | None = None) -> list[Method]:
        methods = self.list_methods(self.holders(name) if within is None else within)
        return [each for each in methods if each.name == name and self.files[each.path].root]

    def list_methods(self, codes: Sequence[Code]) -> list[Method]:
        if new := [code.source for code in codes if code.source.path not in self._parsed]:
            with Cache(self.progress) as store:
                parsed, refused = parse_sources(new, store)
            self._parsed |= dict.fromkeys(refused, ()) | {file.path: file.methods for file in parsed}
        return [method for code in codes for method in self._parsed[code.source.path]]

    def find_name(self, method: Method) -> tuple[Code, Node]:
        code = self.files[method.path]
        line, name = code.lines[method.line - 1], method.name.encode()
        places = [found.start() for found in re.finditer(re.escape(name), line)] or [0]
        at = min(places, key=lambda at: abs(len(decode(line[:at])) + 1 - method.column))
        at += code.starts[method.line - 1]
        assert code.root
        return code, code.root.descendant_for_byte_range(at, at + len(name)) or code.root

    def list_names(self, code: Code, name: str) -> Iterator[Node]:
        """The tokens of code that are spelled so."""
        for start, end in find_word(code, name) if code.root else ():
            node = code.root and code.root.descendant_for_byte_range(start, end)
            if node and node.byte_range == (start, end) and is_name(node):
                yield node

    def show(self, code: Code, offset: int) -> str:
        return f"{display_path(self.root, code.source.path)}:{code.row(offset) + 1}"

    def _find_holders(self, name: str) -> list[Code]:
        return [code for code in self.files.values() if next(find_word(code, name), None)]


def find_word(code: Code, name: str) -> Iterator[tuple[int, int]]:
    """PHP's function names have no case."""
    language, spelled = code.source.language, name.encode()
    if language == "php" or spelled in code.content:
        letter = rb"[\w\x80-\xff%s]" % (b"$" * (language not in ("", "python", "ruby")))
        pattern = rb"%s(?<!%s.{%d})(?!%s)" % (re.escape(spelled), letter, len(spelled), letter)
        yield from (
            each.span() for each in re.finditer(pattern, code.content, re.IGNORECASE * (language == "php"))
        )


def is_name(node: Node) -> bool:
    return "identifier" in node.type or node.type in ("name", "constant", "implicit_parameter")
