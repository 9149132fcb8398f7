"""Which of an editor's answers are offered, and what they do to the file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from radarcli.editing.answering import list_hints, screen_answers
from radarcli.editing.code import Code
from radarcli.editing.fragments import find_fragment
from radarcli.editing.proposals import make_patches
from radarcli.editing.ranking import is_sure
from radarcli.editing.requests import make_request
from radarcli.editing.sources import Neighbours
from radarcli.models.protocols import Answer
from radarcli.syntax.languages import language_of
from radarcli.syntax.records import Source

FILES = {
    "a.py": "def other(secret):\n    return secret\n\ndef area(size):\n    return size * 2\n",
    "A.java": "package p;\n\nclass A {\n    int area(int size) {\n        return size * 2;\n    }\n}\n",
    "a.js": "'use strict';\nconst fs = require('fs');\nfunction area(size) {\n  return size * 2;\n}\n",
    "a.ts": "export function area(size: number) {\n  return size * 2;\n}\n",
    "a.go": 'package p\n\nimport (\n\t"fmt"\n\t"os"\n)\n\nfunc area(size int) int {\n\treturn size * 2\n}\n',
    "a.rs": "fn area(size: i32) -> i32 {\n    return size * 2;\n}\n",
    "A.cs": "class A {\n    int Area(int size) {\n        return size * 2;\n    }\n}\n",
    "a.c": "#include <stdio.h>\n\nint area(int size) {\n    return size * 2;\n}\n",
    "a.cpp": "#include <cstdlib>\n\nint area(int size) {\n    return size * 2;\n}\n",
    "a.rb": "def area(size)\n  return size * 2\nend\n",
    "a.php": "<?php\nfunction area($size) {\n    return $size * 2;\n}\n",
}


def open_source(name, content):
    return Source(name, language_of(name).name, content if isinstance(content, bytes) else content.encode())


def point_at(name, content=None, mark=b"size * 2"):
    code = Code(open_source(name, content or FILES[name]))
    return find_fragment(code, code.row(code.content.index(mark)) + 1)


def apply(fragment, answer, others=(), message="change it"):
    """The file afterwards, or None if the answer is dropped."""
    neighbours = Neighbours(fragment.code, lambda: [open_source(*each) for each in dict(others).items()])
    proposals = screen_answers(fragment, message, [Answer(answer)], neighbours)
    return make_patches(proposals)[0].after if proposals else None


@pytest.mark.parametrize("name", FILES)
def test_every_language_takes_a_sound_answer_and_no_other(name):
    fragment = point_at(name)
    line = fragment.text.decode().strip()
    assert apply(fragment, line.replace("2", "3")) == FILES[name].replace("* 2", "* 3").encode()
    for wrong in (line, line.replace(" * ", "*"), line.replace("2", "(3"), line.replace("size", "width")):
        assert apply(fragment, wrong) is None
    assert apply(fragment, line.replace("2", "frobnicate(2)")) is None


@given(
    st.data(),
    st.sampled_from([*FILES]),
    st.sampled_from([b"", b"\xef\xbb\xbf"]),
    st.sampled_from([b"    ", b"\t"]),
)
def test_no_edit_touches_a_byte_outside_its_span(data, name, mark, step):
    notes = [b"", "é字🙂".encode(), b"caf\xe9", b"\f", b"size * 5 "]
    opening = b" # " if name.endswith((".py", ".rb")) else b" // "
    content = mark
    for line in FILES[name].encode().replace(b"    ", step).splitlines():
        note = data.draw(st.sampled_from(notes)) * (b"* 2" not in line)
        content += line + (opening + note if note else b"") + data.draw(st.sampled_from([b"\n", b"\r\n"]))
    fragment = point_at(name, content)
    assert apply(fragment, fragment.text.decode().strip().replace("2", "3")) == content.replace(
        b"* 2", b"* 3"
    )


@pytest.mark.parametrize("name", FILES)
def test_every_language_has_sound_guards_and_small_fixes(name):
    fragment = point_at(name)
    hints = list_hints(fragment, "fix it")
    line = fragment.text.decode().strip()
    assert {line.replace("*", "/"), line.replace("2", "1"), ""} <= set(hints)
    guards = [hint for hint in hints if hint.startswith("if") and hint.endswith(line)]
    assert sum(apply(fragment, hint) is not None for hint in guards) >= 4


def test_rewrites_take_names_from_the_scope_and_the_message():
    fragment = point_at("a.py", "def cut(text, end):\n    return clip(text[:end], 2)\n", b"clip")
    assert {
        "return clip(text[:end], 2, strict)",
        "return clip(text[:end - 1], 2)",
        "return strict(text[:end], 2)",
        "return clip(end[:end], 2)",
        "return clip(2, text[:end])",
        "return clip(text[:end])",
    } <= set(list_hints(fragment, "be strict"))


@pytest.mark.parametrize(
    ("name", "answer", "added"),
    [
        ("a.py", "return math.ceil(size)", "import math\n\ndef other"),
        ("a.py", "import math\nreturn math.ceil(size)", "import math\n\ndef other"),
        ("a.py", "return datetime.now()", "from datetime import datetime\n"),
        ("a.py", "return datetime.date.today()", "import datetime\n\n"),
        ("a.py", "return [each for each in size]", ""),
        ("A.java", "return Objects.hash(size);", "package p;\n\nimport java.util.Objects;\n"),
        ("a.js", "return path.join(size);", "require('fs');\nconst path = require('node:path');\n"),
        ("a.go", "return math.MaxInt", '\t"fmt"\n\t"math"\n\t"os"\n'),
        ("a.rs", "return cmp::max(size, 2);", "use std::cmp;\n"),
        ("A.cs", "return Math.Abs(size);", "using System;\n"),
        ("a.c", "return abs(size);", "#include <stdio.h>\n#include <stdlib.h>\n"),
        ("a.cpp", "return abs(size);", "#include <cstdlib>\n\nint"),
        ("a.rb", "return JSON.generate(size)", "require 'json'\n"),
    ],
)
def test_an_unambiguous_import_comes_along(name, answer, added):
    after = apply(point_at(name), answer).decode()
    assert added in after
    assert after.count("import") <= 1


@pytest.mark.parametrize(
    "answer",
    ["return secret", "return math.ceiling(size)", "return self.depth", "total += size", "return path"],
)
def test_a_name_that_is_not_defined_here_is_refused(answer):
    content = "import math\nimport os.path\n" + FILES["a.py"]
    assert apply(point_at("a.py", content), answer) is None


def test_a_variable_with_a_modules_name_is_not_that_module():
    content = (
        "import string\n\ndef trim(string):\n    return string\n\ndef area(size):\n    return size * 2\n"
    )
    answer = "return string.strip()"
    assert answer.encode() in apply(point_at("a.py", content, b"return string"), answer)
    assert apply(point_at("a.py", content), answer) is None


def test_the_project_supplies_an_import_only_if_its_files_agree():
    fragment, one = point_at("a.py"), {"b.py": "from units import inches, metres\n"}
    assert apply(fragment, "return metres(size)", one).startswith(b"from units import metres\n")
    assert apply(fragment, "return metres(size)", one | {"c.py": "from other import metres\n"}) is None
    fragment, answer = point_at("A.java"), "return Units.of(size);"
    assert b"import" not in apply(fragment, answer, {"Units.java": "package p;\nclass Units {}"})
    assert b"import q.Units;" in apply(
        fragment, answer, {"q/Units.java": "package q;\npublic class Units {}"}
    )


def test_a_declaration_that_is_still_used_and_a_comment_both_stay():
    content = "def area(size):\n    if size:\n        # why\n        side = size * 2\n    return side\n"
    assert apply(point_at("a.py", content), "pass") is None
    assert apply(point_at("a.py", content, b"if size"), "if size > 1:\n    side = size * 2") is None


@pytest.mark.parametrize("step", [b"\t", b"  ", b"    "])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_new_lines_follow_the_file_and_old_bytes_stay(step, ending):
    def save(text):
        return b"\xef\xbb\xbf" + text.replace(b">", step).replace(b"\n", ending)

    before = b"def f(size):\n>size = size * 2, 'caf\xe9'  # \xe9 \n>return size"
    fragment = point_at("a.py", save(before))
    after = before.replace(b">size = size * 2", b">if size:\n>>size = size * 3")
    assert apply(fragment, "if size:\n    size = size * 3, 'caf\ufffd'") == save(after)
    assert apply(fragment, "size = 'thé'") is None


def test_a_string_of_several_lines_keeps_its_text():
    content = 'class A:\n  def f(self):\n    return """a  \n b\n\tc"""\n'
    fragment = point_at("a.py", content, b"def f")
    shown = 'def f(self, x):\n    return """a\nb\nc"""'
    assert apply(fragment, shown) == content.replace("self", "self, x").encode()


def test_an_answer_that_repeats_the_whole_method_changes_only_the_fragment():
    answer = "int area(int size) {\n    return size * 3;\n}"
    assert apply(point_at("A.java"), answer) == FILES["A.java"].replace("* 2", "* 3").encode()


def test_what_the_message_names_helps_to_rank_and_a_guess_is_not_sure():
    fragment = point_at("a.py")
    answers = [Answer("return size", -1.0), Answer("return abs(size)", -1.5), Answer("return 0", -9.0)]
    answers.append(Answer("return (size * 2)", -0.5))
    proposals = screen_answers(fragment, "use `abs`", answers, Neighbours(fragment.code))
    assert [
        (each.splice.text.strip(), is_sure(each, make_request(fragment, "use `abs`"))) for each in proposals
    ] == [
        (b"return abs(size)", True),
        (b"return size", True),
        (b"return 0", False),
    ]


def test_a_body_without_braces_stays_one_statement():
    content = "void f(int size) {\n    if (size)\n        g(size * 2);\n    g(0);\n}\n"
    fragment = point_at("a.c", content)
    assert apply(fragment, "") is apply(fragment, "g(1);\ng(size * 2);") is None
    assert apply(fragment, "g(size);") == content.replace(" * 2", "").encode()


def test_wordings_of_a_new_message_are_one_candidate():
    fragment = point_at("a.py")
    answers = [Answer(f'raise ValueError("{text}")', -3.0) for text in ("too small", "not positive")]
    (proposal,) = screen_answers(fragment, "refuse it", answers, Neighbours(fragment.code))
    assert b"too small" in proposal.splice.text
    assert proposal.chance == pytest.approx(0.0996, abs=1e-3)
