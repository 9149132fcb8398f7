"""Questions for jedi, which reads the project and its environment, and runs none of their code."""

import os
import sys
import sysconfig
from functools import cache
from pathlib import Path
from typing import Any

import jedi
from tree_sitter import Node

from radarcli.editing.code import Code
from radarcli.folders import cache_dir
from radarcli.renaming.python_symbols import Symbol, name_symbol
from radarcli.renaming.workspace import Workspace
from radarcli.suggest.installed import SITE_PACKAGES
from radarcli.syntax.records import Source
from radarcli.syntax.text import decode

_VARIANT = "_radar_variant"
"""Ends the name of a changed copy of a file, which jedi would otherwise give to whatever imports the file."""
_PROBE = Code(Source("probe.py", "python", b""))


class Oracle:
    """Each answer lists the definitions that a name may reach, and is empty if jedi cannot tell."""

    def __init__(self, space: Workspace) -> None:
        jedi.settings.cache_directory = str(cache_dir() / "jedi")
        self._space, self._environment = space, jedi.InterpreterEnvironment()
        self._project = jedi.Project(
            space.root, sys_path=_list_search_paths(space), load_unsafe_extensions=False
        )
        self._script, self._importable = cache(self._open_original), cache(self._find_import)
        self._members = cache(self._find_members)

    def go_to(self, code: Code, node: Node, after: bytes = b"", *, guess: bool = False) -> list[Symbol]:
        """As if `after` followed it. With `guess`, parameters take types from their callers."""
        content = code.content[: node.end_byte] + after + code.content[node.end_byte :]
        return self._go_to(code, content, node.start_byte, guess)

    def go_to_global(self, code: Code, name: str) -> list[Symbol]:
        return self._go_to(code, code.content + b"\n" + name.encode(), len(code.content) + 1)

    def inherit(self, code: Code, base: Node, name: str) -> list[Symbol]:
        """What a base has by that name, as a class and as an instance."""
        classes = self._ask(code, code.content, base.end_byte - 1, "infer")
        if len(classes) == 1 and classes[0].type == "class" and base.type != "call":
            own = classes[0]
            # Asking by its full name spares parsing the file again.
            if opening := self._importable(own.module_name, own.full_name, (own.module_path, own.line)):
                return self._members(opening, name)
        return self._append_member(code, code.content[: base.end_byte], name, code.content[base.end_byte :])

    def _find_import(self, module: str, full_name: str, place: tuple[Path, int]) -> bytes:
        opening = f"import {module}\n{full_name}".encode()
        found = self._ask(_PROBE, opening, len(opening) - 1, "infer")
        return opening if [(each.module_path, each.line) for each in found] == [place] else b""

    def _find_members(self, opening: bytes, name: str) -> list[Symbol]:
        return self._append_member(_PROBE, opening, name, b"")

    def _append_member(self, code: Code, above: bytes, name: str, below: bytes) -> list[Symbol]:
        ways = (above + b".", above + b"().")
        return [each for way in ways for each in self._go_to(code, way + name.encode() + below, len(way))]

    def _go_to(self, code: Code, content: bytes, offset: int, guess: bool = False) -> list[Symbol]:
        return [self._identify(each, code) for each in self._ask(code, content, offset, "goto", guess)]

    def _ask(self, code: Code, content: bytes, offset: int, question: str, guess: bool = False) -> list[Any]:
        jedi.settings.dynamic_params = guess
        *above, before = decode(content[:offset]).split("\n")
        path = self._space.root / code.source.path
        try:
            original = content == code.content
            script = (
                self._script(code, guess)
                if original
                else self._open(content, path.with_stem(path.stem + _VARIANT))
            )
            options = {"follow_imports": True} if question == "goto" else {}
            return list(getattr(script, question)(len(above) + 1, len(before), **options))
        except Exception:  # jedi fails on some valid code.
            return []

    def _open_original(self, code: Code, _guess: bool) -> Any:
        return self._open(code.content, self._space.root / code.source.path)

    def _open(self, content: bytes, path: Path) -> Any:
        return jedi.Script(decode(content), path=path, project=self._project, environment=self._environment)

    def _identify(self, found: Any, asked: Code) -> Symbol:
        path = found.module_path and Path(os.path.relpath(found.module_path, self._space.root)).as_posix()
        code = asked if path and Path(path).stem.endswith(_VARIANT) else self._space.files.get(path)
        if code and found.type != "module" and found.line:
            names = self._space.list_names(code, found.name)
            nodes = [each for each in names if each.start_point.row + 1 == found.line]
            if node := min(nodes, key=lambda each: abs(each.start_point.column - found.column), default=None):
                return name_symbol(code, node)
        return "", found.full_name or found.name


def _list_search_paths(space: Workspace) -> list[str]:
    """The project's own come first, since a copy of it may be installed."""
    packages = {Path(path).parent for path in space.files if Path(path).stem == "__init__"}
    tops = sorted({each.parent for each in packages if each.parent not in packages} | {Path("src")})
    homes: list[Path | str] = [
        space.root / ".venv",
        space.root / "venv",
        *filter(None, map(os.getenv, ("VIRTUAL_ENV", "CONDA_PREFIX"))),
    ]
    installed = [each for home in homes for below in SITE_PACKAGES for each in Path(home).glob(below)]
    standard = [each for each in sys.path if each.startswith(sysconfig.get_path("stdlib"))]
    own = [space.root, *(space.root / each for each in tops)]
    return [*map(str, (*own, *standard, *(installed or [Path(sysconfig.get_path("purelib"))])))]
