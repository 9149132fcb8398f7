"""Finds the methods in a source file."""

import re

from radarcli.syntax import grammars, limits
from radarcli.syntax.extraction import Extractor
from radarcli.syntax.records import ParsedFile, Source
from radarcli.syntax.recovery import best_parse
from radarcli.syntax.scopes import outline
from radarcli.syntax.text import Text, decode, normalise

_WORD = re.compile(r"\w+")


def parse_source(source: Source) -> ParsedFile:
    """Raises UnreadableSourceError for a file that is binary, generated, minified or over a limit."""
    limits.refuse_raw(source.content)
    content = normalise(source.content)
    limits.refuse_generated(content)

    deadline = limits.Deadline()
    parse = best_parse(source, content, deadline)
    found = outline(grammars.match(parse.grammar, parse.root, deadline))
    function_rows = [
        scope.node.start_point.row for scope in found.scopes if scope.kind in ("function", "lambda")
    ]
    limits.refuse_minified(content.split(b"\n"), function_rows)

    methods = []
    for method in Extractor(source, Text(content), found, has_errors=parse.root.has_error).methods():
        deadline.check()
        methods.append(method)
    methods.sort(key=lambda method: (method.line, method.column))
    tokens = sorted(word for word in set(_WORD.findall(decode(content))) if not word[0].isdigit())
    return ParsedFile(source.path, source.language, tuple(methods), tuple(tokens), parse.error_line)
