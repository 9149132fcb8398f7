import pytest

from radarcli.syntax.methods import parse_source
from radarcli.syntax.records import Source

HALF_WRITTEN = [
    ("python", "class A:\n  def a(s):\n    x = g(\n\n  def half(s,\n\n  def b(s):\n    pass\n"),
    ("java", "class A {\n  void a() {\n    if (x) {\n  }\n  void b() {}\n}\n"),
    ("javascript", "function a() {\n  if (x) {\n}\nfunction b() {}\n"),
    ("go", "package p\nfunc a() {\n\tg(\n}\nfunc b() {}\n"),
    ("rust", "fn a() {\n  if x {\n}\nfn b() {}\n"),
    ("ruby", "def a\n  if x\nend\ndef b\nend\n"),
    ("c", "int a() {\n  if (x) {\n}\nint b() {}\n"),
    ("php", "<?php\n\nfunction a() {\n  if ($x) {\n}\nfunction b() {}\n"),
]


def parse(language, code, path="a"):
    return parse_source(Source(path, language, code.encode()))


@pytest.mark.parametrize(("language", "code"), HALF_WRITTEN)
def test_half_written_code_keeps_the_other_methods(language, code):
    parsed = parse(language, code)
    assert [(method.name, method.nested) for method in parsed.methods] == [("a", False), ("b", False)]
    assert parsed.error_line > 0


def test_both_sides_of_a_conflict_are_read():
    code = (
        "def a(): pass\n<<<<<<< HEAD\ndef b(): pass\n=======\ndef c(): pass\n>>>>>>> other\ndef d(): pass\n"
    )
    parsed = parse("python", code)
    assert [(method.name, method.line) for method in parsed.methods] == [
        ("a", 1),
        ("b", 3),
        ("c", 5),
        ("d", 7),
    ]
    assert parsed.error_line == 2


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("static int make(int new, int class) { int template = new; return template; }", ["make"]),
        ("class A { int size() { return 0; } };", ["size"]),
        ("static PHP_FUNCTION(load) { }\nint NAME(load)(int a) { }", []),
        ("int a() {\n#if X\n  if (b) {\n#else\n  if (c) {\n#endif\n  }\n}\nint d() {}\n", ["a", "d"]),
        ("DWORD_PTR\nmask(void) {}\nDWORD_PTR WINAPI other(void) {}", ["mask", "other"]),
        ("#define GEN(n) \\\n  /* c */ \\\nvoid n##_INSERT(int a) { \\\n}\n", []),
    ],
)
def test_headers_in_either_language_with_macros(code, expected):
    assert [method.name for method in parse("cpp", code, "a.h").methods] == expected
