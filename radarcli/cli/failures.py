"""The one place where a failure becomes a message and an exit code."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from radarcli.cli.terminal import print_notice

EXIT_ERROR = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
EXIT_INTERRUPTED = 130
EXIT_CLOSED_PIPE = 141


def run_guarded(action: Callable[[], object]) -> NoReturn:
    """Run the action, then exit: with the integer that it returns, if it returns one, or else with 0."""
    try:
        try:
            outcome = action()
        finally:
            # Buffered output can still fail, and at the interpreter's exit nothing would handle it.
            _flush_stdout()
    except BrokenPipeError:
        sys.exit(EXIT_CLOSED_PIPE)
    except KeyboardInterrupt:
        _fail("interrupted", EXIT_INTERRUPTED)
    except Exception as error:
        from radarcli.crashes import explain_failure

        _fail(explain_failure(error), EXIT_ERROR)
    sys.exit(outcome if type(outcome) is int else 0)


def _flush_stdout() -> None:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _fail(message: str, code: int) -> NoReturn:
    with suppress(OSError):
        print_notice(f"radar: {message}")
    sys.exit(code)
