"""All that a server can be asked to do.

A job is a generator that takes a `Progress` and JSON values, and yields JSON values or bytes. It gives the
same results in the calling process, where it runs when there is no server.
"""

from collections.abc import Generator, Sequence
from importlib import import_module
from typing import Any

from radarcli.progress import Progress

_JOBS = {
    "call_model": "radarcli.models.residents",
    "load_model": "radarcli.models.residents",
    "find_device": "radarcli.models.residents",
    "list_models": "radarcli.models.residents",
    "answer_request": "radarcli.suggest.suggester",
    "check_staged": "radarcli.hooks.checking",
    "find_missed": "radarcli.hooks.missing",
}


def start_job(job: str, arguments: Sequence[Any], progress: Progress) -> Generator[Any, None, None]:
    results: Generator[Any, None, None] = getattr(import_module(_JOBS[job]), job)(progress, *arguments)
    return results


def needs_surroundings(job: str) -> bool:
    """Whether it reads the caller's working directory and environment."""
    return not _JOBS[job].startswith("radarcli.models")
