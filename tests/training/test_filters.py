from collections import Counter
from dataclasses import replace

import pytest

from radarcli.syntax.languages.table import CONSTRUCTOR, ENTRY_POINT, OVERRIDE
from radarcli.syntax.records import Method, ParsedFile
from radarcli.training import filters
from radarcli.training.filters import fingerprint, is_example, select


def method(name="load_user", body="return store.find(key)", path="a.py", line=1, **fields):
    return Method(path, "python", name, line, 5, line + 1, body=body, **fields)


def parsed(methods, error_line=0):
    return ParsedFile(methods[0].path, "python", tuple(methods), (), error_line)


def distinct(count, path="a.py", prefix="load"):
    return [method(f"{prefix}_{index}", path=path, line=index + 1) for index in range(count)]


@pytest.mark.parametrize(
    "kept",
    [
        method(),
        method("load"),
        method("toString", "{ return name + id; }", exempt=OVERRIDE),
        method("load_one", nested=True),
        method("operators"),
        method("fail", "raise ValueError(reason)"),
        method(body="if cached:\n    return cached\nraise NotImplementedError"),
        method(body="raise NotImplementedError if abstract else Missing(key)\nlog(key); close()"),
    ],
)
def test_real_methods_are_examples(kept):
    assert is_example(kept)


@pytest.mark.parametrize(
    "dropped",
    [
        *map(method, ["__len__", "operator==", "~Door", "_", "get_" + "x" * 17]),
        method("Door", exempt=CONSTRUCTOR),
        method(test=True),
        method("main", exempt=ENTRY_POINT),
        method("inner", nested=True),
    ],
)
def test_names_that_teach_nothing_are_dropped(dropped):
    assert not is_example(dropped)


@pytest.mark.parametrize(
    "body",
    [
        "",
        "pass",
        "...",
        "# later\npass  # really",
        "{}",
        "{\n  // nothing to do\n}",
        "{ /* empty */ }",
        "{ return null; }",
        "raise NotImplementedError('subclasses\\n' \n 'do this')",
        '{ throw new UnsupportedOperationException("no"); }',
        '{ panic("not implemented") }',
        "{ todo!() }",
    ],
)
def test_stubs_are_dropped(body):
    assert not is_example(method(body=body))


def test_twins_differ_only_in_space_numbers_and_strings():
    original = method(body="return pad('a', 10, utf8)")
    assert fingerprint(original) == fingerprint(method(body='return  pad(\n"b\\"", 0x2F, utf8)'))
    assert fingerprint(original) != fingerprint(method(body="return pad('a', 10, utf16)"))
    assert fingerprint(original) != fingerprint(replace(original, name="pad_user"))


def test_a_twin_is_kept_once_across_packages():
    seen = set()
    assert select([parsed([method(), method(line=5)])], seen, "one") == [method()]
    assert select([parsed([method(path="b.py")])], seen, "two") == []


def test_nothing_at_or_after_a_syntax_error_is_kept():
    methods = distinct(6)
    assert select([parsed(methods, error_line=4)], set(), "seed") == methods[:2]


def test_a_common_name_is_capped_and_its_twins_are_still_remembered():
    methods = [method("run", f"return step{index}()", line=index) for index in range(100)]
    seen = set()
    assert len(select([parsed(methods)], seen, "seed")) == filters.METHODS_PER_NAME
    assert select([parsed(methods)], seen, "other") == []


@pytest.mark.parametrize("body", ["return self._size", "{ this.size = size; }", "{ &self.size }"])
def test_accessors_are_thinned_to_their_share(body):
    accessors = [method(f"size_{index}", body) for index in range(100)]
    kept = select([parsed(distinct(85) + accessors)], set(), "seed")
    assert Counter(each.body == body for each in kept) == {False: 85, True: 15}


def test_a_large_package_keeps_whole_files_in_order_and_by_its_seed(monkeypatch):
    monkeypatch.setattr(filters, "METHODS_PER_PACKAGE", 55)
    files = [parsed(distinct(10, f"{index:02}.py", f"load{index}")) for index in range(20)]
    kept = select(files, set(), "seed")
    assert list(Counter(each.path for each in kept).values()) == [10] * 5
    assert kept == sorted(kept, key=lambda each: (each.path, each.line))
    assert kept == select(files, set(), "seed") != select(files, set(), "other")
