import shutil

import pytest
import torch
from tokenizers import Tokenizer
from transformers import AutoModel

from radarcli.errors import RadarError
from radarcli.models.catalog import ALIASES
from radarcli.models.encoder import load_base
from radarcli.models.hub import fetch_model
from radarcli.models.loading import load_namer
from radarcli.models.protocols import BLANK
from radarcli.models.trees import TreeReader
from radarcli.models.unixcoder import DECODER_ONLY, ENCODER_DECODER, ENCODER_ONLY, Unixcoder
from radarcli.progress import SILENT

CPU = torch.device("cpu")


def spell(network, ids):
    return "".join(map(network.tokenizer.id_to_token, ids))


@pytest.mark.parametrize(("mode", "changes"), [(ENCODER_DECODER, True), (DECODER_ONLY, False)])
def test_a_late_token_changes_early_states_only_in_encoder_decoder_mode(tiny, device, mode, changes):
    network = Unixcoder(tiny["unixcoder"], torch.float32, mode).to(device)
    early = []
    network.model.register_forward_hook(lambda _module, _given, states: early.append(states[0][0, :6]))
    for prompt in ("abcdefgX", "abcdefgY"):
        TreeReader(network, device).score([(prompt, "name")])
    assert torch.allclose(*early, atol=1e-6) != changes


@torch.inference_mode()
def test_the_prompt_is_read_as_plain_roberta_reads_it(tiny):
    network = Unixcoder(tiny["unixcoder"], torch.float32)
    plain = AutoModel.from_pretrained(tiny["unixcoder"])
    plain.set_input_embeddings(network.model.get_input_embeddings())
    prompt, states = network.encode_prompt("abc"), []
    network.model.register_forward_hook(lambda _module, _given, output: states.append(output[0]))
    TreeReader(network, CPU).score([("abc", "name")])
    assert torch.allclose(states[0][:, : len(prompt)], plain(torch.tensor([prompt]))[0], atol=1e-5)


def test_names_scored_together_score_as_they_do_alone(tiny, device):
    namer = load_namer(tiny["unixcoder"], None, device, torch.float32)
    pairs = [(prompt, name) for prompt in ("read a", "read all") for name in (" load", " load it", " get")]
    assert namer.score(pairs) == pytest.approx([namer.score([pair])[0] for pair in pairs], abs=1e-3)


def test_each_mode_has_its_tokens(tiny):
    both = Unixcoder(tiny["unixcoder"], torch.float32)
    assert spell(both, both.encode_prompt("ab")) == "<s><encoder-decoder></s><mask0>ab</s>"
    assert spell(both, both.encode_prompt(f"a{BLANK}b")) == "<s><encoder-decoder></s>a<mask0>b</s>"
    assert both.lead[0] not in both.encode("<mask0>")
    decoder = Unixcoder(tiny["unixcoder"], torch.float32, DECODER_ONLY)
    assert spell(decoder, decoder.encode_prompt("ab")) == "<s><decoder-only></s>ab"


def test_as_an_encoder_it_gets_its_mode_token(tiny, tmp_path):
    folder = shutil.copytree(tiny["unixcoder"], tmp_path / "model")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.add_special_tokens([ENCODER_ONLY])
    tokenizer.save(str(folder / "tokenizer.json"))
    assert "".join(load_base(folder)[1].encode("ab").tokens) == "<s><encoder-only></s>ab</s>"


def test_the_example_in_its_readme():
    try:
        folder = fetch_model(ALIASES["unixcoder"], SILENT)
    except RadarError as error:
        pytest.skip(f"UniXcoder's checkpoint cannot be had: {error}")
    code = f"\ndef {BLANK}(data,file_path):\n    data = json.dumps(data)\n"
    code += "    with open(file_path, 'w') as f:\n        f.write(data)\n"
    guesses = load_namer(folder, None, CPU, torch.float32).generate_names([code], 3, spaced=False)[0]
    assert [guess.text for guess in guesses] == ["write_json", "write_file", "to_json"]
