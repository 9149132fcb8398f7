"""Descriptions in one plain form, so that a doc comment and a typed sentence compare and read alike."""

import re
import unicodedata

from radarcli.errors import RadarError
from radarcli.naming.cleaning import clean_doc
from radarcli.syntax.identifiers import mask_name, split_words
from radarcli.syntax.records import Method

FEWEST_WORDS = 3
"""A shorter doc comment is a label or a pragma, and makes no example."""

LONGEST_DESCRIPTION = 10_000
_MARKERS = re.compile(r"""^\s*(?:/\*+!?|\*+/?|//[/!]?|\#+|[rRuU]?(?:"{3}|'{3}))|(?:\*/|"{3}|'{3})\s*$""")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_TOKEN = re.compile(r"[^\W_]+|(?<=\w)'(?=[st]\b)|[.,](?!\S)|[?:=<>+*/%]")
_SECTION = re.compile(
    r" (?:[:@] ?(?:param|arg|type|returns?|rtype|raises?|throws)\b"
    r"|(?:args|arguments) ?:|parameters(?: ?-){3})",
    re.IGNORECASE,
)
"""A parameter list that was folded onto the description's line."""


def normalise(text: str) -> str:
    """The opening description in lower case, with identifiers split and little punctuation."""
    text = unicodedata.normalize("NFKC", text).replace("\u2019", "'")
    opening = clean_doc(_SECTION.split(text, maxsplit=1)[0]) or text
    words = " ".join(" ".join(split_words(token)) or token for token in _TOKEN.findall(opening))
    return re.sub(r" (?=[.,?:'])|(?<=') ", "", words).strip(" .,:=*/")


def read_description(text: str) -> str:
    """What a user typed, or a doc comment that they pasted with its markers, in the plain form."""
    if len(text) > LONGEST_DESCRIPTION:
        raise RadarError(
            f"the description is longer than {LONGEST_DESCRIPTION:,} characters; give its first sentences"
        )
    lines = _COLOUR.sub("", text).splitlines()
    description = normalise("\n".join(_MARKERS.sub("", line) for line in lines))
    if not any(map(str.isalpha, description)):
        raise RadarError('the description has no words; say what the method does, as in "Count the lines"')
    return description


def read_parameters(text: str) -> str:
    """Without the brackets, and without bytes that are not text."""
    text = text.encode(errors="replace").decode().strip()
    return text[1:-1] if text.startswith("(") and text.endswith(")") else text


def describe(method: Method) -> str:
    """A method's doc comment as it might have been written before the method had a name."""
    doc = hide_name(method.doc, method)
    return normalise(doc) if clean_doc(doc) else ""


def hide_name(doc: str, method: Method) -> str:
    """A name of one word may be plain English, and stays."""
    doc = doc.removeprefix(f"{method.name} ") if method.language == "go" else doc
    return mask_name(doc, method.name, "this") if len(split_words(method.name)) > 1 else doc
