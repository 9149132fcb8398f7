"""Tells from a path alone that a project's authors did not write the code in it."""

import os
import re
from pathlib import Path

VENDORED = "vendored code"
GENERATED = "generated code"
MINIFIED = "minified code"
ENVIRONMENT = "a virtual environment"
BUILD_OUTPUT = "build output"

_VENDORED_FOLDERS = re.compile(
    r"_?vendor(ed)?|(third|3rd)[-_]?party|node_modules|bower_components|jspm_packages|\.yarn"
    r"|(site|dist)-packages|__pypackages__|\.eggs",
    re.IGNORECASE,
)
_BUILD_FOLDERS = frozenset({".next", ".nuxt", ".svelte-kit", ".tox", ".nox", "CMakeFiles"})
_TELLTALE_FILES = {"pyvenv.cfg": ENVIRONMENT, "conda-meta": ENVIRONMENT, "CACHEDIR.TAG": BUILD_OUTPUT}
# These names are also used for real packages, so each needs evidence, given relative to the folder.
_BUILD_EVIDENCE = {
    "build": ("CMakeCache.txt", "../build.gradle", "../build.gradle.kts", "lib/../../setup.py"),
    "dist": ("../package.json",),
    "obj": ("project.assets.json",),
    "target": ("../Cargo.toml", "../pom.xml"),
}
_MINIFIED_NAMES = re.compile(r"\.(min|bundle|chunk)\.[cm]?js$")
_GENERATED_NAMES = re.compile(
    r"_pb2(_grpc)?\.pyi?$|_pb\.(js|d\.ts|ts|rb)$|\.pb(\.gw)?\.(go|cc|c|h)$|\.(designer|g|g\.i)\.cs$"
    r"|\.(generated|gen)\.\w+$|_generated\.(go|h|rs)$|^zz_generated|^\.pnp\.|^lex\.yy\.c$|\.tab\.[ch]$",
    re.IGNORECASE,
)


def classify_folder(folder: Path) -> str:
    """Why the folder is left out of a scan, or an empty string."""
    if _VENDORED_FOLDERS.fullmatch(folder.name):
        return VENDORED
    for name, reason in _TELLTALE_FILES.items():
        if os.path.lexists(folder / name):
            return reason
    built = any(os.path.lexists(folder / name) for name in _BUILD_EVIDENCE.get(folder.name, ()))
    if folder.name in _BUILD_FOLDERS or (built and not os.path.lexists(folder / "__init__.py")):
        return BUILD_OUTPUT
    return ""


def classify_file(name: str) -> str:
    """Why a source file with this name is left out of a scan, or an empty string."""
    if _MINIFIED_NAMES.search(name):
        return MINIFIED
    return GENERATED if _GENERATED_NAMES.search(name) else ""
