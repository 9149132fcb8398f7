"""The examples that a namer is shown: the project's own, then those of libraries where it has too few."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from radarcli.naming.retrieval import Example, Index, choose_mix, order_lexically

_RELATED = 0.15
"""The TF-IDF cosine below which an example of the project gives its place to a library's."""


@dataclass(frozen=True)
class Memory:
    language: str
    own: Index
    libraries: Callable[[], Index] | None = None
    """Called only when needed, since the first call may have to read them."""

    def recall(
        self, description: str, count: int, hidden: Container[Example | None] = ()
    ) -> tuple[Example, ...]:
        """The most similar first."""
        mix = choose_mix(self.language)
        found = self.own.retrieve(description, mix, count, hidden, _RELATED if self.libraries else 0)
        if self.libraries and len(found) < count:
            found += self.libraries().retrieve(description, mix, count - len(found), hidden)
        return tuple(order_lexically(description, found, mix))
