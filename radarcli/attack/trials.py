"""Trying names on a victim. No body is generated twice, in one run or the next."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from radarcli.attack.codebleu import CodeBleu
from radarcli.attack.tasks import Task
from radarcli.cache import Cache, digest
from radarcli.models.protocols import Stub
from radarcli.models.stubs import STUB_PROMPT_VERSION
from radarcli.models.victims import Victim
from radarcli.syntax.headers import close_function


class Outcome(NamedTuple):
    name: str
    body: str
    score: CodeBleu


class Trial:
    def __init__(self, task: Task, victim: Victim, cache: Cache) -> None:
        self.task, self._victim, self._cache = task, victim, cache
        self.outcomes: dict[str, Outcome] = {}
        """One for each body that this trial has needed."""

    def try_names(self, names: Iterable[str]) -> list[Outcome]:
        names, task = [*names], self.task
        new = [name for name in dict.fromkeys(names) if name not in self.outcomes]
        for name, text in zip(new, self._write([*map(task.ask, new)]), strict=True):
            body = task.read_body(text, name)
            self.outcomes[name] = Outcome(name, body, task.judge(task.assemble(body)))
        return [self.outcomes[name] for name in names]

    def try_description(self) -> Outcome:
        """Its `body` is the whole function."""
        stub = self.task.ask(None)
        (text,) = self._write([stub])
        closer = close_function(stub.language)
        function = stub.opening + text + f"\n{closer}" * (closer != "}" or text.count("{") > text.count("}"))
        return Outcome("", function, self.task.judge(function))

    def score_start(self, names: Sequence[str], text: str) -> list[float]:
        """The log-likelihood that a body starts so, under each name."""
        stubs = [*map(self.task.ask, names)]

        def score() -> bytes:
            return json.dumps(self._victim.writer.score_start(stubs, text)).encode()

        stored = (
            self._cache.remember(self._find_key(stubs, text), score) if self._victim.fingerprint else score()
        )
        return list(json.loads(stored))

    def _write(self, stubs: Sequence[Stub]) -> list[str]:
        keys = [self._find_key(stub, self.task.most_tokens) for stub in stubs]
        stored = self._cache.get_many(keys)
        if missing := {key: stub for key, stub in zip(keys, stubs, strict=True) if key not in stored}:
            texts = self._victim.writer.write_bodies([*missing.values()], self.task.most_tokens)
            fresh = {key: text.encode(errors="replace") for key, text in zip(missing, texts, strict=True)}
            self._cache.put_many(fresh if self._victim.fingerprint else {})
            stored |= fresh
        return [stored[key].decode() for key in keys]

    def _find_key(self, *question: object) -> bytes:
        return digest("victim", self._victim.fingerprint, ascii((STUB_PROMPT_VERSION, question)))
