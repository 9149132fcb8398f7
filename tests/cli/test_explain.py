"""`radar names explain` and the scan's page, with the real default models."""

import json

import pytest

CODE = """\
def most_common_item(items):
    counts = Counter(items)
    return max(counts, key=counts.get)

def load_setings(path):
    return json.load(open(path))  # \x1b[2J

class Box:
    def __len__(self): ...
    def _(self): ...
"""


@pytest.fixture(autouse=True)
def _file(write, models):
    write("a.py", CODE)


def test_a_good_name_has_the_scans_score_and_leads_to_its_body(radar):
    told = json.loads(radar("names", "explain", "a.py:2", "--format", "json").stdout)
    scores = json.loads(radar("names", "scan", "--all", "--format", "json").stdout)["scores"]
    assert (told["finding"], told["score"]) == (
        None,
        next(each["score"] for each in scores if each["line"] == 1),
    )
    assert [(each["word"], each["in_code"]) for each in told["parts"]] == [
        ("most", False),
        ("common", False),
        ("item", True),
    ]
    assert (
        "".join(each["text"] for each in told["body"]).strip()
        == CODE[CODE.index("counts") : CODE.index("\n\n")]
    )
    assert "count" in max(told["body"], key=lambda each: each["gain"])["text"].lower()


def test_a_typo_shows_its_finding_and_the_name_that_beats_it(radar):
    done = radar("names", "explain", "a.py:5:5")
    assert done.returncode == 0
    assert done.stdout.startswith("a.py:5:5: typo")
    assert "load_settings (repair)" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("line", [9, 10])
def test_an_exempt_name_says_why(radar, line):
    assert "exempt (" in radar("names", "explain", f"a.py:{line}").stdout


def test_a_line_without_a_method(radar):
    assert radar("names", "explain", "a.py:4").returncode == 2


def test_the_page_has_each_finding_with_its_code(radar):
    done = radar("names", "scan", "--format", "html")
    assert done.returncode == 1
    assert "<mark>load_setings</mark>(path):\n    return json.load" in done.stdout
    assert "Of the 2 names" in done.stdout
