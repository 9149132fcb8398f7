"""Parser processes, and the packed form in which their results travel and are cached.

Workers are plain subprocesses. Forking is unsafe beside the threads of torch and of the progress bar,
and multiprocessing's spawn imports from the working directory, which holds the code being scanned.
"""

import marshal
import subprocess
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from dataclasses import fields
from operator import attrgetter
from queue import SimpleQueue

from radarcli.errors import UnreadableSourceError
from radarcli.syntax.records import Method, ParsedFile, Source

Outcomes = dict[str, bytes | str]
"""By path, the packed file or the reason it was refused."""

_source_values = attrgetter(*(field.name for field in fields(Source)))
_method_values = attrgetter(*(field.name for field in fields(Method)))
_OTHER_FILE_FIELDS = [field.name for field in fields(ParsedFile) if field.name != "methods"]


def _pack_parsed(parsed: ParsedFile) -> bytes:
    others = {name: getattr(parsed, name) for name in _OTHER_FILE_FIELDS}
    return marshal.dumps(([_method_values(method) for method in parsed.methods], others))


def unpack_parsed(packed: bytes) -> ParsedFile:
    methods, others = marshal.loads(packed)
    return ParsedFile(methods=tuple(Method(*values) for values in methods), **others)


def parse_batches(batches: Sequence[Sequence[Source]], workers: int) -> Generator[Outcomes, None, None]:
    """The outcomes of each batch, in any order. Closing the generator stops the workers."""
    if workers < 2:
        yield from map(_parse_batch, batches)
        return
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def delegate(batch: Sequence[Source]) -> Outcomes | None:
        worker = idle.get()
        try:
            return worker.parse(batch)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        threads = ThreadPoolExecutor(workers)
        stack.callback(threads.shutdown, cancel_futures=True)
        for _ in range(workers):
            worker = _Worker()
            stack.callback(worker.stop)
            idle.put(worker)
        pending = {threads.submit(delegate, batch): batch for batch in batches}
        for future in as_completed(pending):
            # The batch of a worker that died is parsed here, where a bug gets its proper report.
            yield future.result() or _parse_batch(pending[future])


def _parse_batch(batch: Sequence[Source]) -> Outcomes:
    from radarcli.syntax.methods import parse_source  # A cached scan has no use for tree-sitter.

    outcomes: Outcomes = {}
    for source in batch:
        try:
            outcomes[source.path] = _pack_parsed(parse_source(source))
        except UnreadableSourceError as error:
            outcomes[source.path] = str(error)
    return outcomes


class _Worker:
    """Has no stderr, so Ctrl-C ends it quietly, and exits when its parent's pipe closes."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    def parse(self, batch: Sequence[Source]) -> Outcomes | None:
        """None if the process has died."""
        try:
            marshal.dump([_source_values(source) for source in batch], self._requests)
            self._requests.flush()
            outcomes: Outcomes = marshal.load(self._replies)
        except (OSError, EOFError, ValueError):
            return None
        return outcomes

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):
            self._requests.close()


def _serve() -> None:
    with suppress(EOFError):
        while True:
            batch = [Source(*values) for values in marshal.load(sys.stdin.buffer)]
            marshal.dump(_parse_batch(batch), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
