import pytest

from radarcli.syntax.methods import parse_source
from radarcli.syntax.records import Source

CASES = [
    ("python", "class A:\n def __len__(s): pass", "magic method"),
    ("python", "class A:\n @typing.override\n def f(s): pass", "override"),
    ("python", "class A:\n @abc.abstractmethod\n def f(s): pass", "abstract member"),
    ("python", "class A(Protocol[T]):\n def f(s): ...", "interface member"),
    ("python", "@overload\ndef f(): ...", "overload"),
    ("python", "@show.register\ndef _(x): pass", "placeholder name"),
    ("python", "class A(B):\n def do_GET(s): pass", "dispatch name"),
    ("python", "class A(cmd.Cmd):\n def do_quit(s): pass", "dispatch name"),
    ("python", "class A:\n def visit_Name(s): pass", "dispatch name"),
    ("python", "def pytest_configure(c): pass", "framework name"),
    ("python", "class A(B):\n def do_stuff(s): pass", ""),
    ("python", "class A(B):\n def run(s): super().start()", ""),
    ("python", "class A:\n def __private(s): pass", ""),
    ("python", "@app.route('/')\ndef index(): pass", ""),
    ("python", "def test_loads(): pass", ""),
    ("java", "class A implements NodeVisitor { void visitCall() {} }", "dispatch name"),
    ("java", "class A { void visitCustomer() {} }", ""),
    ("java", "class A { private void readObject(In in) {} }", "standard method"),
    ("java", "abstract class A { abstract void f(); }", "abstract member"),
    ("java", "abstract class A { void f() {} }", ""),
    ("javascript", "watch({ handler: () => 1 })", "option key"),
    ("javascript", "create({ methods: { addItem() {} } })", ""),
    ("javascript", "socket.onmessage = () => 1", "framework name"),
    ("javascript", "class A { set size(v) {} }", "property setter"),
    ("javascript", "class A { get size() {} }", ""),
    ("javascript", "function render() {}", ""),
    ("go", "func (s S) Less(i, j int) bool { return true }", "standard method"),
    ("go", "func (s S) Write(p []byte) {}", "standard method"),
    ("go", "func (s S) Write(user User) {}", ""),
    ("go", "func Error() {}", ""),
    ("rust", "#[unsafe(no_mangle)] fn f() {}", "foreign function"),
    ("rust", "impl A { fn f() {} }", ""),
    ("csharp", "class A { static extern void F(); }", "foreign function"),
    ("csharp", "abstract partial class A { public virtual void F() {} }", ""),
    ("c", "JNIEXPORT void JNICALL Java_a_B_f(JNIEnv *e) {}", "foreign function"),
    ("cpp", "A::A(int x) : x_(x) {}", "constructor"),
    ("cpp", "struct A { virtual void f() {} };", ""),
    ("ruby", "def to_s; end", "standard method"),
    ("ruby", "def method_missing(name); end", "magic method"),
    ("php", "<?php class A { #[\\Override] function f() {} }", "override"),
    ("php", "<?php $a = new class { function f() {} };", "anonymous class member"),
    ("php", "<?php trait A { function f() {} }", ""),
]


@pytest.mark.parametrize(("language", "code", "reason"), CASES)
def test_exemption(language, code, reason):
    (method,) = parse_source(Source("a", language, code.encode())).methods
    assert method.exempt == reason


def test_function_inside_an_exempt_one_is_not_exempt():
    methods = parse_source(Source("a", "rust", b"impl T for A { fn outer() { fn inner() {} } }")).methods
    assert [method.exempt for method in methods] == ["trait member", ""]
