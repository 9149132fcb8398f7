"""Laying out the data sets' Java, which has a space between all tokens."""

import re
from collections.abc import Iterator

_JAVA_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]|[^\s()]+""")


def lay_out_java(tokenised: str) -> Iterator[str]:
    """Java as people write it, a statement a line."""
    tokens, depth, brackets, last = _JAVA_TOKEN.findall(tokenised), 1, [0], "\n"
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if token == "}":
            depth, brackets = max(1, depth - 1), brackets[:-1] or [0]
        if token == "}" and last != "\n":
            yield (last := "\n")
        called = token == "(" and re.fullmatch(
            r"(?!(?:if|for|while|switch|catch|return|synchronized|try)$)[\w.$]+|>", last
        )
        tight = called or token in {*".,;)[]", "++", "--", "::"} or last in {*".([!@", "::"}
        yield ("    " * depth if last == "\n" else "" if tight else " ") + token
        brackets[-1] += (token == "(") - (token == ")")
        if token == "{":
            depth, brackets = depth + 1, [*brackets, 0]
        goes_on = token == "}" and following in {"else", "catch", "finally", *");,"}
        ends = token == "{" or (token in ";}" and not brackets[-1] and not goes_on)
        yield "\n" * ends
        last = "\n" if ends else token
