"""Where a language's installed library sources are. Nothing is run to find them."""

import glob
import os
import re
import shutil
import sysconfig
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from radarcli.syntax.languages import family_of

_MOST_PACKAGES = 8
_PACKAGE_BYTES = 1_000_000
_STANDARD_BYTES = 10_000_000
SITE_PACKAGES = ("lib/python*/site-packages", "Lib/site-packages")
_PACKAGES = {
    "python": [
        f"{environment}/{below}/*"
        for environment in (".venv", "venv", "$VIRTUAL_ENV", "$CONDA_PREFIX")
        for below in SITE_PACKAGES
    ],
    "javascript": ["node_modules/*", "node_modules/@*/*"],
    "go": ["~/go/pkg/mod/*/*/*@*"],
    "rust": ["~/.cargo/registry/src/*/*"],
    "ruby": ["vendor/bundle/ruby/*/gems/*"],
    "php": ["vendor/*/*"],
}
"""Patterns for the folders of packages, from the project's root."""
_VERSION = re.compile(r"(@v|-)[0-9].*")


@dataclass(frozen=True, slots=True)
class Library:
    name: str
    language: str
    location: Path
    """A folder, or a zip file."""
    budget: int
    """How many bytes of its source to read."""
    wanted: str = ""
    """A regular expression for the start of its paths."""


def find_packages(language: str, root: Path, mentions: Counter[str]) -> list[Library]:
    """Those that the most files of the project mention by name."""
    folders: dict[str, Path] = {}
    for pattern in _PACKAGES.get(family_of(language), ()):
        expanded = os.path.expanduser(os.path.expandvars(pattern))  # noqa: PTH111
        for found in sorted(glob.glob(expanded, root_dir=root)):  # noqa: PTH207 (patterns may be absolute)
            folders[_VERSION.sub("", Path(found).name)] = root / found

    def count(name: str) -> int:
        return mentions[name.replace("-", "_")] or min(mentions[part] for part in name.split("-"))

    used = sorted(
        (name for name in folders if count(name) and folders[name].is_dir()), key=count, reverse=True
    )
    return [Library(name, language, folders[name], _PACKAGE_BYTES) for name in used[:_MOST_PACKAGES]]


def find_standard_library(language: str) -> Library | None:
    places = (each for each in _propose_standard(language) if each[0].exists())
    return next((Library(language, language, path, _STANDARD_BYTES, wanted) for path, wanted in places), None)


def _propose_standard(language: str) -> Iterator[tuple[Path, str]]:
    if language == "python":
        yield Path(sysconfig.get_path("stdlib")), r"(?!idlelib|lib2to3|turtle|tkinter|encodings|pydoc_data)"
    elif language == "java":
        for home in _find_homes("JAVA_HOME", "javac"):
            yield home / "lib/src.zip", r"java\.base/java/(util|io|nio|net|time|text)/"
    elif language == "go":
        for home in _find_homes("GOROOT", "go"):
            yield home / "src", r"(?!cmd|internal|runtime|syscall)"
    elif language == "rust":
        toolchains = Path(os.environ.get("RUSTUP_HOME") or Path.home() / ".rustup") / "toolchains"
        for path in sorted(toolchains.glob("*/lib/rustlib/src/rust/library"), reverse=True):
            yield path, r"(std|alloc|core)(/|$)"


def _find_homes(variable: str, program: str) -> Iterator[Path]:
    if home := os.environ.get(variable):
        yield Path(home)
    if found := shutil.which(program):
        yield Path(found).resolve().parent.parent
