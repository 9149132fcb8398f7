"""Each fixture has a listing beside it, with every field of every method that differs from its default."""

import codecs
import dataclasses
import subprocess
import sys
from pathlib import Path

import pytest

from radarcli.syntax.languages import LANGUAGES, language_of
from radarcli.syntax.methods import parse_source
from radarcli.syntax.records import Source

FIXTURES = Path(__file__).parent.parent / "fixtures" / "languages"
every_language = pytest.mark.parametrize("language", LANGUAGES)


def fixture(language):
    return (FIXTURES / f"{language}{LANGUAGES[language].extensions[0]}").read_bytes()


def parse(language, content, path="shelf"):
    return parse_source(Source(path, language, content))


def listing(methods):
    lines = []
    for method in methods:
        lines.append(f"{method.name} {method.line}:{method.column}-{method.end_line}")
        for field in dataclasses.fields(method):
            value = getattr(method, field.name)
            if field.default is not dataclasses.MISSING and value != field.default:
                lines.append(f"    {field.name}: {value!r}")
    return lines


@every_language
def test_fixture_gives_its_listing(language):
    parsed = parse(language, fixture(language))
    assert listing(parsed.methods) == (FIXTURES / f"{language}.txt").read_text(encoding="utf-8").splitlines()


@every_language
def test_positions_point_at_names(language):
    lines = fixture(language).decode().split("\n")
    methods = parse(language, fixture(language)).methods
    assert [lines[m.line - 1][m.column - 1 :][: len(m.name)] for m in methods] == [m.name for m in methods]


@every_language
@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_line_ends_and_byte_order_mark_change_nothing(language, line_end):
    content = fixture(language)
    assert parse(language, codecs.BOM_UTF8 + content.replace(b"\n", line_end)) == parse(language, content)


@every_language
def test_windows_1252_bytes_and_form_feeds_change_nothing(language):
    clean = fixture(language).replace("棚".encode(), "\ufffd".encode())
    odd = fixture(language).replace("棚".encode(), b"\xe9").replace(b"\n\n", b"\n\f\n", 1)
    assert parse(language, odd) == parse(language, clean)


@every_language
def test_empty_file_has_no_methods(language):
    parsed = parse(language, b"")
    assert (parsed.methods, parsed.tokens, parsed.error_line) == ((), (), 0)


def test_byte_order_mark_and_tabs_in_columns():
    methods = parse("python", codecs.BOM_UTF8 + b"def a():\n\tdef b():\n\t\tx()\n\t\ty()\n").methods
    assert [(m.column, m.body) for m in methods] == [(5, "def b():\n\tx()\n\ty()"), (6, "x()\ny()")]


def test_tokens_include_comments_and_strings():
    assert parse("python", "x = f('größe', 0x1F)  # x_ray\n".encode()).tokens == ("f", "größe", "x", "x_ray")


@pytest.mark.parametrize(
    ("path", "name"),
    [("a/B.PY", "python"), ("a.d.ts", "typescript"), ("a.h", "cpp"), ("a.py/README", None), ("py", None)],
)
def test_language_of(path, name):
    assert language_of(path) is LANGUAGES.get(name)


def test_language_tables_load_no_grammar():
    code = "import sys, radarcli.syntax.languages; print([m for m in sys.modules if 'tree_sitter' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("path", "code"), [("a.pyi", b"def load() -> int: ..."), ("a.d.ts", b"export function load(): number;")]
)
def test_declaration_files(path, code):
    (method,) = parse(language_of(path).name, code, path).methods
    assert (method.body, method.exempt, method.returns) == ("", "declaration", ("number",))


@pytest.mark.parametrize(
    ("language", "code", "expected"),
    [
        ("java", b"class A { @Test void a() {} @Tested void b() {} }", [True, False]),
        ("rust", b"#[tokio::test] fn a() {} #[cfg(not(test))] fn b() {}", [True, False]),
        ("csharp", b"class A { [Fact] void A1() {} void B() {} }", [True, False]),
        ("python", b"class A(unittest.TestCase):\n def a(s): pass\ndef test_link(): pass", [True, False]),
    ],
)
def test_marks_of_tests(language, code, expected):
    assert [method.test for method in parse(language, code).methods] == expected


@pytest.mark.parametrize(
    ("code", "doc"),
    [
        (b"// Licence\n\nfunction f() {}", ""),
        (b"x(); // about x\nfunction f() {}", ""),
        (b"// Section\n\n// One\n// two\nfunction f() {}", "One\ntwo"),
        (b"/** Doc */\n// eslint-disable-next-line\nexport default function f() {}", "Doc"),
    ],
)
def test_only_its_own_comment_is_a_doc(code, doc):
    assert parse("javascript", code).methods[0].doc == doc
