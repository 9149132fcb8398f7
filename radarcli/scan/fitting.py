"""The fit encoder's reading of each method against its name and its rivals, cached by content."""

import random
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from radarcli.cache import Cache, digest
from radarcli.models.protocols import Vectors
from radarcli.models.toolbox import Toolbox
from radarcli.naming.lexicon import invent_vague_name
from radarcli.naming.prompts import name_text
from radarcli.naming.vocabulary import load_vocabulary

_COMMON_NAMES = 768
_VAGUE_NAMES = 256
_BEST = 5
_NAMES_A_CALL = 8192
"""On its way from the server, an answer is in memory several times over."""


class Question(NamedTuple):
    code: str
    name: str
    cures: list[str]
    """The few rivals whose fit decides a finding."""
    probes: list[str]
    """The many others, which a rough reading serves."""


class Reading(NamedTuple):
    code: Vectors
    name: Vectors
    gains: list[float]
    """How much better than the name each cure, and then each probe, fits the code."""
    fit: float
    """The cosine of the code and the name."""
    common_fit: float
    """How well the best few of the most common names fit the code: the bar that any name should clear."""
    vague_likeness: float
    """How near the name is to the few nearest vague names."""
    common_likeness: float


class Fitter:
    def __init__(self, models: Toolbox, cache: Cache, *, hasty: bool = False) -> None:
        self._models, self._hasty = models, hasty
        self._cache = cache
        self._scope = digest("fit", models.encoder_fingerprint, models.device, "\n".join(_list_references()))

    def read(self, questions: Sequence[Question]) -> list[Reading]:
        keys = [digest(self._scope, repr((self._hasty, question))) for question in questions]
        stored = self._cache.get_many(keys)
        missing = {key: question for key, question in zip(keys, questions, strict=True) if key not in stored}
        if missing:
            fresh = dict(zip(missing, self._compute(list(missing.values())), strict=True))
            self._cache.put_many(fresh)
            stored |= fresh
        # Fresh readings pass through their stored form too, so a cached scan gives the same numbers.
        return [_unpack(stored[key], asked) for key, asked in zip(keys, questions, strict=True)]

    def prepare(self) -> Vectors:
        """The references' vectors, which every new reading needs."""
        return self._reference_vectors

    def _compute(self, questions: list[Question]) -> list[bytes]:
        codes = self._models.encoder.embed_code([asked.code for asked in questions], hasty=self._hasty)
        exact = self._embed_groups([[asked.name, *asked.cures] for asked in questions], rough=False)
        rough = self._embed_groups([[asked.name, *asked.probes] for asked in questions], rough=True)
        common, vague = np.split(self._reference_vectors, [-_VAGUE_NAMES])
        packed = []
        for code, *groups in zip(codes, exact, rough, strict=True):
            name = groups[0][0]
            fits = [cosines(code[None], group)[0] for group in groups]
            bars = (fits[0][0], _nearness(code, common), _nearness(name, vague), _nearness(name, common))
            numbers = np.concatenate([code, name, *(each[1:] - each[0] for each in fits), bars])
            packed.append(numbers.astype(np.float16).tobytes())
        return packed

    def _embed_groups(self, groups: list[list[str]], *, rough: bool) -> Iterator[Vectors]:
        """Each distinct name is embedded once. Names of a length go together, to fill their batches."""
        names, vectors = sorted(dict.fromkeys(chain.from_iterable(groups)), key=len), dict[str, Vectors]()
        for start in range(0, len(names), _NAMES_A_CALL):
            some = names[start : start + _NAMES_A_CALL]
            embedded = self._models.encoder.embed_names(some, rough=rough, hasty=self._hasty)
            vectors.update(zip(some, embedded, strict=True))
        return (np.stack([vectors[name] for name in group]) for group in groups)

    @cached_property
    def _reference_vectors(self) -> Vectors:
        names = _list_references()
        stored = self._cache.remember(self._scope, lambda: self._models.encoder.embed_names(names).tobytes())
        return np.frombuffer(stored, np.float32).reshape(len(names), -1)


@cache
def _list_references() -> list[str]:
    rng = random.Random(0)
    return [
        *map(name_text, map(tuple, map(str.split, list(load_vocabulary().names)[:_COMMON_NAMES]))),
        *(name_text(invent_vague_name(rng)) for _ in range(_VAGUE_NAMES)),
    ]


def cosines(left: Vectors, right: Vectors) -> Vectors:
    """Not by BLAS, whose rounding depends on the shapes and whose threads fight torch's."""
    products: Vectors = np.einsum("ik,jk->ij", left, right)
    return products


def _nearness(vector: Vectors, references: Vectors) -> float:
    return float(np.sort(cosines(vector[None], references)[0])[-_BEST:].mean())


def _unpack(stored: bytes, asked: Question) -> Reading:
    numbers = np.frombuffer(stored, np.float16).astype(np.float32)
    vectors = len(numbers) - len(asked.cures) - len(asked.probes) - 4
    *gains, fit, common_fit, vague_likeness, common_likeness = numbers[vectors:].tolist()
    code, name = numbers[:vectors].reshape(2, -1)
    return Reading(code, name, gains, fit, common_fit, vague_likeness, common_likeness)
