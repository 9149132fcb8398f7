"""The fit encoder's reading of each method against its name and its rivals, cached by content."""

import random
from collections.abc import Sequence
from functools import cached_property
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


class Question(NamedTuple):
    code: str
    names: list[str]
    """The method's own first."""


class Reading(NamedTuple):
    code: Vectors
    name: Vectors
    fits: list[float]
    """Cosines of the code with each name asked about."""
    common_fit: float
    """How well the best few of the most common names fit the code: the bar that any name should clear."""
    vague_likeness: float
    """How near the name is to the few nearest vague names."""
    common_likeness: float


class Fitter:
    def __init__(self, models: Toolbox, cache: Cache) -> None:
        self._models = models
        self._cache = cache
        rng = random.Random(0)
        self._references = [
            *map(name_text, map(tuple, map(str.split, list(load_vocabulary().names)[:_COMMON_NAMES]))),
            *(name_text(invent_vague_name(rng)) for _ in range(_VAGUE_NAMES)),
        ]
        self._scope = digest("fit", models.encoder_fingerprint, models.device, *self._references)

    def read(self, questions: Sequence[Question]) -> list[Reading]:
        keys = [digest(self._scope, question.code, "\n".join(question.names)) for question in questions]
        stored = self._cache.get_many(keys)
        missing = {key: question for key, question in zip(keys, questions, strict=True) if key not in stored}
        if missing:
            fresh = dict(zip(missing, self._compute(list(missing.values())), strict=True))
            self._cache.put_many(fresh)
            stored |= fresh
        # Fresh readings pass through their stored form too, so a cached scan gives the same numbers.
        return [_unpack(stored[key], len(asked.names)) for key, asked in zip(keys, questions, strict=True)]

    def _compute(self, questions: list[Question]) -> list[bytes]:
        rows = {name: 0 for question in questions for name in question.names}
        rows = {name: row for row, name in enumerate(rows)}
        names = self._models.encoder.embed_names(list(rows))
        codes = self._models.encoder.embed_code([question.code for question in questions])
        own = names[[rows[question.names[0]] for question in questions]]
        common, vague = np.split(self._reference_vectors, [-_VAGUE_NAMES])
        bars = np.stack([_nearness(codes, common), _nearness(own, vague), _nearness(own, common)], axis=1)
        return [
            np.concatenate([code, name, bar, cosines(code[None], names[[rows[n] for n in asked.names]])[0]])
            .astype(np.float16)
            .tobytes()
            for code, name, bar, asked in zip(codes, own, bars, questions, strict=True)
        ]

    @cached_property
    def _reference_vectors(self) -> Vectors:
        return self._models.encoder.embed_names(self._references)


def cosines(left: Vectors, right: Vectors) -> Vectors:
    """Not by BLAS, whose rounding depends on the shapes and whose threads fight torch's."""
    products: Vectors = np.einsum("ik,jk->ij", left, right)
    return products


def _nearness(vectors: Vectors, references: Vectors) -> Vectors:
    nearest: Vectors = np.sort(cosines(vectors, references), axis=1)[:, -_BEST:].mean(axis=1)
    return nearest


def _unpack(stored: bytes, names: int) -> Reading:
    numbers = np.frombuffer(stored, np.float16).astype(np.float32)
    width = (len(numbers) - 3 - names) // 2
    common_fit, vague_likeness, common_likeness, *fits = numbers[2 * width :].tolist()
    return Reading(
        numbers[:width], numbers[width : 2 * width], fits, common_fit, vague_likeness, common_likeness
    )
