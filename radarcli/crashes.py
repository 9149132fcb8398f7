"""A failure in one line. The traceback of a bug goes to a file."""

import platform
import sys
import traceback

from radarcli import __version__
from radarcli.errors import RadarError, describe_os_error, first_line
from radarcli.folders import create_private_file


def explain_failure(error: Exception) -> str:
    if isinstance(error, RadarError):
        return str(error)
    if isinstance(error, OSError):
        return describe_os_error(error)
    return f"internal error ({type(error).__name__}: {first_line(error)}); {_log(error)}"


def _log(error: Exception) -> str:
    """Save the traceback, and say what to do next."""
    heading = (
        f"radar {__version__}, Python {platform.python_version()}, {platform.platform()}\n{sys.argv}\n\n"
    )
    try:
        file = create_private_file("crash.log")
        file.write_text(heading + "".join(traceback.format_exception(error)), "utf-8", "backslashreplace")
    except OSError:
        return "set RADAR_CACHE_DIR to a writable folder and run again to save the details"
    return f"please report it with {file}"
