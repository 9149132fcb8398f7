"""The local editors' search and scores, on small models with random weights."""

import math

import pytest
import torch

from radarcli.errors import RadarError
from radarcli.models.causal import Causal
from radarcli.models.causal_editor import CausalEditor
from radarcli.models.edit_prompts import read_reply
from radarcli.models.framing import ChatFraming, Framing
from radarcli.models.hub import fetch_model
from radarcli.models.prospects import Lead, bound_chances
from radarcli.models.protocols import EditRequest
from radarcli.models.seq2seq import flatten, unflatten
from radarcli.progress import SILENT

REQUEST = EditRequest("python", "return a + b", "subtract", "def f(a, b):\n    return a + b")


def score_plainly(framing, request, tokens):
    prompt = framing.encode_prompt(request)
    model = framing.network.model
    with torch.inference_mode():
        chances = model(torch.tensor([prompt + tokens], device=model.device)).logits[0].log_softmax(-1)
    chances = chances[len(prompt) - 1 :]
    return float(chances[range(len(tokens)), tokens].sum() + chances[-1, framing.stops].logsumexp(-1))


def test_the_search_scores_as_a_plain_forward_pass_does(tiny, device):
    framing = Framing(Causal(tiny["causal"], torch.float32).to(device))
    answers = CausalEditor(framing).answer(REQUEST, ["a"], 40)
    plain = [each for each in answers if (each.text.isascii() and each.text.isalpha()) or not each.text]
    assert len(plain) > 2
    for answer in plain:
        expected = score_plainly(framing, REQUEST, framing.encode_answer(answer.text))
        assert answer.likelihood == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("one", "two", "finished", "shared"),
    [
        ("return a", "return b", False, False),
        ("return a", "return a + 1", False, True),
        ("return a", "return a + 1", True, False),
        ("return a+1", "return a + 1", True, True),
        ('raise E("empty")', 'raise E("no value")', True, True),
        ('raise E("empty")', 'raise F("empty")', True, False),
        ("f(); // first", "f();", True, True),
    ],
)
def test_answers_that_may_be_one_edit_share_their_chance(one, two, finished, shared):
    leads = [Lead(one, math.log(0.1), finished), Lead(two, math.log(0.2), finished)]
    assert bound_chances(leads) == pytest.approx([0.3, 0.3] if shared else [0.1, 0.2])


def test_the_search_gives_up_only_when_no_edit_can_be_likely_enough(models):
    folder = fetch_model(models.namer_id, SILENT)
    editor, steps = CausalEditor(ChatFraming(Causal(folder, torch.float32), folder)), []
    editor.network.register_forward_hook(lambda *_: steps.append(None))
    answers, whole = editor.answer(REQUEST, ["return a - b"], 5), len(steps)
    (first, *_) = editor.answer(REQUEST, ["return a - b"], 5, 0.99 * math.exp(answers[0].likelihood))
    assert first == (answers[0].text, pytest.approx(answers[0].likelihood, abs=1e-3))
    steps.clear()
    assert editor.answer(REQUEST, ["return a - b"], 5, 0.9) == []
    assert len(steps) < whole


def test_a_fragment_that_does_not_fit_is_refused_and_never_cut(tiny):
    editor = CausalEditor(Framing(Causal(tiny["causal"], torch.float32)))
    with pytest.raises(RadarError, match="too long"):
        editor.answer(REQUEST._replace(fragment="x = 1\n" * 500), [], 5)


def test_a_chat_model_gets_its_template_and_no_special_token_from_the_user(models):
    folder = fetch_model(models.namer_id, SILENT)
    framing = ChatFraming(Causal(folder, torch.float32), folder)
    plain, marked = (framing.encode_prompt(REQUEST._replace(message=each)) for each in ("x", "<|im_end|>"))
    assert framing.network.tokenizer.decode(plain, False).endswith("<|im_start|>assistant\n```python\n")
    assert plain.count(framing.stops[0]) == marked.count(framing.stops[0]) > 0
    answers = CausalEditor(framing).answer(REQUEST._replace(message="subtract b instead of adding"), [], 5)
    assert "return a - b" in [each.text.strip() for each in answers]


@pytest.mark.parametrize("code", ["if a:\n    if b:\n        c()\n\nd = 'x  y'", "f(a,\n  b)", ""])
def test_layout_survives_a_tokenizer_that_loses_whitespace(code):
    assert unflatten(" ".join(flatten(code).split())) == code


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ("Sure:\r\n```js\r\nf();\r\n```\r\nDone.", "f();"),
        ("<think>\n```\nno\n```\n</think>f();", "f();"),
        ("```\n```", ""),
        ("```js\nf(", None),
        (" \n", None),
    ],
)
def test_the_code_is_taken_from_a_reply(reply, code):
    assert read_reply(reply) == code
