import textwrap

import pytest

from radarcli.editing.code import Code
from radarcli.editing.finishing import Finisher
from radarcli.editing.proposals import make_patches
from radarcli.syntax.languages import language_of
from radarcli.syntax.records import Source


def finish(before, after, message=""):
    """The files that get proposals, with all of them made."""
    old, new = (
        {path: Code(Source(path, language_of(path).name, text.encode())) for path, text in files.items()}
        for files in (before, before | after)
    )
    proposals = Finisher([(old[path], new[path]) for path in after], new, message).propose()
    return {patch.path: patch.after.decode() for patch in make_patches(proposals)}


def versions(text):
    """Before, half done and done. A line with - or + is the author's edit; one with < or > is radar's."""
    lines = textwrap.dedent(text).strip("\n").split("\n")
    return [
        "".join(f"{line[2:]}\n" for line in lines if line[:1] in f"|{marks}") for marks in ("-<", "+<", "+>")
    ]


FINISHED = {
    "an argument, with other variables": (
        "a.py",
        "Add a timeout",
        """
        | import requests
        | def load_user(url):
        -     return requests.get(url)
        +     return requests.get(url, timeout=5)
        | def load_page(base, path, cache):
        <     page = requests.get(base + path)  # 字🙂
        >     page = requests.get(base + path, timeout=5)  # 字🙂
        |     # requests.get(path)
        |     return cache.get(path), "requests.get(path)"
        """,
    ),
    "an operator, from two examples": (
        "a.py",
        "",
        """
        - if a == None: pass
        + if a is None: pass
        | b = 1
        - while b == None: pass
        + while b is None: pass
        | c = b == 2
        < print(c.d == None)
        > print(c.d is None)
        """,
    ),
    "a guard, adapted and indented": (
        "a.java",
        "Guard against null",
        """
        | class A {
        |   int width(String text) {
        +     if (text == null) {
        +       return 0;
        +     }
        |     return text.length();
        |   }
        |   class B {
        |     int size(String label) {
        >       if (label == null) {
        >         return 0;
        >       }
        |       return label.length();
        |     }
        |     int guarded(String word) {
        |       if (word == null) {
        |         return 0;
        |       }
        |       return word.length();
        |     }
        |   }
        | }
        """,
    ),
    "a line below a comment's line": (
        "a.py",
        "Always flush",
        """
        | def one(log, text):
        |     log.write(text)
        +     log.flush()
        | def two(out):
        |     out.write("b")  # why
        >     out.flush()
        """,
    ),
    "a line between two like statements, once": (
        "a.py",
        "Always flush",
        """
        | def one(log):
        |     log.write("a")
        +     log.flush()
        |     log.close()
        | def two(out):
        |     out.write("b")
        >     out.flush()
        |     out.close()
        """,
    ),
    "removals, but not a block's last": (
        "a.py",
        "No more trace_everything",
        """
        | def one():
        -     trace_everything()
        |     return 1
        | def two():
        <     trace_everything()
        |     trace_everything()
        """,
    ),
    "a removed line": (
        "a.js",
        "Drop the console noise",
        """
        | function one(a) {
        -   console.debug("start");
        |   return a;
        | }
        | function two(b) {
        <   console.debug("start");
        |   return b;
        | }
        """,
    ),
    "words in a string": (
        "a.go",
        "The branch is main",
        """
        | package a
        - var guide = "https://example.invalid/blob/master/guide.md"
        + var guide = "https://example.invalid/blob/main/guide.md"
        | var boss = "masterful"
        < var notes = "https://example.invalid/blob/master/notes.md"
        > var notes = "https://example.invalid/blob/main/notes.md"
        """,
    ),
}
CALLS = {
    "a.rs": "fn {}() {{\n    store.{}({});\n}}\n",
    "a.cs": "class {} {{ void Run() {{\n    store.{}({});\n}} }}\n",
    "a.c": "void {}() {{\n    {}({});\n}}\n",
    "a.cpp": "void {}() {{\n    store->{}({});\n}}\n",
    "a.rb": "def {}\n  store.{}({})\nend\n",
    "a.php": "<?php function {}() {{\n    $store->{}(${});\n}} ?>\n",
    "a.ts": "function {}(): void {{\n  store.{}({});\n}}\n",
    "a.tsx": "const {} = () => <p>{{\n  store.{}({})\n}}</p>;\n",
}


@pytest.mark.parametrize("case", FINISHED)
def test_an_edit_is_repeated(case):
    path, message, text = FINISHED[case]
    before, half, done = versions(text)
    assert finish({path: before}, {path: half}, message) == {path: done}
    assert finish({path: before}, {path: done}, message) == {}


