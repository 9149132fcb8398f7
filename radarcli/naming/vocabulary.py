"""The shipped knowledge of words: how common each is, and its nearest neighbours."""

import json
from collections.abc import Iterable, Sequence, Set
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save

from radarcli.errors import RadarError
from radarcli.models.catalog import WEIGHTS

FORMAT = 1
SHIPPED_WORDS = WEIGHTS / "words.safetensors"


class Vocabulary:
    """Words in order of use in method names. Only the first `len(vectors)` have a vector."""

    def __init__(
        self,
        words: Sequence[str],
        usage: NDArray[np.uint16],
        vectors: NDArray[np.int8],
        names: dict[str, int],
    ) -> None:
        """`usage` has a row a word: its uses in files, packages and method names, and 1 if it is English.

        `names` maps the most widespread method names, as spaced sub-words, to the packages that define them.
        """
        self.words = words
        self.names = names
        self._usage = usage
        self._vectors = vectors
        self._index = {word: position for position, word in enumerate(words)}
        unit = vectors.astype(np.float32)
        self._unit = unit / np.linalg.norm(unit, axis=1, keepdims=True)
        self.usage = cache(self._look_up)
        self.neighbours = cache(self._find_neighbours)

    def __contains__(self, word: str) -> bool:
        return word in self._index

    def keep_known(self, words: Iterable[str]) -> Set[str]:
        return self._index.keys() & words

    @cached_property
    def common_english(self) -> dict[str, None]:
        """Dictionary words that programmers use often, as an ordered set."""
        files, _, names, english = self._usage.T
        common = np.flatnonzero((english > 0) & ((names >= 5) | (files >= 100)))
        return dict.fromkeys(self.words[position] for position in common.tolist())

    def _look_up(self, word: str) -> tuple[int, int, int, int]:
        files, packages, names, english = self._usage[self._index[word]].tolist() if word in self else [0] * 4
        return files, packages, names, english

    def _find_neighbours(self, word: str, count: int = 5) -> tuple[str, ...]:
        """The nearest sub-words by cosine."""
        position = self._index.get(word, len(self._unit))
        if position >= len(self._unit):
            return ()
        closeness = self._unit @ self._unit[position]
        closeness[position] = -1
        nearest = np.argpartition(-closeness, count)[:count]
        return tuple(self.words[other] for other in nearest[np.argsort(-closeness[nearest])])

    def save(self, path: Path) -> None:
        tensors: dict[str, NDArray[Any]] = {
            "words": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            "usage": self._usage,
            "vectors": self._vectors,
        }
        path.write_bytes(save(tensors, {"radar": json.dumps({"format": FORMAT, "names": self.names})}))


@cache
def load_vocabulary(path: Path = SHIPPED_WORDS) -> Vocabulary:
    with safe_open(path, "np") as stored:
        header = json.loads(stored.metadata()["radar"])
        if header["format"] > FORMAT:
            raise RadarError(f"{path} was made by a newer radar; upgrade radar")
        words = stored.get_tensor("words").tobytes().decode().split("\n")
        return Vocabulary(words, stored.get_tensor("usage"), stored.get_tensor("vectors"), header["names"])
