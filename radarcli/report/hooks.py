"""The pre-commit hook's warnings."""

import shlex
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from typing import Any

from radarcli.report.sanitize import sanitize
from radarcli.report.style import count_of
from radarcli.report.text import print_findings
from radarcli.scan.findings import Finding

_MOST_PATHS = 3


def print_warnings(rows: Sequence[Mapping[str, Any]], *, stop: bool) -> None:
    findings = [Finding(**row) for row in rows]
    paths = [*dict.fromkeys(f"./{each.path}" if each.path[0] == "-" else each.path for each in findings)]
    command = shlex.join(["radar", "names", "fix", *(paths if len(paths) <= _MOST_PATHS else ())])
    # A later scan has no earlier body to compare with, so `fix` would not find a drift.
    if drifted := [each for each in findings if each.rule == "drift"]:
        command = shlex.join(["radar", "names", "rename", f"./{drifted[0].path}:{drifted[0].line}", "NEW"])
    outcome = "so the commit was stopped (--no-verify lets it through)" if stop else "which stops no commit"
    with redirect_stdout(sys.stderr):
        print_findings(findings)
        print(
            sanitize(
                f"radar: {count_of(len(findings), 'finding')}, {outcome}. To rename: {command}", sys.stdout
            )
        )