@pytest.mark.parametrize("path", CALLS)
def test_each_language_gets_its_edit(path):
    def write(first, second):
        return CALLS[path].format("one", "persist", first) + CALLS[path].format("two", "persist", second)

    half = {path: write("cart, false", "order")}
    assert finish({path: write("cart", "order")}, half, "Pass false") == {
        path: write("cart, false", "order, false")
    }


LEFT_ALONE = {
    "a variable that the other place lacks": """
        | def one(url, timeout):
        -     return download(url)
        +     return download(url, timeout)
        | def two(url):
        |     return download(url)
        """,
    "an operand that would need brackets": """
        | def one(name):
        -     return remember(name)
        +     return remember(name.timeout)
        | def two(a, b):
        |     return remember(a + b)
        """,
    "a declaration whose uses stay": """
        | def one():
        -     result = compute()
        +     timeout = compute()
        | def two():
        |     result = compute()
        |     return [result, result]
        |     return [result]
        |     return result or 1
        |     return result or 2
        """,
    "a variable that nothing would read": """
        | def one(text):
        -     if PATTERN.fullmatch(text):
        +     if timeout := PATTERN.fullmatch(text):
        |         wait()
        +         print(timeout)
        | def two(text):
        |     if PATTERN.fullmatch(text):
        |         return 2
        """,
    "a comment that would be lost": """
        | def one():
        -     return compute(1, 2)
        +     return timeout
        | def two():
        |     return compute(1,  # why
        |                    2)
        """,
}


@pytest.mark.parametrize("case", LEFT_ALONE)
def test_an_edit_that_would_do_harm_is_not(case):
    before, half, _ = versions(LEFT_ALONE[case])
    assert finish({"a.py": before}, {"a.py": half}, "Use the timeout") == {}


@pytest.mark.parametrize(
    ("before", "after", "other"),
    [
        ("trace(a);", "", "if (b)\n    trace(b);"),
        ("trace(a);", "trace(a);\n  flush();", "if (b)\n    trace(b);"),
        ("trace(a);", "if (a) flush();\n  trace(a);", "trace(b.pop());"),
    ],
)
def test_control_flow_and_side_effects_stay(before, after, other):
    text = "function one(a) {{\n  {}\n  go();\n}}\nfunction two(b) {{\n  {}\n  stop();\n}}\n".format
    assert finish({"a.js": text(before, other)}, {"a.js": text(after, other)}, "trace and flush") == {}


def test_one_of_many_like_places_was_meant():
    before = "".join(f"def f{n}(a):\n    return check(a)\n" for n in range(20))
    assert (
        finish({"a.py": before}, {"a.py": before.replace("(a)\n", "(a, strict=True)\n", 1)}, "Be strict")
        == {}
    )


def test_a_renamed_function_takes_its_callers_along():
    files = {
        "a.py": "def load_cart():\n    pass\n",
        "b.py": "from a import load_cart\n\nload_cart()\n",
        "c.js": "load_cart()\n",
        "d.py": "# @generated\nload_cart()\n",
    }
    after = {"a.py": "def read_cart():\n    pass\n"}
    assert finish(files, after) == {"b.py": "from a import read_cart\n\nread_cart()\n"}


@pytest.mark.parametrize(
    ("header", "result"),
    [
        ("", "import shlex\n\n"),
        ('#!/bin/python\n"""Doc."""\n', '#!/bin/python\n"""Doc."""\n\nimport shlex\n'),
        ("import os\nimport sys\n", "import os\nimport shlex\nimport sys\n"),
        ("import shlex\n", "import shlex\n"),
    ],
)
def test_a_needed_import_comes_along(header, result):
    body = "def run(line):\n    return execute({})\n"
    files = {"a.py": "import os\n" + body.format("line"), "b.py": header + body.format("line")}
    after = {"a.py": "import os\nimport shlex\n" + body.format("shlex.quote(line)")}
    assert finish(files, after, "Always quote") == {"b.py": result + body.format("shlex.quote(line)")}


@pytest.mark.parametrize(("package", "needed"), [("shop", True), ("tax", False)])
def test_a_forgotten_import_is_added_unless_the_package_has_it(package, needed):
    a, b = "package app;\n{}class A {{ {} }}\n", f"package {package};\n{{}}class B {{{{ {{}} }}}}\n"
    files = {"A.java": a.format("", ""), "B.java": b.format("", "")}
    after = {"A.java": a.format("import tax.Rate;\n", "Rate a;"), "B.java": b.format("", "Rate b;")}
    assert finish(files, after) == ({"B.java": b.format("\nimport tax.Rate;\n", "Rate b;")} if needed else {})


def test_an_import_goes_only_where_its_last_use_went():
    files = dict.fromkeys(["a.py", "b.py", "c.py"], "import sys\nsys.exit()\n")
    assert finish(files, {"a.py": "x = 1\n", "b.py": "import sys\ny = 2\n"}) == {"b.py": "y = 2\n"}
