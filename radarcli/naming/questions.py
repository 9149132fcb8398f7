"""What a namer is told about the method that it is to name."""

from collections.abc import Sequence
from dataclasses import dataclass

from radarcli.naming.cleaning import clean
from radarcli.naming.descriptions import normalise
from radarcli.naming.perturb import Words
from radarcli.naming.retrieval import Example
from radarcli.syntax.identifiers import mask_name, split_words
from radarcli.syntax.records import Method

HIDDEN = "XXX"
"""Stands for the method's present name."""
EXAMPLES_WITH_BODY = 2
_NEIGHBOURS = 6
_BODY_START, _BODY_END = 270, 110


@dataclass(frozen=True, slots=True)
class Question:
    language: str
    description: str = ""
    """In the plain form."""
    parameters: str | None = None
    """None when unknown."""
    returned: str = ""
    owner: str = ""
    body: str = ""
    neighbours: tuple[Words, ...] = ()
    """Names defined nearby."""
    examples: tuple[Example, ...] = ()
    """The most similar first."""


def ask_about(method: Method) -> Question:
    """The method by itself, with its name hidden everywhere."""

    def show(text: str) -> str:
        return " ".join(mask_name(text, method.name, HIDDEN).split())

    method = clean(method)
    body = show(method.body)
    if len(body) > _BODY_START + _BODY_END:
        body = f"{body[:_BODY_START].rsplit(' ', 1)[0]} ... {body[-_BODY_END:].split(' ', 1)[-1]}"
    return Question(
        method.language,
        normalise(show(method.doc)),
        shorten_parameters(show(method.parameters)),
        show(method.return_type)[:40],
        "" if method.nested else method.owner[:60],
        body or "...",
    )


def shorten_parameters(text: str) -> str:
    return " ".join(text.split())[:100]


def find_neighbours(method: Method, others: Sequence[Method]) -> tuple[Words, ...]:
    """The nearest names of its class or file, other than its own, in source order."""
    own = split_words(method.name)
    named = (
        each
        for each in others
        if each.owner == method.owner and split_words(each.name) not in (own, ()) and each.name[:2] != "__"
    )
    nearest = sorted(named, key=lambda each: abs(each.line - method.line))[:_NEIGHBOURS]
    return tuple(dict.fromkeys(split_words(each.name)[:6] for each in sorted(nearest, key=lambda m: m.line)))
