import pytest

from radarcli.syntax.declared_types import declared_kinds
from radarcli.syntax.methods import parse_source
from radarcli.syntax.records import Source

STATEMENTS = [
    ("python", "def f(): save()", "nothing"),
    ("python", "def f(): pass", "unknown"),
    ("python", "def f():\n 'Doc.'", "unknown"),
    ("python", "def f(): return None", "unknown"),
    ("python", "def f(): raise NotImplementedError", "raises"),
    ("python", "def f():\n if a: raise E\n save()", "nothing raises"),
    ("python", "def f():\n if a: return None\n return [1]", "collection nothing"),
    ("python", "def f(): return a > 1 and not b", "boolean"),
    ("python", "def f(): return a or ''", "string unknown"),
    ("python", "def f(): return 1 if a else len(b)", "number"),
    ("python", "def f(): return a, b", "unknown"),
    ("python", "def f():\n def g(): yield 1\n use(g)", "nothing"),
    ("python", "def f() -> list:\n yield 1", "yields"),
    ("python", "def f():\n a = 1\n return g(", "unknown"),
    ("javascript", "function f() { a.map(x => { return 1; }); }", "nothing"),
    ("javascript", "function f() {}", "unknown"),
    ("javascript", "const f = () => save()", "unknown"),
    ("javascript", "const f = a => a ? 'x' : 'y'", "string"),
    ("javascript", "const f = () => ({})", "unknown"),
    ("ruby", "def f\n save\nend", "unknown"),
    ("ruby", "def f\n return 1 if a\nend", "number unknown"),
    ("ruby", "def f\n raise E\nend", "raises"),
    ("ruby", "def f\n g = -> { return 1 }\n !g\nend", "boolean"),
    ("php", "<?php function f() { return $a && $b; }", "boolean"),
    ("rust", "fn f() { save(); }", "nothing"),
]
TYPES = [
    ("python", "typing.Optional[bool]", "boolean nothing"),
    ("python", "'list[int] | None'", "collection nothing"),
    ("python", "TypeGuard[str]", "boolean"),
    ("python", "tuple[int, ...]", "collection"),
    ("python", "tuple[bool, str]", "unknown"),
    ("python", "Callable[[], bool]", "unknown"),
    ("typescript", "Promise<void>", "nothing"),
    ("typescript", "() => string[]", "unknown"),
    ("typescript", "[boolean, string]", "unknown"),
    ("typescript", "this is A[]", "boolean"),
    ("java", "Map<String, List<A>>", "collection"),
    ("java", "byte[]", "unknown"),
    ("csharp", "Task", "nothing"),
    ("java", "Task", "unknown"),
    ("go", "(ok bool, err error)", "boolean"),
    ("go", "(string, bool)", "unknown"),
    ("go", "error", "unknown"),
    ("rust", "Result<(), E>", "unknown"),
    ("rust", "&'a [T]", "collection"),
    ("c", "int", "unknown"),
    ("c", "void *", "unknown"),
    ("cpp", "const std::string &", "string"),
]


@pytest.mark.parametrize(("language", "code", "expected"), STATEMENTS)
def test_ways_out(language, code, expected):
    method = parse_source(Source("a", language, code.encode())).methods[0]
    assert method.returns == tuple(expected.split())


@pytest.mark.parametrize(("language", "written", "expected"), TYPES)
def test_declared_types(language, written, expected):
    assert declared_kinds(written, language) == set(expected.split())
