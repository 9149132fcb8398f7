"""What the rest of radar may ask of a model."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class Embedder(Protocol):
    """Unit vectors, a row a text. A row does not depend on the other texts."""

    def embed_code(self, texts: Sequence[str]) -> Vectors: ...

    def embed_names(self, texts: Sequence[str], *, rough: bool = False) -> Vectors:
        """Rough vectors may be much quicker to make. Compare their fits only with each other."""
        ...


class Scorer(Protocol):
    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """log P(continuation | prompt) for each pair, from one forward pass."""
        ...


class Generator(Protocol):
    def generate_identifiers(self, prompt: str, count: int) -> list[str]:
        """Up to `count` identifiers that continue the prompt, the likeliest first."""
        ...


class Namer(Scorer, Generator, Protocol):
    """The language model."""
