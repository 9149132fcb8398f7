"""What `radar suggest` prints. It imports nothing, since the work is done in the server."""

from typing import Any, NamedTuple


class Informant(NamedTuple):
    """An example that the namer was shown."""

    description: str
    name: str
    path: str
    """A display path, unless in a library."""
    line: int
    library: str


class Answer(NamedTuple):
    language: str
    suggestions: list[tuple[str, float]]
    examples: list[Informant]
    present: str = ""
    """The name that the method has now."""


def read_answer(values: list[Any]) -> Answer:
    """From its form in JSON."""
    answer = Answer(*values)
    return answer._replace(examples=[*map(Informant._make, answer.examples)])
