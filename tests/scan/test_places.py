from pathlib import Path

import pytest

from radarcli.errors import RadarError
from radarcli.scan.places import Place, find_method, read_place
from radarcli.syntax.methods import parse_source
from radarcli.syntax.records import Source

CODE = (
    b"import os\n\n# Comment.\n@cache\ndef outer():\n    def inner():\n        return 1\n    return inner\n"
)


def find(line, content=CODE):
    source = Source("a.py", "python", content)
    return find_method(Place(Path("a.py"), line), parse_source(source), source).name


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_each_line_gives_its_innermost_method(ending):
    found = [find(line, CODE.replace(b"\n", ending)) for line in range(3, 9)]
    assert found == ["outer", "outer", "outer", "inner", "inner", "outer"]


@pytest.mark.parametrize(
    ("line", "message"), [(1, "nearest is outer, on line 5"), (0, "1 to 8"), (9, "1 to 8")]
)
def test_a_line_without_a_method(line, message):
    with pytest.raises(RadarError, match=message):
        find(line)


@pytest.mark.parametrize("tail", [":5", ":5:9", ":5:9:"])
def test_a_findings_place_can_be_pasted(write, tail):
    path = write("my shop.py", CODE)
    assert read_place(f"{path}{tail}") == Place(path, 5)


@pytest.mark.parametrize(("text", "message"), [("a.py", "not FILE:LINE"), ("absent.py:3", "not a file")])
def test_a_bad_place(text, message):
    with pytest.raises(RadarError, match=message):
        read_place(text)
