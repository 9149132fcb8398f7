"""Beam search for edits with a causal model.

Most of an answer is copied from the prompt. So each step takes one free token for every beam, and reads in
the same pass the tokens that would follow it if it began a copy. Steps then count the new tokens, not all.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import torch
from transformers import DynamicCache

from radarcli.errors import FragmentTooLongError
from radarcli.models.device import out_of_memory
from radarcli.models.framing import Framing
from radarcli.models.prospects import Lead, bound_chances
from radarcli.models.protocols import Answer, EditRequest
from radarcli.models.token_tree import ROOT, TokenTree

Tokens = tuple[int, ...]

_MARGIN = 7.0
"""Of log-likelihood. What is further behind the best is given up."""
_READING_MARGIN = 3.0
"""The same for what is still to be read. On the validation cases a wider one finds no more right edits."""
_SHARE_OF_LEAST = 0.3
"""Of the chance that the caller asks for. Less likely answers are not sought, even as other choices."""
_MOST_STEPS = 64
_LONGEST_FRAGMENT = 1500
_HINT_TOKENS = 80
"""That are read for hints, at most."""


class _Reading:
    """A prompt and the beginnings of answers that the model has read."""

    def __init__(self, framing: Framing, prompt: Sequence[int], width: int) -> None:
        self._framing, self._width = framing, width
        self._tree, self._past = TokenTree(framing.network), DynamicCache()
        self._start = self._tree.extend(ROOT, prompt)[-1]
        self._wishes: dict[Tokens, set[int]] = defaultdict(set)
        self.totals: dict[Tokens, float] = {(): 0.0}
        """The log-likelihood of each beginning that was read, and of some that are a token longer."""
        self.endings: dict[Tokens, float] = {}
        """The same with the answer's end, for all that were read."""

    def wish(self, paths: Iterable[Tokens]) -> None:
        """Have `totals` follow these as far as they are read."""
        for path in paths:
            for size, token in enumerate(path):
                self._wishes[path[:size]].add(token)

    def read(self, paths: Sequence[Tokens]) -> list[Tokens]:
        """Returns the likeliest unread ways to go on from the tokens that were new."""
        self.wish(paths)
        fresh: dict[Tokens, int] = {}
        for path in paths:
            nodes = enumerate([self._start, *self._tree.extend(self._start, path)])
            fresh |= {path[:size]: node for size, node in nodes if path[:size] not in self.endings}
        if not fresh:
            return []
        chances, stops = self._tree.read([*fresh.values()], self._past), self._framing.stops
        ends = chances[:, stops].logsumexp(-1).tolist()
        chances[:, stops] = -torch.inf
        best = chances.topk(self._width + 1).indices.tolist()
        options = []
        for path, row, end, likely in zip(fresh, chances, ends, best, strict=True):
            tokens, total = [*likely, *self._wishes[path]], self.totals.get(path, -math.inf)
            self.endings[path] = total + end
            self.totals |= {
                (*path, one): total + own for one, own in zip(tokens, row[tokens].tolist(), strict=True)
            }
            options += [(*path, token) for token in likely if (*path, token) not in fresh]
        return options

    def find_frontier(self, path: Tokens) -> int:
        """How many of its tokens have a known likelihood."""
        return next((size for size in range(len(path)) if path[: size + 1] not in self.totals), len(path))


