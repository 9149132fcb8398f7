from dataclasses import replace

import pytest

from radarcli.cache import Cache
from radarcli.scan import parsing, workers
from radarcli.scan.parsing import parse_sources
from radarcli.syntax import methods
from radarcli.syntax.records import Source

GOOD = [
    Source(f"m{n}\udce9.py", "python", f"def add_{n}(a):\n    return a + {n}\n".encode()) for n in range(6)
]
BINARY = Source("binary.py", "python", b"\0\1\2")


class Forgetful(dict):
    def update(self, _items):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Each call is as a new process's."""
    monkeypatch.setattr(parsing, "_recent", Forgetful())
    monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(parsing, "_BYTES_PER_BATCH", 1)
    with Cache() as cache:
        yield cache


@pytest.fixture
def expected():
    return [methods.parse_source(source) for source in GOOD]


@pytest.fixture
def parsed_here(expected, monkeypatch):
    """The sources that this process parses, as opposed to a worker or the cache."""
    sources, parse = [], methods.parse_source
    monkeypatch.setattr(methods, "parse_source", lambda source: sources.append(source) or parse(source))
    return sources


@pytest.fixture
def two_workers(monkeypatch):
    monkeypatch.setattr(parsing, "BYTES_PER_WORKER", 1)
    monkeypatch.setattr(parsing, "_count_cores", lambda: 2)


def test_only_changes_are_parsed_again(cache, expected, parsed_here):
    assert parse_sources(GOOD, cache) == parse_sources(GOOD, cache) == (expected, {})
    assert parsed_here == GOOD
    changed = [replace(GOOD[0], content=b"def other(): pass"), replace(GOOD[1], path="moved.py")]
    parse_sources([*changed, *GOOD[2:]], cache)
    assert parsed_here == GOOD + changed


def test_one_process_keeps_a_parse_for_as_long_as_its_content_stays(cache, monkeypatch):
    monkeypatch.setattr(parsing, "_recent", {})
    first, _ = parse_sources(GOOD, cache)
    second, _ = parse_sources([Source(GOOD[0].path, "python", b"def other(): pass"), *GOOD[1:]], cache)
    assert (second[0].methods[0].name, second[1] is first[1]) == ("other", True)


def test_a_new_parser_ignores_old_results(cache, parsed_here, monkeypatch):
    parse_sources(GOOD, cache)
    monkeypatch.setattr(parsing, "_fingerprint_parser", lambda: b"newer")
    parse_sources(GOOD, cache)
    assert parsed_here == GOOD * 2


def test_an_interrupted_run_keeps_its_progress(cache, expected, parsed_here, monkeypatch):
    parse = methods.parse_source

    def interrupt(source):
        if source is BINARY:
            raise KeyboardInterrupt
        return parse(source)

    monkeypatch.setattr(methods, "parse_source", interrupt)
    with pytest.raises(KeyboardInterrupt):
        parse_sources([*GOOD[:3], BINARY, *GOOD[3:]], cache)
    assert parse_sources(GOOD, cache) == (expected, {})
    assert parsed_here == GOOD


def test_workers_agree_and_import_nothing_from_the_project(
    cache, expected, parsed_here, two_workers, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "queue.py").write_text("raise SystemExit")
    parsed, refused = parse_sources([BINARY, *GOOD], cache)
    assert (parsed, list(refused), parsed_here) == (expected, ["binary.py"], [])


def test_dead_workers_lose_nothing(cache, expected, two_workers, monkeypatch):
    start = workers._Worker.__init__
    monkeypatch.setattr(workers._Worker, "__init__", lambda self: start(self) or self._process.kill())
    assert parse_sources(GOOD, cache) == (expected, {})
