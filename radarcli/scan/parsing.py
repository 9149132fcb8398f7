"""Parses many sources, through the cache and on several cores."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache as memoize
from pathlib import Path

from radarcli.cache import Cache, digest, fingerprint_code
from radarcli.progress import SILENT, Progress
from radarcli.scan.workers import parse_batches, unpack_parsed
from radarcli.syntax.records import ParsedFile, Source

# Starting a worker costs about as much as parsing this much source.
BYTES_PER_WORKER = 500_000
_BYTES_PER_BATCH = 100_000
_RECENT_BYTES = 100_000_000
_recent: dict[Source, ParsedFile] = {}
"""Spares the server the unpacking of a whole project at each request."""


def parse_sources(
    sources: Sequence[Source], cache: Cache, progress: Progress = SILENT
) -> tuple[list[ParsedFile], dict[str, str]]:
    """The files that parse, in order, and by path the reason for each that does not.

    Refusals are not cached: most take no time, and running out of time depends on the machine's load.
    """
    known = {each.path: file for each in sources if (file := _recent.get(each))}
    unread = [each for each in sources if each.path not in known]
    read, refused = _recall_or_parse(unread, cache, progress)
    if read and sum(len(each.content) for each in (*_recent, *unread)) > _RECENT_BYTES:
        _recent.clear()
    _recent.update((each, read[each.path]) for each in unread if each.path in read)
    known |= read
    return [known[each.path] for each in sources if each.path in known], dict(sorted(refused.items()))


def _recall_or_parse(
    sources: Sequence[Source], cache: Cache, progress: Progress
) -> tuple[dict[str, ParsedFile], dict[str, str]]:
    keys = {
        each.path: digest(_fingerprint_parser(), each.path, each.language, each.content) for each in sources
    }
    packed = cache.get_many(list(keys.values()))
    refused: dict[str, str] = {}
    if missing := [source for source in sources if keys[source.path] not in packed]:
        size = sum(len(source.content) for source in missing)
        workers = min(_count_cores(), size // BYTES_PER_WORKER)
        with (
            progress.task("Parsing", len(missing)) as advance,
            closing(parse_batches(list(_split_batches(missing)), workers)) as batches,
        ):
            for outcomes in batches:
                fresh = {keys[path]: value for path, value in outcomes.items() if isinstance(value, bytes)}
                refused |= {path: value for path, value in outcomes.items() if isinstance(value, str)}
                cache.put_many(fresh)
                packed |= fresh
                advance(len(outcomes))
    return {path: unpack_parsed(packed[key]) for path, key in keys.items() if path not in refused}, refused


@memoize
def _fingerprint_parser() -> bytes:
    """Changes with the parser's code, its queries, the grammars' versions and Python's."""
    # The names of these folders hold the versions, which spares importing importlib.metadata.
    grammars = sorted({found.name for entry in sys.path for found in Path(entry).glob("tree_sitter*-info")})
    return digest(sys.version, *grammars, fingerprint_code("syntax", "scan/workers.py"))


def _count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _split_batches(sources: Sequence[Source]) -> Iterator[list[Source]]:
    batch: list[Source] = []
    size = 0
    for source in sources:
        batch.append(source)
        size += len(source.content)
        if size >= _BYTES_PER_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
