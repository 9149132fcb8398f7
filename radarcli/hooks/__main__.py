"""The process that a git hook starts. It imports little, and leaves the work to the server."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from radarcli.report.sanitize import sanitize
from radarcli.server.client import run_job

if TYPE_CHECKING:
    from radarcli.hooks.checking import Unchecked

STOP = 10
"""The exit status that stops a commit; hooks/launcher.sh knows it."""
_PATIENCE = 5
_MOST_LISTED = 10


class _Clock:
    """The job's first event gives the time limit, since it is a setting."""

    def __init__(self) -> None:
        self._start, self.limit = time.monotonic(), 3.0 * _PATIENCE

    def __call__(self) -> float:
        return self._start + self.limit


def run_pre_commit(files: Sequence[str]) -> bool:
    """Whether to stop the commit."""
    clock, stop, findings = _Clock(), False, list[dict[str, Any]]()
    unchecked: list[Unchecked] | None = None
    try:
        for event in run_job("check_staged", files, patience=_PATIENCE, deadline=clock):
            if "limit" in event:
                clock.limit, findings, stop = event["limit"], [], False
            unchecked = event.get("unchecked", unchecked and unchecked[event.get("checked", 0) :])
            for line in event.get("skipped", ()):
                _say(f"radar: did not check {line}")
            findings += event.get("findings", [])
            stop |= event.get("stop", False)
    except TimeoutError:
        if unchecked != []:
            _report_unchecked(unchecked, clock.limit)
    finally:
        if findings:
            from radarcli.report.hooks import print_warnings

            print_warnings(findings, stop=stop)
    return stop


def run_commit_msg(file: str) -> bool:
    clock, stop = _Clock(), False
    try:
        # A server that is busy may be loading a model, and this hook waits for none.
        for event in run_job("find_missed", file, start=False, patience=0.3, deadline=clock):
            clock.limit, stop = event.get("limit", clock.limit), event.get("stop", stop)
            for line in event.get("lines", ()):
                _say(line)
    except TimeoutError:
        if not stop:
            _say("radar: no time to look for missed places; run `radar edit --commit HEAD`")
    return stop


def _report_unchecked(unchecked: "Sequence[Unchecked] | None", limit: float) -> None:
    what = "any staged method" if unchecked is None else "these methods"
    _say(f"radar: no time within {limit:g} s to check {what}; run `radar names scan`, or raise hook-timeout")
    for path, line, name in (unchecked or ())[:_MOST_LISTED]:
        _say(f"  {path}:{line}: {name}")
    if rest := (unchecked or ())[_MOST_LISTED:]:
        paths = [*dict.fromkeys(path for path, _, _ in rest)]
        ending = ", ..." * (len(paths) > _MOST_LISTED)
        _say(f"  and {len(rest):,} more, in {', '.join(paths[:_MOST_LISTED])}{ending}")


def _say(text: str) -> None:
    print(sanitize(text, sys.stderr), file=sys.stderr)


def main() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        match sys.argv[1:]:
            case ["pre-commit", *files]:
                stop = run_pre_commit(files)
            case ["commit-msg", file]:
                stop = run_commit_msg(file)
            case _:
                sys.exit("usage: radar-hook pre-commit [FILE...] | commit-msg FILE")
    except KeyboardInterrupt:
        stop = True
    except Exception as error:
        from radarcli.crashes import explain_failure

        with suppress(OSError):
            _say(f"radar: {sys.argv[1]} hook skipped: {explain_failure(error)}")
        stop = False
    sys.exit(STOP * stop)


if __name__ == "__main__":
    main()
