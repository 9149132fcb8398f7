"""Applies the naming conventions in a language's table."""

import re
from collections.abc import Sequence
from functools import lru_cache

from radarcli.syntax.languages import LANGUAGES
from radarcli.syntax.languages.table import Convention


def imposed_by_convention(
    language: str, name: str, types: Sequence[str], decorators: Sequence[str], parameters: str
) -> str:
    """Why the author cannot choose this name, or "". `types` are the method's own type and its bases."""
    if not name.strip("_"):
        return "placeholder name"
    endings = [decorator.rpartition(".")[2] for decorator in decorators]
    for convention in _conventions_for(language, name):
        if (
            _fits(convention.owner, types)
            and _fits(convention.decorator, endings)
            and _fits(convention.parameters, [parameters])
        ):
            return convention.reason
    return ""


@lru_cache(maxsize=4096)
def _conventions_for(language: str, name: str) -> list[Convention]:
    return [convention for convention in LANGUAGES[language].conventions if _fits(convention.name, [name])]


def _fits(pattern: str, candidates: Sequence[str]) -> bool:
    return not pattern or any(map(_compiled(pattern).fullmatch, candidates))


_compiled = lru_cache(maxsize=None)(re.compile)
