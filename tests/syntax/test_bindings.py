import pytest

from radarcli.syntax.bindings import binds


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "from config import (\n    other,\n    load,\n)\n"),
        ("a.py", "import reader as load\n"),
        ("a.py", "first, load = pair\n"),
        ("a.py", "class A:\n    def __init__(self):\n        self.load = 1\n"),
        ("a.py", "class load: pass\n"),
        ("a.py", "def f(load): pass\n"),
        ("a.js", "import { load } from 'config';"),
        ("a.js", "const { load } = require('config');"),
        ("a.ts", "class A { load: number = 1 }"),
        ("A.java", "import static config.Config.load;"),
        ("a.go", "package a\ntype A struct { load int }"),
        ("a.rs", "use config::{other, load};"),
        ("a.c", "int load(void);"),
        ("a.c", "#define load 1\n"),
        ("a.cs", "class A { int load { get; } }"),
    ],
)
def test_bound(sources_of, path, text):
    assert binds(sources_of({path: text})[0], "load")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "# load\n__all__ = ['load']\nx = load(1)\ny = json.load\nreload = 1\n"),
        ("A.java", "class A { int x = other.load(); void f() { load(); } }"),
        ("a.js", "const x = load; run(load);"),
    ],
)
def test_only_used(sources_of, path, text):
    assert not binds(sources_of({path: text})[0], "load")
