import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from radarcli import cache as cache_module
from radarcli.cache import DATABASE_NAME, Cache, digest
from radarcli.progress import Progress

ITEMS = {digest(str(number)): b"value %d " % number * 20 for number in range(1200)}


class Notices(Progress, list):
    notice = list.append


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache" / DATABASE_NAME


def test_digest_tells_parts_apart():
    inputs = [("ab", "c"), ("a", "bc"), ("abc",), (b"abc",), ("abc", ""), (), ("\udc80",), ("\ud800",)]
    assert len({digest(*parts) for parts in inputs}) == len(inputs)


def test_values_are_committed_at_once_and_privately(database):
    with Cache() as writer, Cache() as reader:
        writer.put_many(ITEMS)
        assert reader.get_many([*ITEMS, b"absent"]) == ITEMS
    assert (database.stat().st_mode | database.parent.stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize("seed", range(12))
def test_damage_never_gives_a_wrong_value_and_heals(database, seed):
    notices, chance = Notices(), random.Random(seed)
    with Cache(notices) as cache:
        cache.put_many(ITEMS)
        with database.open("r+b") as file:
            file.seek(chance.randrange(database.stat().st_size) if seed else 0)
            file.write(chance.randbytes(5000))
        assert cache.get_many(list(ITEMS)).items() <= ITEMS.items()
    with Cache(notices) as cache:
        cache.put_many(ITEMS)
        cache.put_many(ITEMS)
        assert cache.get_many(list(ITEMS)) == ITEMS
    assert notices == []


def test_an_altered_value_is_a_miss(database):
    with Cache() as cache:
        cache.put_many({b"a": b"precious", b"b": b"intact"})
    database.write_bytes(database.read_bytes().replace(b"precious", b"spurious"))
    with Cache() as cache:
        assert cache.get_many([b"a", b"b"]) == {b"b": b"intact"}


def test_a_foreign_schema_is_rebuilt(database):
    database.parent.mkdir()
    with closing(sqlite3.connect(database)) as foreign:
        foreign.execute("CREATE TABLE entries (other)")
    with Cache() as cache:
        cache.put_many({b"a": b"1"})
        assert cache.get_many([b"a"]) == {b"a": b"1"}


def test_a_run_follows_another_runs_rebuild(database):
    with Cache() as first, Cache() as second:
        first.put_many({b"a": b"1"})
        database.unlink()
        second.put_many({b"b": b"2"})
        first.put_many({b"c": b"3"})
        assert second.get_many([b"a", b"b", b"c"]) == {b"b": b"2", b"c": b"3"}


def test_an_unusable_folder_gives_one_notice(database):
    database.parent.touch()
    notices = Notices()
    with Cache(notices) as cache:
        cache.put_many(ITEMS)
        assert cache.get_many(list(ITEMS)) == {}
    assert len(notices) == 1 and "RADAR_CACHE_DIR" in notices[0]


@pytest.mark.parametrize("pragma", ["max_page_count = 5", "query_only = ON"])
def test_a_full_or_read_only_disk_gives_one_notice_and_loses_nothing(pragma):
    notices = Notices()
    with Cache(notices) as cache:
        cache.put_many({b"a": b"1"})
        cache._database.execute(f"PRAGMA {pragma}")
        cache.put_many(ITEMS)
        cache.put_many(ITEMS)
    assert len(notices) == 1
    with Cache() as cache:
        assert cache.get_many([b"a"]) == {b"a": b"1"}


def test_the_oldest_values_make_room(database, monkeypatch):
    monkeypatch.setattr(cache_module, "MAX_BYTES", 200_000)
    with Cache() as cache:
        for number in range(100):
            cache.put_many({b"%d" % number: bytes(10_000)})
        assert set(cache.get_many([b"0", b"50", b"90", b"99"])) == {b"90", b"99"}
    assert database.stat().st_size < 250_000


def test_concurrent_processes_lose_nothing():
    script = (
        "import sys; from radarcli.cache import Cache, digest\n"
        "with Cache() as cache:\n"
        "    for n in range(40): cache.put_many({digest(sys.argv[1], str(n)): b'x' * 999})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abcd"]
    assert [writer.wait() for writer in writers] == [0] * 4
    with Cache() as cache:
        assert len(cache.get_many([digest(name, str(n)) for name in "abcd" for n in range(40)])) == 160
