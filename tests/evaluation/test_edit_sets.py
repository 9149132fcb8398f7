import json

import pytest

from radarcli.errors import RadarError
from radarcli.evaluation.edit_sets import read_edit_set
from radarcli.evaluation.running import passes


def read_one(path):
    (case,) = read_edit_set(path, "test", 5, 0).cases
    return case


def test_b2f_is_laid_out_and_located(write):
    method = 'int f ( int n ) { for ( int i = 0 ; i < n ; i ++ ) { g ( "a ; b" , i ) ; } return %s ; } \n'
    write("small/test.fixed", method % "0")
    folder = write("small/test.buggy", method % "n").parent
    case = read_one(folder)
    assert b'for (int i = 0; i < n; i++) {\n            g("a ; b", i);\n        }\n' in case.truth.content
    assert case.fragment.text.strip() == b"return n;"
    assert read_edit_set(folder, "test", 5, 0).published["MODIT without the message"] == 29.79


def test_a_review_points_at_its_marked_span(write):
    method = "void f() {\n  a();\n%s\n}\n"
    row = ",".join(
        f'"{each}"' for each in ("drop it", method % "  b();", method % "START   b(); END ", method % "")
    )
    case = read_one(write("test.csv", f"comment,before,before_marked,after\n{row}\n".encode()))
    assert (case.fragment.text, case.message) == (b"  b();", "drop it")


@pytest.mark.parametrize(
    "row",
    [
        {
            "instruction": "give two",
            "context": "ONE = 1\n{{Code}}\n",
            "input": "import os\n\ndef f():\n    return ONE",
            "output": "def f():\n    return ONE + 1",
            "test": "def check():\n    assert f() == 2",
        },
        {
            "task_id": "Python/0",
            "declaration": "def f():\n",
            "buggy_solution": "    return 1\n",
            "canonical_solution": "    return 2\n",
            "bug_type": "value misuse",
            "failure_symptoms": "incorrect output",
            "test": "assert f() == 2",
        },
    ],
)
def test_only_the_right_code_passes_a_sets_test(write, row):
    case = read_one(write("set.jsonl", json.dumps(row)))
    assert (passes(case.fragment.code, case.test), passes(case.truth, case.test)) == (False, True)
    assert b"import" not in case.fragment.text


def test_an_unknown_file(write):
    with pytest.raises(RadarError, match="not a set of edits"):
        read_one(write("set.jsonl", '{"a": 1}'))