class CausalEditor:
    def __init__(self, framing: Framing) -> None:
        self._framing, self.network = framing, framing.network

    @torch.inference_mode()
    def answer(
        self, request: EditRequest, hints: Sequence[str], count: int, least: float = 0
    ) -> list[Answer]:
        try:
            found = self._search(request, hints, count, least)
        except torch.OutOfMemoryError as error:
            raise out_of_memory(self.network.model.device) from error
        return [Answer(self._decode(path), total) for path, total in found.items()]

    def _search(
        self, request: EditRequest, hints: Sequence[str], count: int, least: float
    ) -> dict[Tokens, float]:
        fragment, prompt = tuple(self._framing.encode_answer(request.fragment)), self._fit_prompt(request)
        reading, copier = _Reading(self._framing, prompt, count), _Copier([fragment, tuple(prompt)])
        hinted = [tuple(self._framing.encode_answer(hint)) for hint in hints]
        reading.wish(hinted)
        paths, found, same = [fragment], dict[Tokens, float](), "".join(request.fragment.split())
        for _ in range(_MOST_STEPS + len(fragment) // 8):
            options = reading.read(paths)
            found = self._keep_best(reading, same, 2 * count)
            scores = [*found.values()] or [-math.inf]
            bar = max(scores[0] - _READING_MARGIN, scores[count - 1] if len(scores) >= count else -math.inf)
            beams = sorted(options, key=reading.totals.__getitem__, reverse=True)[:count]
            bar = max(bar, reading.totals[beams[0]] - _READING_MARGIN) if beams else bar
            beams = [beam for beam in beams if reading.totals[beam] > bar]
            if least:
                prospects = self._find_prospects(reading, found, [*beams, *hinted])
                if max(prospects.values(), default=0) < least:
                    return {}
                beams, hinted = (
                    [path for path in own if prospects.get(path, 0) >= least * _SHARE_OF_LEAST]
                    for own in (beams, hinted)
                )
            if not (paths := [beam + copier.draft(beam) for beam in beams]):
                break
        reading.read(_choose_hints(reading, hinted, max(found.values(), default=-math.inf) - _READING_MARGIN))
        return self._keep_best(reading, same, 2 * count)

    def _find_prospects(
        self, reading: _Reading, found: dict[Tokens, float], paths: Sequence[Tokens]
    ) -> dict[Tokens, float]:
        """For each of them, the greatest chance of an edit to which it adds."""
        starts = {path: path[: reading.find_frontier(path)] for path in paths if path not in reading.endings}
        leads = {
            start: Lead(self._decode(start), reading.totals[start], False) for start in {*starts.values()}
        }
        finished = [Lead(self._decode(path), total, True) for path, total in found.items()]
        bounds = dict(zip([*leads, *found], bound_chances([*leads.values(), *finished]), strict=True))
        return {path: bounds[starts.get(path, path)] for path in (*starts, *found)}

    def _keep_best(self, reading: _Reading, same: str, count: int) -> dict[Tokens, float]:
        """Of the finished answers, without the fragment itself."""
        kept: dict[Tokens, float] = {}
        for path, total in sorted(reading.endings.items(), key=lambda each: -each[1]):
            if len(kept) == count or total < max(kept.values(), default=total) - _MARGIN:
                break
            if "".join(self._decode(path).split()) != same:
                kept[path] = total
        return kept

    def _fit_prompt(self, request: EditRequest) -> list[int]:
        """With room for an answer. For a model with few positions, the context goes first."""
        size = len(self._framing.encode_answer(request.fragment))
        room = getattr(self.network.model.config, "max_position_embeddings", 1024) - size - 4 * _MOST_STEPS
        for each in (request, request._replace(context="")) if size <= _LONGEST_FRAGMENT else ():
            if len(prompt := self._framing.encode_prompt(each)) <= room:
                return prompt
        raise FragmentTooLongError

    def _decode(self, path: Tokens) -> str:
        text: str = self.network.tokenizer.decode(path)
        return text


def _count_shared_end(one: Tokens, two: Tokens) -> int:
    pairs = enumerate(zip(reversed(one), reversed(two), strict=False))
    return next((at for at, (left, right) in pairs if left != right), min(len(one), len(two)))


def _choose_hints(reading: _Reading, hinted: Sequence[Tokens], bar: float) -> list[Tokens]:
    """Those that start likeliest where they leave what was read."""
    known = [(reading.totals[path[: (size := reading.find_frontier(path))]], size, path) for path in hinted]
    chosen, room = [], _HINT_TOKENS
    for total, size, path in sorted(known, reverse=True):
        if total > bar and path not in reading.endings and (room := room - (len(path) - size + 1)) >= 0:
            chosen.append(path)
    return chosen


class _Copier:
    def __init__(self, sources: Sequence[Tokens]) -> None:
        self._places: dict[int, list[tuple[Tokens, int]]] = defaultdict(list)
        for source in sources:
            for at, token in enumerate(source):
                self._places[token].append((source, at + 1))

    def draft(self, path: Tokens) -> Tokens:
        """What follows the longest end of the path that a source has. A longer match earns a longer draft."""

        def measure(place: tuple[Tokens, int]) -> int:
            source, end = place
            return _count_shared_end(path, source[max(0, end - 64) : end])

        if not (best := max(self._places[path[-1]], key=measure, default=None)):
            return ()
        source, end = best
        return source[end : end + 2 * measure(best)]
