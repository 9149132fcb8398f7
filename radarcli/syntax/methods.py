"""Finds the methods in a source file."""

import re

from radarcli.syntax import grammars, limits
from radarcli.syntax.extraction import Extractor
from radarcli.syntax.records import Method, ParsedFile, Source
from radarcli.syntax.recovery import Parse, first_error_line, parses
from radarcli.syntax.scopes import outline
from radarcli.syntax.text import Text, decode, normalise

_WORD = re.compile(r"\w+")


def parse_source(source: Source) -> ParsedFile:
    """Raises UnreadableSourceError for a file that is binary, generated, minified or over a limit."""
    limits.refuse_raw(source.content)
    content = normalise(source.content)
    limits.refuse_generated(content)

    deadline = limits.Deadline()
    attempts = list(parses(source, content, deadline))
    error_line = first_error_line(attempts[0].root)
    # A repair is trusted unless it loses methods, as it can where the grammar is at fault and not the code.
    methods = max(
        (_extract(source, content, parse, error_line, deadline) for parse in attempts[::-1]), key=len
    )
    tokens = sorted(word for word in set(_WORD.findall(decode(content))) if not word[0].isdigit())
    return ParsedFile(source.path, source.language, tuple(methods), tuple(tokens), error_line)


def _extract(
    source: Source, content: bytes, parse: Parse, error_line: int, deadline: limits.Deadline
) -> list[Method]:
    found = outline(grammars.match(parse.grammar, parse.root, deadline))
    functions = [scope.node for scope in found.scopes if scope.kind in ("function", "lambda")]
    limits.refuse_minified(content.split(b"\n"), [node.start_point.row for node in functions])
    methods = []
    for method in Extractor(source, Text(content), found, has_errors=error_line > 0).methods():
        deadline.check()
        methods.append(method)
    return sorted(methods, key=lambda method: (method.line, method.column))
