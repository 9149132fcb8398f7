"""New names for a method: the language model and the fit encoder both propose, and both rank."""

import json
import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

import numpy as np

from radarcli.cache import Cache, digest
from radarcli.models.protocols import Vectors
from radarcli.models.toolbox import Toolbox
from radarcli.naming.lexicon import is_vague
from radarcli.naming.perturb import Words
from radarcli.naming.prompts import CLOSING, code_text, name_text, naming_prompt
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.records import Method

_BEAMS = 5
_VERBS = 120
_FIT_WEIGHT = 40.0
"""Of the encoder's cosine, against the language model's log-likelihood."""


class Proposer:
    def __init__(self, models: Toolbox, cache: Cache) -> None:
        self._models = models
        self._cache = cache
        starts = (name.split()[0] for name in load_vocabulary().names if " " in name)
        self._verbs = [verb for verb in dict.fromkeys(starts) if not is_vague((verb,))][:_VERBS]

    def propose(self, method: Method, write: Callable[[Words], str]) -> list[Words]:
        """The best first. `write` spells sub-words in the local casing."""
        models, prompt, code = self._models, naming_prompt(method), code_text(method)
        scope = (models.encoder_fingerprint, models.namer_fingerprint, models.device, *self._verbs)
        key = digest("replacements", *scope, prompt, code, method.name, write(("a", "b")))
        stored = self._cache.remember(key, lambda: json.dumps(self._rank(method, write)).encode())
        return [tuple(words) for words in json.loads(stored)]

    def _rank(self, method: Method, write: Callable[[Words], str]) -> list[Words]:
        prompt, code = naming_prompt(method), code_text(method)
        vector = self._models.encoder.embed_code([code])[0]
        written = [split_words(name) for name in self._models.namer.generate_identifiers(prompt, _BEAMS)]
        pool = [
            words
            for words in dict.fromkeys(
                written + self._compose(code, vector, [*written, split_words(method.name)])
            )
            if _is_sound(words)
        ]
        if not pool:
            return []
        likelihood = self._models.namer.score([(prompt, write(words) + CLOSING) for words in pool])
        merit = _FIT_WEIGHT * self._fit(pool, vector) + likelihood
        return [pool[at] for at in np.argsort(-merit, kind="stable")]

    def _compose(self, code: str, vector: Vectors, seeds: list[Words]) -> list[Words]:
        """Join the verbs that best fit the method to its best phrases, and to the seed names' objects."""
        words = re.findall(r"[a-z]{2,}|\S", code)
        phrases: list[Words] = [*((word,) for word in words), *pairwise(words)]
        objects = [each for each in dict.fromkeys(phrases) if _is_sound(each) and min(map(len, each)) > 1]
        objects = self._best(objects, vector, 8) + [name[1:] for name in seeds]
        verbs = [(self._verbs[at],) for at in np.argsort(-np.einsum("ij,j", self._verb_vectors, vector))[:6]]
        names = [verb + phrase for verb in [*verbs, ()] for phrase in objects]
        return self._best([name for name in dict.fromkeys(names) if _is_sound(name)], vector, 14)

    def _best(self, names: list[Words], vector: Vectors, count: int) -> list[Words]:
        return [names[at] for at in np.argsort(-self._fit(names, vector), kind="stable")[:count]]

    def _fit(self, names: list[Words], vector: Vectors) -> Vectors:
        fits: Vectors = np.einsum("ij,j", self._models.encoder.embed_names([*map(name_text, names)]), vector)
        return fits

    @cached_property
    def _verb_vectors(self) -> Vectors:
        return self._models.encoder.embed_names(self._verbs)


def _is_sound(words: Words) -> bool:
    return (
        0 < len(words) == len(set(words)) <= 5
        and all(re.fullmatch(r"[a-z][a-z0-9]*", word) and word != "xxx" for word in words)
        and not is_vague(words)
    )
