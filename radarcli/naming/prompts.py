"""What the fit encoder reads. Training and scanning both build their input here."""

import re

from radarcli.naming.cleaning import clean
from radarcli.syntax.identifiers import mask_name, split_words
from radarcli.syntax.records import Method

PROMPT_VERSION = 1
"""Raise it when any text below changes: weights and calibrations depend on it."""

_MASK = "\0"
_CODE_TOKEN = re.compile(r"\w+|[=!<>+\-*/%\[\0]")
_NOISE = frozenset(("self", "this", "final", "const", "let", "var", "cls", "/"))
_DIGITS = re.compile(r"(?<=[a-z]{3})(?=\d)|(?<=\d)(?=[a-z]{3})")
_SEPARATOR = " | "


def name_text(words: tuple[str, ...]) -> str:
    """A name as the fit encoder reads it."""
    return _DIGITS.sub(" ", " ".join(words))


def code_text(method: Method) -> str:
    """A method as the fit encoder reads it: sub-words and operators, with its name masked everywhere."""

    def section(text: str, head: int, tail: int = 0) -> str:
        words = [
            word
            for token in _CODE_TOKEN.findall(mask_name(text, method.name, _MASK))
            if token not in _NOISE
            for word in split_words(token) or (token.replace(_MASK, "#"),)
        ]
        if len(words) > head + tail:
            words = words[:head] + (["~", *words[-tail:]] if tail else [])
        return " ".join(words)

    method = clean(method)
    return _SEPARATOR.join(
        (
            section(" ".join((method.owner, *method.decorators)), 7),
            section(method.parameters[:200], 16),
            section(method.return_type[:80], 4),
            section(method.doc, 26),
            section(_with_return(method), 52, 16),
        )
    )


def description_text(description: str, parameters: str = "") -> str:
    """A method that is yet to be written, as the fit encoder reads it."""
    return code_text(Method("", "", "?", 0, 0, 0, parameters=parameters, doc=description))


def _with_return(method: Method) -> str:
    """An arrow function's expression is its result; without the keyword it reads like a setter."""
    arrow = method.language in ("javascript", "typescript", "tsx", "csharp") and method.body[:1] not in "{"
    return f"return {method.body}" if arrow and method.return_type != "void" else method.body


def without_doc(text: str) -> str:
    """The result of `code_text` had the method no doc comment."""
    owner, parameters, returned, _doc, body = text.split(_SEPARATOR)
    return _SEPARATOR.join((owner, parameters, returned, "", body))
