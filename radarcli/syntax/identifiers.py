"""Splitting names into sub-words without loss, and writing sub-words in a casing."""

import re
from collections.abc import Sequence
from functools import lru_cache

# Digits stay with their letters (sha256, UTF8) and an acronym keeps its plural (URLs).
_SUB_WORD = re.compile(r"([A-Z]{2,}[0-9]*s?(?![a-z])|[A-Z][^\W_A-Z]*|[^\W_A-Z]+)")


def split_pieces(name: str) -> list[str]:
    """Separators and sub-words in turn, starting and ending with a separator; they join to the name."""
    return _SUB_WORD.split(name)


@lru_cache(maxsize=1 << 17)
def split_words(name: str) -> tuple[str, ...]:
    """The lower-case sub-words of a name."""
    return tuple(word.lower() for word in _SUB_WORD.findall(name))


def words_in(text: str) -> frozenset[str]:
    return frozenset(map(str.lower, _SUB_WORD.findall(text)))


@lru_cache(maxsize=1 << 17)
def casing_of(name: str) -> str | None:
    """snake, camel or pascal; None when the name would look the same in two of them."""
    pieces = split_pieces(name)
    if len(pieces) < 3:
        return None
    if pieces[1][0].isupper():
        return "pascal"
    if len(pieces) == 3:
        return None
    return "snake" if pieces[2] else "camel"


def join_words(words: Sequence[str], casing: str) -> str:
    if casing == "snake":
        return "_".join(words)
    first = words[0].capitalize() if casing == "pascal" else words[0]
    return first + "".join(word.capitalize() for word in words[1:])


def restyle(words: Sequence[str], like: str, casing: str) -> str:
    """Write words to replace the name `like`, keeping its marks (_x, x?), its acronyms and its casing.

    `casing` decides where `like` does not show one.
    """
    pieces, old = split_pieces(like), split_words(like)
    changed = [at for at, pair in enumerate(zip(old, words, strict=False)) if pair[0] != pair[1]]
    if len(old) == len(words) > 1 and len(changed) == 1 and old[changed[0]].isalpha():
        return replace_word(like, changed[0], words[changed[0]])
    casing = casing_of(like) or ("snake" if casing == "snake" else "camel")
    written = {word.lower(): word for word in pieces[1::2] if word[:2].isupper() and len(word) > 1}
    if casing == "snake":
        core = join_words(words, casing)
    else:
        first = join_words(words[:1], casing)
        core = first + "".join(written.get(word, word.capitalize()) for word in words[1:])
    return pieces[0] + core + (pieces[-1] if len(pieces) > 1 else "")


def replace_word(name: str, index: int, word: str) -> str:
    """The name with one sub-word replaced, in that sub-word's case; every other character stays."""
    pieces = split_pieces(name)
    old = pieces[2 * index + 1]
    if len(old) > 1 and old.isupper():
        word = word.upper()
    elif old[0].isupper():
        word = word.capitalize()
    pieces[2 * index + 1] = word
    return "".join(pieces)


def mask_name(text: str, name: str, mask: str) -> str:
    """Replace each whole use of a name. A search is far cheaper than compiling a pattern for each name."""
    name = name.lstrip("#").rstrip("?!=") or name
    first, *rest = text.split(name)
    parts = [first]
    for position, after in enumerate(rest):
        inside = (
            _ends_in_word(parts[-1])
            or _ends_in_word(after[:1])
            or (position > 0 and not parts[-1])
            or (position < len(rest) - 1 and not after)
        )
        parts += [name if inside else mask, after]
    return "".join(parts)


def _ends_in_word(text: str) -> bool:
    return text[-1:].isalnum() or text[-1:] == "_"
