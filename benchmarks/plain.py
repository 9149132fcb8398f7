"""The baselines on plain transformers: python benchmarks/plain.py [RADAR'S ARGUMENTS]

With arguments, that command runs with `transformers.generate` in place of radar's own search, on the same
model, prompts and beams. Only the seconds inside `generate` count. Without any, it times a forward pass.
"""

import contextlib
import json
import os
import sys
import time

import torch

from radarcli.cli.main import app
from radarcli.models import loading
from radarcli.models.adapters import merge_adapter
from radarcli.models.catalog import ALIASES
from radarcli.models.causal import Causal
from radarcli.models.causal_writer import CausalWriter
from radarcli.models.device import choose_device, choose_precision
from radarcli.models.framing import Framing
from radarcli.models.hub import find_model
from radarcli.models.protocols import Answer, Guess
from radarcli.models.stubs import find_end, write_prompt

CALLS = []
"""The seconds, the prompt's tokens and the first answer's tokens of each."""


class Plain:
    def __init__(self, folder, weights, device):
        self._device = choose_device(device)
        self.network = Causal(folder, choose_precision(self._device))
        if weights:
            merge_adapter(self.network.model, weights)
        self.network.to(self._device)
        self._banned = CausalWriter(self.network).banned
        self.read()  # The first pass also fetches the weights from the disk.

    @torch.inference_mode()
    def read(self):
        start = time.perf_counter()
        self.network.model(torch.arange(128, device=self._device)[None]).logits.sum().item()
        return time.perf_counter() - start

    def generate_names(self, prompts, count, *, spaced):
        end = self.network.encode("\n")
        found = (self._search(self.network.encode_prompt(each), count, 13, end) for each in prompts)
        return [[Guess(text.strip(), 0.0) for text in texts] for texts in found]

    def answer(self, request, _hints, count, _least):
        framing = Framing(self.network)
        most = 2 * len(framing.encode_answer(request.fragment)) + 64
        return [*map(Answer, self._search(framing.encode_prompt(request), count, most, framing.stops))]

    def write_bodies(self, stubs, most_tokens):
        return [self._write(self.network.encode_prompt(write_prompt(each)), most_tokens) for each in stubs]

    def _search(self, prompt, beams, most, ends):
        options = {"num_beams": beams, "num_return_sequences": beams, "length_penalty": 0}
        return self._generate(prompt, most, eos_token_id=ends, pad_token_id=ends[0], **options)

    def _write(self, prompt, most):
        def is_done(rows, *_, **__):
            return find_end(self.network.tokenizer.decode(rows[0, len(prompt) :].tolist())) is not None

        (text,) = self._generate(prompt, most, suppress_tokens=self._banned, stopping_criteria=[is_done])
        return text[: find_end(text)]

    def _generate(self, prompt, most, **options):
        start, given = time.perf_counter(), torch.tensor([prompt], device=self._device)
        rows = self.network.model.generate(given, do_sample=False, max_new_tokens=most, **options)
        texts = self.network.tokenizer.decode_batch(rows[:, len(prompt) :].tolist())
        CALLS.append((time.perf_counter() - start, len(prompt), len(self.network.encode(texts[0])) + 1))
        return texts


def run_plainly(arguments):
    role = {"suggest": "namer", "edit": "editor", "names": "victim"}[arguments[0]]
    load = loading.load_role
    loading.load_role = lambda asked, *model: Plain(*model) if asked == role else load(asked, *model)
    os.environ["RADAR_NO_SERVER"] = "1"
    with contextlib.redirect_stdout(sys.stderr):
        app([*arguments, *(["--search", "genetic"] if role == "victim" else [])], standalone_mode=False)


if __name__ == "__main__":
    if sys.argv[1:]:
        run_plainly(sys.argv[1:])
    else:
        model = Plain(find_model(ALIASES["smollm2"]), None, "auto")
        CALLS.append((sorted(model.read() for _ in range(9))[4], 128, 0))
    print(json.dumps([sum(column) for column in zip(*CALLS, strict=True)]))
