"""Keeps users' text from acting on the terminal."""

import unicodedata
from typing import TextIO


def sanitize(text: str, stream: TextIO | None = None) -> str:
    """One line that shows as it reads, and that `stream` can encode.

    Line breaks, escape sequences, bidirectional marks and undecodable bytes become backslash escapes.
    """
    if not text.isprintable():
        text = "".join(
            char if char.isprintable() or unicodedata.category(char) == "Zs" else ascii(char)[1:-1]
            for char in text
        )
    if text.isascii():
        return text
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
