import os
import subprocess
import sys

import pytest

from radarcli.attack.codebleu import compare

FUNCTIONS = {
    "python": "def f(rows):\n    total = 0\n    for row in rows:\n        total += row\n    return total\n",
    "java": "int f(int[] rows) { int total = 0; for (int row : rows) total += row; return total; }",
    "javascript": "function f(rows) { let total = 0; for (const row of rows) total += row; return total; }",
    "go": "func f(rows []int) int { total := 0; total += rows[0]; return total }",
    "rust": "fn f(rows: &[u8]) -> u8 { let mut total = 0; total += rows[0]; total }",
    "csharp": "int F(int[] rows) { var total = 0; total += rows[0]; return total; }",
    "c": "int f(int *rows) { int total = 0; total += rows[0]; return total; }",
    "ruby": "def f(rows)\n  total = 0\n  total += rows[0]\n  total\nend",
    "php": "function f($rows) { $total = 0; $total += $rows[0]; return $total; }",
}
PYTHON = FUNCTIONS["python"]


@pytest.mark.parametrize("language", FUNCTIONS)
def test_variables_names_count_for_the_tokens_alone_and_their_flow_for_itself(language):
    code = FUNCTIONS[language]
    assert compare(code, code, language) == pytest.approx((1, 1, 1, 1))
    renamed = compare(code.replace("total", "amount"), code, language)
    assert (renamed.syntax, renamed.flow) == (1, 1)
    assert renamed.grams < renamed.weighted_grams < 1
    sigil = "$" * (language == "php")
    assert compare(code.replace(f"+= {sigil}row", f"+= {sigil}total + {sigil}row"), code, language).flow < 1


def test_bleu_by_hand():
    # Of `return a + b` with `return a - b`: 3 of 4 tokens, 1 of 3 pairs, and no longer run.
    expected = (3 / 4 * 1 / 3 * 0.1 / 2 * 0.1 / 1) ** 0.25
    assert compare("return a + b", "return a - b", "python").grams == pytest.approx(expected)


def test_comments_docstrings_and_layout_do_not_count():
    decorated = PYTHON.replace(":\n", ':\n    """Sum."""\n', 1).replace(" = 0", "=0  # start")
    assert compare(decorated, PYTHON, "python").total == pytest.approx(1)


def test_without_data_flow_the_other_parts_share_its_weight():
    score = compare("def f(): return 2", "def f(): return 1", "python")
    assert (score.flow, score.total) == (None, pytest.approx(sum(score[:3]) / 3))


@pytest.mark.parametrize("candidate", ["", "(((", "\udce9\0", "x = " + "[" * 3000])
def test_nonsense_scores_low(candidate):
    assert compare(candidate, PYTHON, "python").total < 0.2


def test_the_hash_seed_changes_nothing():
    other = PYTHON.replace("+= row", "= row + total + len(rows)")
    script = f"from radarcli.attack.codebleu import compare; print(compare({other!r}, {PYTHON!r}, 'python'))"
    runs = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "123"
    )
    assert len({*runs}) == 1
