import pytest
import torch
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM

from radarcli.errors import RadarError
from radarcli.models.hub import find_model
from radarcli.models.loading import load_namer

PROMPT = "def XXX(path):\n return json.load(open(path))\n# The name is `"
NAMES = ["load_json`", "load_jsn`", "load`", "lod_json`", "save_json`", "load_json`"]
PAIRS = [(prompt, name) for prompt in (PROMPT, "# The name is `") for name in NAMES]
CPU = torch.device("cpu")


@torch.inference_mode()
def score_one_by_one(folder, pairs):
    """With plain transformers and an ordinary causal mask."""
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    scores = []
    for pair in pairs:
        prompt, name = (tokenizer.encode(text, add_special_tokens=False).ids for text in pair)
        chances = model(torch.tensor([prompt + name])).logits[0, len(prompt) - 1 :].log_softmax(-1)
        scores.append(sum(chances[at, token].item() for at, token in enumerate(name)))
    return scores


def test_one_pass_equals_one_by_one(tiny, device):
    model = load_namer(tiny["causal"], None, device, torch.float32)
    passes = []
    model.network.model.register_forward_hook(lambda *_: passes.append(1))
    assert model.score(PAIRS) == pytest.approx(score_one_by_one(tiny["causal"], PAIRS), abs=1e-3)
    assert len(passes) == 1


def test_half_precision_is_close(tiny, device):
    expected = score_one_by_one(tiny["causal"], PAIRS)
    assert load_namer(tiny["causal"], None, device).score(PAIRS) == pytest.approx(expected, abs=0.2)


def test_one_pass_equals_one_by_one_on_the_default_model(models):
    folder = find_model(models.namer_id)
    expected = score_one_by_one(folder, PAIRS)
    assert load_namer(folder, None, CPU, torch.float32).score(PAIRS) == pytest.approx(expected, abs=1e-3)


def test_running_out_of_memory_splits_the_tree(tiny):
    model = load_namer(tiny["causal"], None, CPU, torch.float32)
    expected, room = model.score(PAIRS), len(PROMPT) + 30

    def limit(_module, _arguments, options):
        if options["input_ids"].shape[1] > room:
            raise torch.OutOfMemoryError

    model.network.model.register_forward_pre_hook(limit, with_kwargs=True)
    assert model.score(PAIRS) == pytest.approx(expected, abs=1e-3)
    room = 5
    with pytest.raises(RadarError, match="--device cpu"):
        model.score(PAIRS)


def test_an_encoder_is_refused(tiny):
    with pytest.raises(RadarError, match="not a causal language model"):
        load_namer(tiny["encoder"], None, CPU)
