"""What every kind of namer must do."""

import re

import pytest
import torch

from radarcli.models.loading import load_namer

PROMPTS = ["+ read a file =", "+ read a number from the text =", "+ read a file ="]


@pytest.fixture(params=["causal", "unixcoder"])
def namer(request, tiny, device):
    return load_namer(tiny[request.param], None, device, torch.float32)


@pytest.mark.parametrize(("spaced", "shape"), [(False, r"[A-Za-z_]\w*"), (True, r"[a-z][a-z0-9 ]*")])
def test_beams_are_distinct_names_in_order(namer, spaced, shape):
    names, likelihoods = zip(*namer.generate_names(PROMPTS[:1], 4, spaced=spaced)[0], strict=True)
    assert len(set(names)) == 4
    assert all(re.fullmatch(shape, name) for name in names)
    assert list(likelihoods) == sorted(likelihoods, reverse=True)


def test_prompts_searched_together_do_not_see_each_other(namer):
    for prompt, together in zip(PROMPTS, namer.generate_names(PROMPTS, 3, spaced=True), strict=True):
        alone = namer.generate_names([prompt], 3, spaced=True)[0]
        assert dict(together) == pytest.approx(dict(alone), abs=1e-3)


@torch.inference_mode()
def test_the_cache_gives_what_a_whole_pass_gives(namer, device):
    network = namer.network
    prompt = network.encode_prompt(PROMPTS[0])
    going_on = [
        token for text, token in network.tokenizer.get_vocab().items() if re.fullmatch(r"[A-Za-z0-9_]", text)
    ]
    guesses = namer.generate_names(PROMPTS[:1], 200, spaced=False)[0]
    assert max(len(text) for text, _ in guesses) > 1
    for text, likelihood in guesses[::20]:
        name = network.encode(text)
        ids = torch.tensor([prompt + network.lead + name], device=device)
        places = torch.arange(ids.shape[1], device=device)
        sees = (places <= places[:, None]) | (places < len(prompt) * network.two_way)
        chances = network(ids, sees[None], places[-len(name) - 1 :]).softmax(-1)
        whole = chances[range(len(name)), name].prod() * (1 - chances[-1, going_on].sum())
        assert likelihood == pytest.approx(whole.log().item(), abs=1e-3)
