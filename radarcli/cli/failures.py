"""The one place where a failure becomes a message and an exit code."""

import os
import platform
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from radarcli import __version__
from radarcli.cli.terminal import print_notice
from radarcli.errors import RadarError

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
    except RadarError as error:
        _fail(str(error), EXIT_ERROR)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else _first_line(error), EXIT_ERROR)
    except Exception as error:
        _fail(f"internal error ({type(error).__name__}: {_first_line(error)}); {_log(error)}", EXIT_ERROR)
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


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _log(error: Exception) -> str:
    """Save the traceback, and say what to do next."""
    from radarcli.cache import create_private_file  # `--help` has no use for SQLite.

    heading = (
        f"radar {__version__}, Python {platform.python_version()}, {platform.platform()}\n{sys.argv}\n\n"
    )
    try:
        file = create_private_file("crash.log")
        file.write_text(heading + "".join(traceback.format_exception(error)), "utf-8", "backslashreplace")
    except OSError:
        return "set RADAR_CACHE_DIR to a writable folder and run again to save the details"
    return f"please report it with {file}"
