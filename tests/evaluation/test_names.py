import math

import pytest

from radarcli.evaluation.name_sets import describe_task
from radarcli.evaluation.namers import Bm25
from radarcli.evaluation.names import compare_names
from radarcli.naming.retrieval import Example


def test_the_figures():
    truths = [("get", "user"), ("get", "user", "name"), ("open",), ("shut",)]
    answers = [[("get", "user")], [("get", "user"), ("get", "user", "name")], [("pen",)], []]
    figures = compare_names(answers, truths)
    assert (figures.exact, figures.top_five, figures.edit_distance) == (25, 50, (5 + 1 + 4) / 4)
    assert figures.bleu == pytest.approx(25 * (1 + math.exp(-0.5)))


def test_bm25():
    index = Bm25([Example("a b b", "first"), Example("a", "second")])
    expected = math.log(2) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 1.5))
    assert index.compare("b c") == pytest.approx([expected, 0])


@pytest.mark.parametrize(
    "examples", [">>> add_up([1])\n1", "For example:\n[1] gives 1", "* add_up([1]) == 1"]
)
def test_a_task_loses_its_examples_and_its_name(examples):
    prompt = 'def other():\n    """Not this."""\n\n'
    prompt += f'def add_up(xs):\n    """Let add_up sum a list.\n{examples}\n"""\n'
    assert describe_task(prompt, "add_up") == "let this sum a list"
