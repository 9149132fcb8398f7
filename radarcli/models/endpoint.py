"""A model behind an OpenAI-compatible URL. Requests go straight to it: no proxy, and no redirect."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from multiprocessing.pool import ThreadPool
from typing import Any
from urllib.parse import unquote, urlsplit

from radarcli.errors import RadarError
from radarcli.models.edit_prompts import FENCE, read_reply, write_instruction
from radarcli.models.protocols import Answer, EditRequest, Stub
from radarcli.models.stubs import drop_opening, write_stub_instruction

_TEMPERATURES = (0.0, 0.7, 0.7, 0.9)
"""A request for each: not every server takes `n`."""
_CUT_OFF = ("length", "content_filter")
_SPARE_TOKENS = 160
"""For the signature and the comments that a chat model writes again."""
_EXAMPLE = "write it as in http://localhost:11434/v1#MODEL"


class Endpoint:
    def __init__(self, url: str, role: str = "editor") -> None:
        """Each role has its own variables, so that one server's key never goes to another."""
        self._variable = f"RADAR_{role.upper()}"
        try:
            self._url = urlsplit(url)
            self._address = self._url.hostname or "", self._url.port
        except ValueError as error:
            raise RadarError(f"the {role}'s URL is not valid; {_EXAMPLE}") from error
        if self._url.scheme not in ("http", "https") or not self._url.hostname:
            raise RadarError(f"the {role}'s URL must start with http:// or https:// and a host; {_EXAMPLE}")
        if self._url.username is not None:
            raise RadarError(
                f"the {role}'s URL holds a user name; put its key in {self._variable}_KEY instead"
            )
        self._name = f"{self._url.scheme}://{self._url.netloc}"
        self._model = unquote(self._url.fragment)
        seconds = os.environ.get(f"{self._variable}_TIMEOUT") or "120"
        if not seconds.replace(".", "", 1).isdecimal() or not 0 < float(seconds) < 1e6:
            raise RadarError(f"{self._variable}_TIMEOUT cannot be '{seconds[:40]}'; give a number of seconds")
        self._timeout = float(seconds)

    def answer(
        self, request: EditRequest, hints: Sequence[str], count: int, least: float = 0
    ) -> list[Answer]:
        """The commonest first. Hints are not used, since a server cannot score them."""
        self._model = self._model or self._find_model()
        with ThreadPool(len(_TEMPERATURES)) as pool:
            texts = pool.map(lambda heat: self._edit(request, heat), _TEMPERATURES[:count])
        return [Answer(text) for text, _ in Counter(texts).most_common() if text is not None]

    def write_bodies(self, stubs: Sequence[Stub], most_tokens: int) -> list[str]:
        def write(stub: Stub) -> str:
            reply, _ = self._complete(write_stub_instruction(stub), 0.0, most_tokens + _SPARE_TOKENS)
            # A reply that was cut off has not closed its code block.
            return drop_opening(read_reply(reply) or read_reply(f"{reply}\n{FENCE}") or "", stub)

        self._model = self._model or self._find_model()
        with ThreadPool(len(_TEMPERATURES)) as pool:
            return pool.map(write, stubs)

    def write_starts(self, stubs: Sequence[Stub]) -> list[str]:
        return [""] * len(stubs)

    def score_start(self, stubs: Sequence[Stub], text: str) -> list[float]:
        return [0.0] * len(stubs)

    def _edit(self, request: EditRequest, temperature: float) -> str | None:
        reply, whole = self._complete(write_instruction(request), temperature, 512 + len(request.fragment))
        return read_reply(reply) if whole else None

    def _complete(self, instruction: str, temperature: float, most_tokens: int) -> tuple[str, bool]:
        """The reply, and whether it is whole."""
        body = {
            "model": self._model,
            "messages": [{"role": "user", "content": instruction}],
            "temperature": temperature,
            "max_tokens": most_tokens,
        }
        match self._ask("chat/completions", body):
            case {"choices": [{"message": {"content": str() | None as content}} as choice, *_]}:
                return content or "", choice.get("finish_reason") not in _CUT_OFF
            case {"choices": [{"finish_reason": reason}, *_]} if reason in _CUT_OFF:
                return "", False
        raise self._not_understood()

    def _find_model(self) -> str:
        match self._ask("models"):
            case {"data": [{"id": str(name)}]}:
                return name
            case {"data": list(models)}:
                names = ", ".join(str(each.get("id")) for each in models[:8] if isinstance(each, dict))
                raise RadarError(f"{self._name} serves {names or 'no model'}; end the URL with #MODEL")
        raise self._not_understood()

    def _ask(self, route: str, body: dict[str, Any] | None = None) -> Any:
        headers = {"Content-Type": "application/json"}
        if key := os.environ.get(f"{self._variable}_KEY", "").strip():
            headers["Authorization"] = f"Bearer {key}"
        base = self._url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        path = f"{base}/{route}?{self._url.query}".removesuffix("?")
        kind = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
        try:
            host, port = self._address
            with closing(kind(host, port or kind.default_port, timeout=self._timeout)) as connection:
                connection.request(
                    "POST" if body else "GET", path, json.dumps(body) if body else None, headers
                )
                response = connection.getresponse()
                content = response.read()
        except TimeoutError as error:
            raise RadarError(
                f"{self._name} did not answer in {self._timeout:g} s; raise {self._variable}_TIMEOUT"
            ) from error
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise RadarError(f"cannot reach {self._name} ({cause}); check the URL and the server") from error
        if response.status != 200:
            said = " ".join(content.decode(errors="replace").replace(key or "\0", "***").split())[:160]
            remedy = (
                f"set {self._variable}_KEY"
                if response.status in (401, 403)
                else "check the URL and its #MODEL"
            )
            raise RadarError(
                f"{self._name} answered HTTP {response.status} ({said or response.reason}); {remedy}"
            )
        try:
            return json.loads(content)
        except ValueError as error:
            raise self._not_understood() from error

    def _not_understood(self) -> RadarError:
        return RadarError(f"{self._name} does not answer as an OpenAI-compatible server; {_EXAMPLE}")
