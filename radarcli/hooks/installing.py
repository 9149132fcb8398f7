"""Putting radar into a repository's hooks, and taking it out again.

Each hook gets one line, which runs a launcher in git's own folder. An existing shell script keeps its name
and place, since hook managers depend on both. Any other hook moves, under its own name, to a folder beside
the hooks folder that links to all its former neighbours.
"""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import resources
from pathlib import Path

from radarcli import git
from radarcli.errors import RadarError

HOOKS = ("pre-commit", "commit-msg")
_LINE = re.compile(rb"^radar_hook=.*# radar hook, format \d+\n", re.MULTILINE)
_SHELL = re.compile(rb"#![^\n]*[/ ](?:ba|da|k|z)?sh\b[^\n]*\n")
_OWN_START = b"#!/bin/sh\n# Written by `radar hooks install`.\n"
_ASIDE = ".before-radar"


class Hooks:
    def __init__(self, root: Path) -> None:
        self._root, self._launcher = root, git.find_shared_path(root, "radar-hook")
        self.folder = git.find_hooks_folder(root)
        self._aside = self.folder.with_name(self.folder.name + _ASIDE)

    def install(self) -> Iterator[str]:
        """Yields the hooks that the user must change."""
        python = os.fsencode(shlex.quote(sys.executable))
        _replace(self._launcher, _read_script("launcher.sh").replace(b"@PYTHON@", python), 0o755)
        for name in HOOKS:
            if self._may_change(name):
                self._add(name)
            elif not self.is_called(name):
                yield name

    def uninstall(self) -> Iterator[str]:
        """Yields the hooks that keep the line, where it now does nothing."""
        self._launcher.unlink(missing_ok=True)
        for name in HOOKS:
            if self._is_shared() or (self.folder / name).is_symlink():
                yield from [name] * self.is_called(name)
            else:
                self._remove(name)
        if self._aside.is_dir() and not any(os.path.lexists(self._aside / name) for name in HOOKS):
            for entry in self._aside.iterdir():
                if entry.is_symlink() or entry.name == ".gitignore":
                    entry.unlink()
            with suppress(OSError):
                self._aside.rmdir()

    def is_called(self, name: str) -> bool:
        """Whether git will run radar's line. The pre-commit framework renames a hook that it finds."""
        places = (self.folder / name, self.folder / f"{name}.legacy")
        return any(os.access(each, os.X_OK) and _LINE.search(_read(each)) for each in places)

    def find_interpreter(self) -> Path | None:
        found = re.search(rb"^python=(.*?)\nif ", _read(self._launcher), re.MULTILINE | re.DOTALL)
        return Path(*shlex.split(os.fsdecode(found[1]))) if found else None

    def _is_shared(self) -> bool:
        return not any(map(self.folder.is_relative_to, (self._root, self._launcher.parent)))

    def _may_change(self, name: str) -> bool:
        """A tracked hook that moved aside would be lost to the rest of the team."""
        hook = self.folder / name
        return not self._is_shared() and (_is_shell_script(hook) or not git.is_tracked(self._root, hook))

    def _add(self, name: str) -> None:
        hook, line = self.folder / name, write_line(name)
        if _is_shell_script(hook):
            start, _, rest = _LINE.sub(b"", hook.read_bytes()).partition(b"\n")
            own = _OWN_START.partition(b"\n")[2] * hook.read_bytes().startswith(_OWN_START)
            _replace(hook, start + b"\n" + own + line + rest.removeprefix(own))
        elif not self.is_called(name):
            self.folder.mkdir(parents=True, exist_ok=True)
            if moved := os.path.lexists(hook):
                self._set_aside(hook)
            _replace(hook, _OWN_START + line + self._write_call(name) * moved, 0o755)

    def _set_aside(self, hook: Path) -> None:
        if os.path.lexists(self._aside / hook.name):
            raise RadarError(f"{self._aside / hook.name} holds an earlier hook; keep one of it and {hook}")
        self._aside.mkdir(exist_ok=True)
        (self._aside / ".gitignore").write_text("*\n")
        for entry in self.folder.iterdir():
            if entry.name not in HOOKS and not os.path.lexists(self._aside / entry.name):
                with suppress(OSError):  # Windows may refuse links.
                    (self._aside / entry.name).symlink_to(Path("..", self.folder.name, entry.name))
        hook.rename(self._aside / hook.name)

    def _write_call(self, name: str) -> bytes:
        place = shlex.quote(f"/../{self._aside.name}/{name}")
        return os.fsencode(f'earlier="$(dirname "$0")"{place}\n[ ! -x "$earlier" ] || exec "$earlier" "$@"\n')

    def _remove(self, name: str) -> None:
        for hook in (self.folder / name, self.folder / f"{name}.legacy"):
            if hook.is_symlink() or not _LINE.search(content := _read(hook)):
                continue
            rest = _LINE.sub(b"", content)
            if rest == _OWN_START + self._write_call(name) and os.path.lexists(self._aside / name):
                (self._aside / name).replace(hook)
            elif rest == _OWN_START:
                hook.unlink()
            else:
                _replace(hook, rest)


def write_line(name: str) -> bytes:
    return _read_script("line.sh").replace(b"@HOOK@", name.encode())


def _is_shell_script(hook: Path) -> bool:
    return not hook.is_symlink() and os.access(hook, os.X_OK) and bool(_SHELL.match(_read(hook)))


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


def _read_script(name: str) -> bytes:
    return (resources.files("radarcli_hooks") / name).read_text().encode()


def _replace(file: Path, content: bytes, mode: int | None = None) -> None:
    """At once, and keeping its mode unless one is given."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        if mode is None:
            shutil.copymode(file, draft)
        else:
            draft.chmod(mode)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
