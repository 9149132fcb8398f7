"""What the rest of radar may ask of a model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:  # An edit has no use for numpy, whose import takes a tenth of a second.
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
BLANK = "\0"
"""Marks the place in a prompt that an encoder-decoder is to fill."""


class Embedder(Protocol):
    """Unit vectors, a row a text.

    A row does not depend on the other texts, unless `hasty`: quicker for a few, but rounded differently.
    """

    def embed_code(self, texts: Sequence[str], *, hasty: bool = False) -> Vectors: ...

    def embed_names(self, texts: Sequence[str], *, rough: bool = False, hasty: bool = False) -> Vectors:
        """Rough vectors may be much quicker to make. Compare their fits only with each other."""
        ...


class Scorer(Protocol):
    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """log P(continuation | prompt) for each pair, from one forward pass."""
        ...


class Guess(NamedTuple):
    text: str
    likelihood: float
    """Its logarithm, with the chance that the name ends there."""


class Generator(Protocol):
    def generate_names(self, prompts: Sequence[str], count: int, *, spaced: bool) -> list[list[Guess]]:
        """For each prompt up to `count` identifiers, or runs of spaced words, the likeliest first."""
        ...


class Namer(Scorer, Generator, Protocol):
    """The language model."""


class Stub(NamedTuple):
    """A function that a victim is to finish."""

    language: str
    description: str
    opening: str
    """Its signature, or only its first keyword."""


class Writer(Protocol):
    def write_bodies(self, stubs: Sequence[Stub], most_tokens: int) -> list[str]:
        """The likeliest token each time, from each opening to where the code is back at the margin."""
        ...

    def write_starts(self, stubs: Sequence[Stub]) -> list[str]:
        """The first few tokens of each body. A model that writes the signature again gives none."""
        ...

    def score_start(self, stubs: Sequence[Stub], text: str) -> list[float]:
        """log P(text | stub). A server has none, and gives zeros."""
        ...


class EditRequest(NamedTuple):
    """MODIT's three inputs. Any of them may be empty."""

    language: str
    fragment: str
    message: str
    context: str


class Answer(NamedTuple):
    text: str
    """To take the fragment's place."""
    likelihood: float | None = None
    """Its logarithm. A server gives none."""


class Editor(Protocol):
    def answer(
        self, request: EditRequest, hints: Sequence[str], count: int, least: float = 0
    ) -> list[Answer]:
        """The likeliest answers, from a search `count` wide and from the hints. None is cut off.

        It may give none once no edit can reach the chance `least`, and leave out those far below it.
        """
        ...
