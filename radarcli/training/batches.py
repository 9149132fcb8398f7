"""Batches for the fit encoder: methods, and a pool that holds their names and their hardest rivals."""

import random
from collections.abc import Sequence
from typing import Any

import torch
from tokenizers import Tokenizer

from radarcli.models.encoder import pad, round_up
from radarcli.naming.lexicon import OPPOSITES, invent_vague_name
from radarcli.naming.perturb import SPELLING_OPERATORS, Words, perturb
from radarcli.naming.prompts import name_text, without_doc
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.training.examples import File

_SAME_FILE_NEGATIVES = 4
_SHORT_NAME = 6
_LONGEST_NAME = 12
_UNDOCUMENTED = 0.4
"""A doc comment often spells out the name; without it the encoder must read the body."""
_TRANSPLANTED = 0.35
_STRUCTURAL_WORDS = 150
"""The commonest words of names, such as `to` and `list`, which mean the same in every domain."""

Batch = dict[str, Any]
Stack = tuple[torch.Tensor, torch.Tensor, int]
"""Token ids, their mask, and how many of the rows are real."""


class Batcher:
    def __init__(self, files: Sequence[File], tokenizer: Tokenizer, *, vary: bool = True) -> None:
        self._tokenizer = tokenizer
        self._vary = vary
        self._vocabulary = load_vocabulary()
        self._structural = {*self._vocabulary.words[:_STRUCTURAL_WORDS], *OPPOSITES}
        self._nouns = [word for word in self._vocabulary.common_english if word not in self._structural]
        self._codes = [code for file in files for _, code in file]
        self._names: list[Words] = []
        self._files: list[list[Words]] = []
        for file in files:
            names = [tuple(name.split()) for name, _ in file]
            self._names += names
            self._files += [names] * len(names)
        self.lengths = [code.count(" ") for code in self._codes]

    def __call__(self, chosen: list[int], rng: random.Random) -> Batch:
        codes, own, rivals, opposites = [], [], [], []
        for row, example in enumerate(chosen):
            code, name, neighbours = self.draw(example, rng)
            reversals, others = self.choose_negatives(name, rng)
            codes.append(code)
            own.append(name)
            rivals += [*neighbours, *reversals, *others]
            opposites += [(row, words) for words in reversals]
        pool = list(dict.fromkeys(own + rivals))
        ids = dict(zip(pool, self._encode([name_text(words) for words in pool]), strict=True))
        pool.sort(key=lambda words: len(ids[words]))
        short = [ids[words] for words in pool if len(ids[words]) <= _SHORT_NAME]
        long = [ids[words][:_LONGEST_NAME] for words in pool[len(short) :]]
        places = {words: place for place, words in enumerate(pool)}
        pairs = [(row, places[words]) for row, words in opposites]
        return {
            "code": _stack(self._encode(codes), 1, 16),
            "names": [_stack(group, 32, _SHORT_NAME) for group in (short, long) if group],
            "own": torch.tensor([places[words] for words in own]),
            "opposites": torch.tensor(pairs, dtype=torch.long).reshape(-1, 2).T,
        }

    def draw(self, example: int, rng: random.Random) -> tuple[str, Words, list[Words]]:
        """A method, its name, and other names of its file.

        Some are moved to another domain, by changing a noun throughout, so that the encoder learns how
        names relate to code rather than the subjects of the corpus.
        """
        code, name, file = self._codes[example], self._names[example], self._files[example]
        neighbours = rng.sample(file, min(len(file), _SAME_FILE_NEGATIVES))
        if rng.random() < _UNDOCUMENTED:
            code = without_doc(code)
        if not self._vary or rng.random() >= _TRANSPLANTED:
            return code, name, neighbours
        words = code.split(" ")
        nouns = [word for word in name[1:] if word in words and word not in self._structural]
        changes = {noun: rng.choice(self._nouns) for noun in nouns if noun != name[0]}

        def change(some: Sequence[str]) -> Words:
            return tuple(changes.get(word, word) for word in some)

        return " ".join(change(words)), change(name), [change(other) for other in neighbours]

    def choose_negatives(self, name: Words, rng: random.Random) -> tuple[list[Words], list[Words]]:
        """Opposites; and other perturbations, sometimes with a vague name."""
        rivals = perturb(name, self._vocabulary)

        def pick(count: int, *operators: str) -> list[Words]:
            made = [rival.words for rival in rivals if rival.operator in operators]
            return rng.sample(made, min(len(made), count))

        others = pick(1, "neighbour") + pick(rng.randrange(2), *SPELLING_OPERATORS)
        return pick(2, "opposite"), others + ([invent_vague_name(rng)] if rng.random() < 0.15 else [])

    def _encode(self, texts: list[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast(texts)]


def _stack(rows: list[list[int]], height_step: int, width_step: int) -> Stack:
    """Shapes are rounded up so that few occur, and their kernels and buffers are used again."""
    height, width = round_up(len(rows), height_step), round_up(max(map(len, rows)), width_step)
    return (*pad(rows, height, width), len(rows))
