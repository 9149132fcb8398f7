import pytest

from radarcli.naming.retrieval import make_example
from radarcli.scan.briefing import Briefing

SHOP = {
    "shop.py": '''
        import total_price

        def load_cart(path):
            """Load the cart from a file."""

        class Shop:
            def _old_name(self, path):
                """Load the shop from a file."""
                return self._old_name(path)

            def _load_stock(self, path):
                """Load the stock from a file."""

        class Stall:
            def _old_name(self, path):
                """Load the stall from a file."""
    '''
}


@pytest.fixture
def on_method(project_of, sources_of):
    def brief(files, name):
        project = project_of(files)
        return Briefing(project, 4).on_method(project.namesakes(name)[0], sources_of(files)[0])

    return brief


def test_the_old_name_is_hidden_everywhere(on_method):
    brief = on_method(SHOP, "_old_name")
    assert "old" not in repr(brief.question) + brief.code
    assert {example.name for example in brief.question.examples} == {"load_cart", "_load_stock"}
    assert not brief.habits.count("old")


def test_a_name_keeps_its_marks_and_must_be_free(on_method):
    write = on_method(SHOP, "_old_name").write
    assert write(("load", "shop")) == "_load_shop"
    assert write(("old", "name")) == "_old_name"
    assert write(("load", "stock")) is None
    assert on_method(SHOP, "load_cart").write(("total", "price")) is None


def test_a_test_stays_a_test(on_method):
    assert on_method({"test_a.py": "def test_it():\n    assert 1"}, "test_it").write(("adds",)) == "test_adds"


def test_no_magic_name_is_invented(on_method):
    files = {"a.py": "class A:\n    def __len__(self):\n        return 1"}
    assert on_method(files, "__len__").write(("count", "rows")) == "count_rows"


def test_an_unwritten_function_avoids_keywords_and_free_functions(project_of):
    write = Briefing(project_of(SHOP), 4).on_description("load it", "python").write
    assert [write(words) for words in (("load", "cart"), ("import",), ("load", "stock"))] == [
        None,
        None,
        "load_stock",
    ]


def test_an_override_may_be_written_but_not_made_by_renaming(project_of, on_method):
    write = Briefing(project_of({}), 4).on_description("show it", "java").write
    assert (write(("to", "string")), write(("get", "class"))) == ("toString", None)
    assert (
        on_method({"A.java": "class A { String show() { return s; } }"}, "show").write(("to", "string"))
        is None
    )


def test_a_function_that_is_cut_out_is_neither_shown_nor_taken(project_of):
    project = project_of(SHOP)
    cut = make_example(project.namesakes("load_cart")[0])
    brief = Briefing(project, 4).on_description(cut.description, "python", cut=cut)
    assert "load_cart" not in repr(brief.question)
    assert (brief.write(("load", "cart")), brief.habits.count("cart")) == ("load_cart", 0)


@pytest.mark.parametrize(
    ("files", "language", "name"),
    [
        ({}, "python", "read_url"),
        ({}, "java", "readUrl"),
        ({}, "csharp", "ReadUrl"),
        ({"a.py": "def openURL(): pass\ndef closeAll(): pass"}, "python", "readURL"),
        ({"a.py": "def openURL(): pass"}, "rust", "read_url"),
        ({"a.js": "function TopBar() {}\nfunction SideBar() {}"}, "typescript", "readUrl"),
    ],
)
def test_the_casing_is_the_projects_or_else_the_languages(project_of, files, language, name):
    assert Briefing(project_of(files), 4).on_description("read it", language).write(("read", "url")) == name
