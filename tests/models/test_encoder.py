import random
from functools import partial

import numpy as np
import pytest
import torch
from transformers import AutoModel

from radarcli.errors import RadarError
from radarcli.models.adapters import identify_base, save_adapter
from radarcli.models.encoder import Encoder, load_base

CPU = torch.device("cpu")
WORDS = ("load", "user", "return", "if", "=", "path", "settings", "zq")
TEXTS = [" ".join(random.Random(size).choices(WORDS, k=1 + size % 90)) for size in range(300)]
LAYER = "encoder.layer.2.output.dense"


def assert_independent_of_the_batch(encoder):
    for embed in (encoder.embed_code, encoder.embed_names, partial(encoder.embed_names, rough=True)):
        together = embed(TEXTS)
        assert np.array_equal(embed(TEXTS[::-1])[::-1], together)
        assert all(np.array_equal(embed([TEXTS[at]])[0], together[at]) for at in range(0, 300, 23))


def test_a_vector_does_not_depend_on_the_batch(tiny, device):
    assert_independent_of_the_batch(Encoder(tiny["encoder"], None, device))


def test_a_vector_of_the_default_model_does_not_depend_on_the_batch(models):
    assert_independent_of_the_batch(models.encoder)


def test_a_vector_is_the_mean_of_the_unpadded_states(tiny, device):
    ids = load_base(tiny["encoder"])[1].encode(TEXTS[3]).ids
    mean = (
        AutoModel.from_pretrained(tiny["encoder"])(torch.tensor([ids])).last_hidden_state[0].mean(0).detach()
    )
    vector = Encoder(tiny["encoder"], None, device).embed_code(TEXTS)[3]
    assert vector == pytest.approx((mean / mean.norm()).numpy(), abs=0.02)


def test_running_out_of_memory_shrinks_the_batch(tiny):
    encoder = Encoder(tiny["encoder"], None, CPU, torch.float32)
    expected, room = encoder.embed_code(TEXTS[:40]), 200

    def limit(_module, _arguments, options):
        if options["input_ids"].numel() > room:
            raise torch.OutOfMemoryError

    encoder._model.register_forward_pre_hook(limit, with_kwargs=True)
    assert encoder.embed_code(TEXTS[:40]) == pytest.approx(expected, abs=1e-5)
    assert encoder.batch_tokens <= room
    room = 0
    with pytest.raises(RadarError, match="--device cpu"):
        encoder.embed_code(TEXTS)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_really_running_out_of_gpu_memory_shrinks_the_batch(tiny):
    encoder = Encoder(tiny["encoder"], None, torch.device("cuda"))
    expected = encoder.embed_code(TEXTS)
    encoder.batch_tokens = first = 1 << 22
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(300e6 / torch.cuda.get_device_properties(0).total_memory)
    try:
        assert encoder.embed_code(TEXTS) == pytest.approx(expected, abs=0.02)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert encoder.batch_tokens < first


@pytest.fixture
def weights(tiny, tmp_path):
    base = identify_base(load_base(tiny["encoder"])[0], [f"{LAYER}.weight"])
    factors = {LAYER: (torch.randn(32, 2), torch.randn(2, 64))}
    save_adapter(tmp_path / "weights", factors, base, {"base": "tiny", "rough_layers": 2})
    return tmp_path / "weights"


def test_weights_change_their_layer_and_rough_names_stop_short_of_it(tiny, weights):
    plain, trained = (Encoder(tiny["encoder"], each, CPU) for each in (None, weights))
    assert not np.allclose(trained.embed_code(TEXTS[:2]), plain.embed_code(TEXTS[:2]), atol=0.05)
    assert len(trained._rough_model.encoder.layer) == 2
    assert len(trained._model.encoder.layer) == 3


def test_weights_refuse_another_base_of_the_same_shape(tiny, weights):
    with pytest.raises(RadarError, match="was trained on tiny"):
        Encoder(tiny["other encoder"], weights, CPU)


def test_damaged_weights_are_refused(tiny, weights):
    weights.write_bytes(weights.read_bytes()[:-20])
    with pytest.raises(RadarError, match="not a weights file"):
        Encoder(tiny["encoder"], weights, CPU)


def test_a_causal_model_is_refused(tiny):
    with pytest.raises(RadarError, match="not a BERT-like encoder"):
        Encoder(tiny["causal"], None, CPU)


def test_hasty_vectors_differ_only_by_rounding(tiny, device):
    encoder = Encoder(tiny["encoder"], None, device)
    assert encoder.embed_code(TEXTS, hasty=True) == pytest.approx(encoder.embed_code(TEXTS), abs=0.02)
