"""How a victim is asked to write a function's body, and where its answer ends."""

import re
import textwrap

from radarcli.models.edit_prompts import FENCE
from radarcli.models.protocols import Stub
from radarcli.syntax.languages import LANGUAGES

STUB_PROMPT_VERSION = 1
MASK = "<mask>"
"""Stands for the name in ACCENT's mask training."""
PROSE_TOKEN = re.compile(r"\"\"\"|'''|#|//|/\*")
"""A causal model may write none of these, or it would spend its tokens on the description again."""
_BACK_AT_THE_MARGIN = re.compile(r"\n(?=\S)")
_HEADER_END = re.compile(r"\)[^\n{]*\{|\)[^\n]*")


def write_prompt(stub: Stub) -> str:
    """The description comes first, so that all names share its tokens."""
    marker = LANGUAGES[stub.language].comment
    return "".join(f"{marker} {line}\n" for line in textwrap.wrap(stub.description, 100)) + stub.opening


def find_end(text: str) -> int | None:
    found = _BACK_AT_THE_MARGIN.search(text)
    return found.start() if found else None


def write_stub_instruction(stub: Stub) -> str:
    code = f"{FENCE}{stub.language}\n{write_prompt(stub)}\n{FENCE}"
    return f"Complete this function. Reply with the whole function in one code block.\n\n{code}"


def drop_opening(function: str, stub: Stub) -> str:
    """For a model that writes the whole function again."""
    if "(" not in stub.opening:
        return (
            " " + function.partition(stub.opening)[2].lstrip() if stub.opening in function else f" {function}"
        )
    name = re.findall(r"([^\s(]+)\(", stub.opening)[0]
    start = re.search(rf"^([ \t]*)\w[^\n#/]*(?<!\w){re.escape(name)} ?\(", function, re.MULTILINE)
    end = start and _HEADER_END.search(function, start.end())
    if not (start and end):
        return "\n" + textwrap.indent(textwrap.dedent(function), "    ")
    rest = function[end.end() :].replace(f"\n{start[1]}", "\n")
    return rest[: find_end(rest)]
