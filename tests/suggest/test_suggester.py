"""With the real default models."""

import pytest

from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.progress import SILENT
from radarcli.scan.places import Place
from radarcli.scan.reading import open_surroundings
from radarcli.suggest.suggester import Suggester, find_main_language

CLIENT = "".join(
    f'def fetch_{thing}(key):\n    """Download the {thing} from the server."""\n    return ask(key)\n\n'
    for thing in ("user", "order", "basket", "review")
)
CART = """
class Cart {
    List<Item> items;

    void clear() { items.clear(); }

    void doStuff() {
        items.clear();
    }

    /** Returns the sum of the prices of all items. */
    double foo() {
        return items.stream().mapToDouble(Item::price).sum();
    }
}
"""


@pytest.fixture
def suggester(models, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Cache() as cache:
        yield Suggester(Settings(), models, cache, SILENT)


def names(answer):
    return [name for name, _ in answer.suggestions]


def test_a_project_that_says_fetch_is_not_offered_retrieve(suggester, write):
    write("client.py", CLIENT)
    answer = suggester.name_description("retrieve the invoice from the server", None, None)
    assert names(answer)[0] == "fetch_invoice"
    assert not any("retrieve" in name for name in names(answer))
    assert {example.path for example in answer.examples} == {"client.py"}


@pytest.mark.parametrize(
    ("description", "language"),
    [
        ("return true if the driver appears to be compliant", "java"),
        ("update the component settings", "python"),
    ],
)
def test_no_stub_and_no_foreign_prefix_is_offered(suggester, description, language):
    offered = names(suggester.name_description(description, language, None))
    assert len(offered) == 5
    assert not [name for name in offered if name in ("is", "get") or name.startswith("async")]


def test_a_typo_in_the_project_is_not_passed_on(suggester, write):
    write(
        "a.py", 'def load_setings(path):\n    """Read the settings from a file."""\n    return read(path)\n'
    )
    offered = names(suggester.name_description("write the settings to a file", None, None))
    assert offered[0] == "write_settings"
    assert not any("setings" in name for name in offered)


def test_the_memory_follows_the_repository(suggester, write):
    for verb in ("fetch", "pull"):
        write("client.py", CLIENT.replace("fetch", verb))
        assert (
            names(suggester.name_description("download the invoice from the server", None, None))[0]
            == f"{verb}_invoice"
        )


def test_parameters_inform_the_name(suggester, write):
    write("client.py", CLIENT)
    assert any(
        "coupon" in name
        for name in names(suggester.name_description("download it from the server", None, "coupon_id"))
    )


def test_a_method_is_named_from_its_code(suggester, write):
    path = write("Cart.java", CART)
    assert "total" in names(suggester.name_method(Place(path, 13)))[0].lower()
    emptying = names(suggester.name_method(Place(path, 7)))
    assert len(set(emptying)) == 5
    assert "clear" not in emptying


def test_the_old_name_does_not_sway_the_answer(suggester, write):
    first, second = (
        suggester.name_method(Place(write("Cart.java", CART.replace("foo", old)), 13))
        for old in ("foo", "sendMail")
    )
    assert first.suggestions == second.suggestions


def test_a_file_that_cannot_be_read(suggester, write):
    with pytest.raises(RadarError, match="binary"):
        suggester.name_method(Place(write("a.py", b"\0\1\2"), 1))
    with pytest.raises(RadarError, match="not a supported file type"):
        suggester.name_method(Place(write("a.txt", "text"), 1))


@pytest.mark.parametrize(
    ("files", "language"),
    [
        ({}, "python"),
        ({"A.java": "x" * 50, "a.js": "x", "b.js": "x", "tests/big.py": "x" * 99}, "java"),
        ({"a.c": "x" * 9, "a.h": "x" * 50, "build.py": "x" * 20}, "c"),
    ],
)
def test_the_main_language(sources_of, files, language):
    assert find_main_language(sources_of(files)) == language


def test_the_project_is_found_from_a_folder_without_code(write, tmp_path):
    write("go.mod", "")
    write("main.go", "package main")
    assert [each.path for each in open_surroundings(write("docs/a.md", "").parent, Settings()).sources] == [
        "main.go"
    ]


def test_a_home_folder_is_no_project(write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write("private/a.py", "")
    assert not open_surroundings(tmp_path, Settings()).sources
