"""Runs the spell checkers `typos` and `codespell`, with their default settings, on a copy of a project."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from radarcli.errors import RadarError

Complaints = dict[tuple[str, int], set[str]]
"""The lower-case words that a tool objects to, by path and line."""

_FILES_PER_RUN = 500


def find_peers() -> dict[str, str]:
    """The programs of those that are installed."""
    search = os.pathsep.join((sysconfig.get_path("scripts"), os.environ.get("PATH", "")))
    return {name: program for name in ("typos", "codespell") if (program := shutil.which(name, path=search))}


def run_peer(name: str, program: str, root: Path, paths: Sequence[str]) -> Complaints:
    options, read = (
        (["--isolated", "--format=json"], _read_typos) if name == "typos" else ([], _read_codespell)
    )
    complaints: Complaints = defaultdict(set)
    for start in range(0, len(paths), _FILES_PER_RUN):
        files = [f"./{path}" for path in paths[start : start + _FILES_PER_RUN]]
        run = subprocess.run(
            [program, *options, *files], cwd=root, capture_output=True, encoding="utf-8", errors="replace"
        )
        if run.returncode not in (0, 2 if name == "typos" else 65):
            raise RadarError(f"{name} failed with exit status {run.returncode}; mend or uninstall it")
        for path, line, word in read(run.stdout):
            complaints[Path(path).as_posix(), line].add(word.lower())
    return complaints


def _read_typos(output: str) -> Iterator[tuple[str, int, str]]:
    for entry in map(json.loads, output.splitlines()):
        if entry["type"] == "typo" and "line_num" in entry:
            yield entry["path"], entry["line_num"], entry["typo"]


def _read_codespell(output: str) -> Iterator[tuple[str, int, str]]:
    for path, line, word in re.findall(r"^(.+):(\d+): (\S+) ==>", output, re.MULTILINE):
        yield path, int(line), word
