"""Trying names on a victim. No body is generated twice, in one run or the next."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from radarcli.attack.codebleu import CodeBleu
from radarcli.attack.tasks import Task
from radarcli.cache import Cache, digest
from radarcli.models.protocols import Stub
from radarcli.models.stubs import STUB_PROMPT_VERSION
from radarcli.models.victims import Victim
from radarcli.syntax.headers import close_function

Item = TypeVar("Item")


class Outcome(NamedTuple):
    name: str
    body: str
    score: CodeBleu


class Trial:
    def __init__(self, task: Task, victim: Victim, cache: Cache, defended: str | None = None) -> None:
        self.task, self._victim, self._cache = task, victim, cache
        self._always = [*filter(None, (task.method.name, defended))]
        """These join the first batch, where they cost least."""
        self.outcomes: dict[str, Outcome] = {}
        """One for each body that this trial has needed."""

    def try_names(self, names: Iterable[str]) -> list[Outcome]:
        names, task = [*names], self.task
        new = [name for name in dict.fromkeys([*self._always, *names]) if name not in self.outcomes]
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
        return self._recall((stubs, text), lambda: self._victim.writer.score_start(stubs, text))

    def write_starts(self, names: Sequence[str]) -> dict[str, str]:
        """How a body starts under each name, and under those that are always tried."""
        stubs = {name: self.task.ask(name) for name in (*self._always, *names)}
        asked = [*stubs.values()]
        starts = self._recall((asked,), lambda: self._victim.writer.write_starts(asked))
        return dict(zip(stubs, starts, strict=True))

    def _recall(self, question: tuple[object, ...], answer: Callable[[], list[Item]]) -> list[Item]:
        if not self._victim.fingerprint:
            return answer()
        stored = self._cache.remember(self._find_key(*question), lambda: json.dumps(answer()).encode())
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
