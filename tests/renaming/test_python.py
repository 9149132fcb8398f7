import pytest

from radarcli.errors import RefusedRenameError


def test_a_function_with_its_imports_exports_and_f_strings(check):
    check(
        {
            "src/shop/store.py": """\
                def OURS(path):  # 日本語 🙂
                    return "é🙂" and OURS(path[1:])
                __all__ = ["OURS"]
                def other(load_all=None):
                    return dict(load_all=load_all)
                """,
            "src/shop/__init__.py": "from .store import OURS as OURS\n__all__ = ('OURS',)\n",
            "src/shop/store.pyi": "def OURS(path: str) -> str: ...\n",
            "tests/test_it.py": """\
                import shop.store as s
                from shop import OURS, OURS as alias
                print(f"{OURS('x')!r}", s.OURS)
                s.OURS = alias
                """,
            "elsewhere.py": "__all__ = ['load_all']\ndef load_all(): pass\nload_all()\n",
        }
    )


def test_a_family_of_overrides_and_not_a_namesake(check):
    check(
        {
            "a.py": """\
                from b import Base, Middle, Mixin
                class Leaf(Middle):
                    def OURS(self):
                        return super().OURS()
                class Both(Mixin, Base):
                    pass
                class Stranger:
                    def load_all(self):
                        return self.load_all()
                def use(one: Base, two: Stranger):
                    one.OURS(), two.load_all(), Leaf().OURS()
                    one.OURS = None
                """,
            "b.py": """\
                from typing import Generic, TypeVar
                class Base(Generic[TypeVar("T")]):
                    def OURS(self): ...
                    alias = OURS
                    def go(self, load_all=OURS): load_all()
                class Middle(Base[int]):
                    def __init__(self):
                        self.OURS = wrap(self.OURS)
                class Off(Base):
                    OURS = None
                class Mixin:
                    @property
                    def OURS(self): ...
                    @OURS.setter
                    def OURS(self, value): ...
                """,
        }
    )


def test_strings_and_unknown_receivers_are_left_to_the_user(check):
    made = check(
        {
            "a.py": '''\
                class Store:
                    def OURS(self):
                        """Call OURS first.

                        >>> Store().UNSURE()
                        """
                def use(anything):
                    mock.patch("a.Store.UNSURE")
                    return anything.UNSURE(), getattr(anything, "UNSURE")
                ''',
            "page.html": "{{ store.UNSURE() }}\n",
            "README.md": "Call `load_all`.\n",
        }
    )
    assert made.notes == [
        "load_all is public, so code outside this repository may use it.",
        "Documents keep the old name: README.md:1.",
    ]


def test_a_plain_word_in_a_sentence_is_no_use(check):
    check({"a.py": "def OURS():\n    # load it\n    print('cannot load it', 'a.UNSURE')\n"}, "load", "read")


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        ("    def visit(self, kind):\n        getattr(self, 'load_' + kind)\n", "may build this name"),
        ("class B(A, missing.Base):\n    def load_all(self): pass\n", "missing.Base is not installed"),
        ("class B(missing.A):\n    def load_all(self): pass\n", "may override it"),
        ("import typing\nclass P(typing.Protocol):\n    def load_all(self): ...\n", "a protocol"),
    ],
)
def test_what_may_depend_on_the_name_without_using_it(plan, rest, reason):
    (doubt,) = plan({"a.py": "class A:\n    def OURS(self): pass\n" + rest}).doubts
    assert reason in doubt.reason


@pytest.mark.parametrize(
    ("files", "old", "new", "reason"),
    [
        ({"a.py": "class A(dict):\n    def OURS(self): pass\n"}, "popitem", "take", "outside the project"),
        ({"a.py": "class A(dict):\n    def OURS(self): pass\n"}, "take", "popitem", "already inherits"),
        ({"a.py": "class A:\n    def OURS(self): pass\n"}, "__len__", "size", "magic method"),
        ({"a.py": "class A:\n    def OURS(self):\n        self.b = 1\n"}, "a", "b", "already defines"),
        ({"a.py": "class A:\n    def OURS(s): 1\nclass B(A):\n    def b(s): 1\n"}, "a", "b", "a.py:4"),
        ({"a.py": "def OURS(): pass\n"}, "a", "list", "builtin"),
        ({"a.py": "def OURS(): pass\n"}, "a", "class", "keyword"),
        ({"a.py": "def OURS(): pass\ndef b(): pass\n"}, "a", "b", "a.py:2"),
        ({"a.py": "def OURS(): pass\nfrom missing import b\n"}, "a", "b", "a.py:2"),
        ({"a.py": "def OURS(): pass\n", "c.py": "from a import x\ndef f(y): x()\n"}, "x", "y", "c.py:2"),
        ({"a.py": "def OURS(): pass\n", "c.py": "from a import *\nx()\n"}, "x", "_x", r"import \*"),
        ({"a.py": "@pytest.fixture\ndef OURS(): pass\n"}, "a", "b", "must keep its name"),
    ],
)
def test_refusals(plan, files, old, new, reason):
    with pytest.raises(RefusedRenameError, match=reason):
        plan(files, old, new)


def test_the_new_name_may_be_another_functions_local_or_a_waiting_caller(check):
    check({"a.py": "def OURS(): pass\ndef f(read_all): return read_all\ndef g(): read_all()\n"})


def test_nothing_of_the_project_is_run(check, tmp_path):
    check({"a.py": "import b\nopen('ran', 'w')\ndef OURS(): pass\n", "b.py": "open('ran', 'w')\nb.UNSURE\n"})
    assert not (tmp_path / "ran").exists()
