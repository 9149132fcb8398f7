"""The models' protocols, answered by the server."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from radarcli.models.protocols import Answer, EditRequest, Guess, Stub, Vectors
from radarcli.models.residents import Wish
from radarcli.server.client import run_job


class SharedModel:
    def __init__(self, role: str, folder: Path, weights: Path | None, device: str) -> None:
        self._wish = Wish(role, str(folder.absolute()), str(weights.absolute()) if weights else "", device)

    def load(self) -> None:
        list(run_job("load_model", self._wish))

    def embed_code(self, texts: Sequence[str], *, hasty: bool = False) -> Vectors:
        return self._embed("embed_code", texts, hasty=hasty)

    def embed_names(self, texts: Sequence[str], *, rough: bool = False, hasty: bool = False) -> Vectors:
        return self._embed("embed_names", texts, rough=rough, hasty=hasty)

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        return list(self._call("score", pairs))

    def generate_names(self, prompts: Sequence[str], count: int, *, spaced: bool) -> list[list[Guess]]:
        return [
            [*map(Guess._make, own)] for own in self._call("generate_names", prompts, count, spaced=spaced)
        ]

    def answer(
        self, request: EditRequest, hints: Sequence[str], count: int, least: float = 0
    ) -> list[Answer]:
        return [*map(Answer._make, self._call("answer", request, hints, count, least))]

    def write_bodies(self, stubs: Sequence[Stub], most_tokens: int) -> list[str]:
        return list(self._call("write_bodies", stubs, most_tokens))

    def write_starts(self, stubs: Sequence[Stub]) -> list[str]:
        return list(self._call("write_starts", stubs))

    def score_start(self, stubs: Sequence[Stub], text: str) -> list[float]:
        return list(self._call("score_start", stubs, text))

    def _embed(self, method: str, texts: Sequence[str], **options: bool) -> Vectors:
        import numpy as np

        numbers = np.frombuffer(self._call(method, texts, **options), np.float32)
        return numbers.reshape(len(texts), -1 if texts else 0)

    def _call(self, method: str, *arguments: Any, **options: Any) -> Any:
        return [*run_job("call_model", self._wish, method, arguments, options)][-1]
