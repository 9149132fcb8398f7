"""Contrastive training of the fit encoder: a method must prefer its own name to every rival."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy

from radarcli.cache import digest
from radarcli.models.adapters import read_adapter, save_adapter
from radarcli.models.catalog import ModelId
from radarcli.models.encoder import embed, first_layers, load_base, pad, round_up
from radarcli.models.hub import fetch_model
from radarcli.models.toolbox import ENCODER_FILE
from radarcli.naming.lexicon import invent_vague_name
from radarcli.naming.perturb import SPELLING_OPERATORS, Words, perturb
from radarcli.naming.prompts import PROMPT_VERSION, name_text, without_doc
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.progress import SILENT, Progress
from radarcli.training.card import write_card
from radarcli.training.examples import Examples, File
from radarcli.training.loop import Outcome, Task, sort_into_batches, start_accelerator, train
from radarcli.training.schedule import Schedule

_SHARPNESS = 25.0
_SAME_FILE_NEGATIVES = 4
_VALIDATION_BATCH = 64
_SHORT_NAME = 6
_LONGEST_NAME = 12

Batch = dict[str, Any]
Stack = tuple[torch.Tensor, torch.Tensor, int]


@dataclass(frozen=True)
class Recipe:
    base: ModelId
    start_from: Path | None
    """Weights to continue, whose rank and name layers then hold."""
    rank: int
    name_layers: int


class _Contrast(torch.nn.Module):
    def __init__(self, encoder: Any, name_layers: int) -> None:
        super().__init__()
        self.encoder = encoder
        self._name_layers = name_layers

    def forward(self, batch: Batch) -> torch.Tensor:
        code = _embed_stack(self.encoder, batch["code"])
        reader = first_layers(self.encoder, self._name_layers)
        names = torch.cat([_embed_stack(reader, stack) for stack in batch["names"]])
        with torch.autocast(code.device.type, enabled=False):
            fit = _SHARPNESS * code @ names.T
        own = batch["own"]
        # The other direction, each name choosing among the methods, makes fits comparable between methods.
        rows = torch.arange(len(own), device=own.device)
        namesakes = (own[:, None] == own) & (rows[:, None] != rows)
        backwards = cross_entropy(fit[:, own].T.masked_fill(namesakes, -torch.inf), rows)
        return cross_entropy(fit, own) + 0.5 * backwards


class Batcher:
    """Makes batches whose pool of names holds each method's own and its hardest rivals."""

    def __init__(self, files: Sequence[File], tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._vocabulary = load_vocabulary()
        self._codes = [code for file in files for _, code in file]
        self._names: list[Words] = []
        self._files: list[list[Words]] = []
        for file in files:
            names = [tuple(name.split()) for name, _ in file]
            self._names += names
            self._files += [names] * len(names)
        self._ids = self._encode(self._codes)
        self._bare_ids = self._encode([without_doc(code) for code in self._codes])
        self.lengths = [len(ids) for ids in self._ids]

    def _encode(self, texts: list[str]) -> list[Any]:
        chunks = (
            self._tokenizer.encode_batch_fast(texts[at : at + 8192]) for at in range(0, len(texts), 8192)
        )
        return [np.array(encoding.ids, np.int32) for chunk in chunks for encoding in chunk]

    def __call__(self, chosen: list[int], rng: random.Random) -> Batch:
        own = [self._names[example] for example in chosen]
        negatives = [words for example in chosen for words in self.choose_negatives(example, rng)]
        pool = list(dict.fromkeys(own + negatives))
        ids = dict(zip(pool, self._encode([name_text(words) for words in pool]), strict=True))
        pool.sort(key=lambda words: len(ids[words]))
        short = [ids[words] for words in pool if len(ids[words]) <= _SHORT_NAME]
        long = [ids[words][:_LONGEST_NAME] for words in pool[len(short) :]]
        rows = {words: row for row, words in enumerate(pool)}
        # A doc comment often spells out the name; without it the encoder must read the body.
        code = [(self._bare_ids if rng.random() < 0.4 else self._ids)[example] for example in chosen]
        return {
            "code": _stack(code, 1, 16),
            "names": [_stack(group, 32, _SHORT_NAME) for group in (short, long) if group],
            "own": torch.tensor([rows[words] for words in own]),
        }

    def choose_negatives(self, example: int, rng: random.Random) -> list[Words]:
        file = self._files[example]
        negatives = rng.sample(file, min(len(file), _SAME_FILE_NEGATIVES))
        rivals = perturb(self._names[example], self._vocabulary)
        for operators, count in (
            (("opposite",), 2),
            (("neighbour",), 1),
            (SPELLING_OPERATORS, rng.randrange(2)),
        ):
            made = [rival.words for rival in rivals if rival.operator in operators]
            negatives += rng.sample(made, min(len(made), count))
        if rng.random() < 0.15:
            negatives.append(invent_vague_name(rng))
        return negatives


def _stack(rows: list[Any], height_step: int, width_step: int) -> Stack:
    """Shapes are rounded up so that few occur, and their kernels and buffers are used again."""
    height, width = round_up(len(rows), height_step), round_up(max(map(len, rows)), width_step)
    return (*pad(rows, height, width), len(rows))


def _embed_stack(encoder: Any, stack: Stack) -> torch.Tensor:
    ids, mask, count = stack
    return embed(encoder, ids, mask)[:count]


def train_fit(
    examples: Examples,
    recipe: Recipe,
    schedule: Schedule,
    out: Path,
    device: str,
    command: str,
    progress: Progress,
) -> Outcome | None:
    """Write the weights and their card into `out`. Returns None in all processes but the first."""
    accelerator = start_accelerator(device)
    progress = progress if accelerator.is_main_process else SILENT
    torch.manual_seed(schedule.seed)
    encoder, tokenizer = load_base(fetch_model(recipe.base, progress))
    if accelerator.device.type == "cpu":
        _suit_cpu(encoder)
    layers, name_layers = _add_adapter(encoder, recipe)

    batcher, checker = Batcher(examples.train, tokenizer), Batcher(examples.validation, tokenizer)
    rng = random.Random(0)
    validation = [checker(batch, rng) for batch in sort_into_batches(checker.lengths, _VALIDATION_BATCH, rng)]
    identity = digest(repr(recipe), *(name + code for file in examples.train for name, code in file)).hex()
    task = Task(_Contrast(encoder, name_layers), batcher.lengths, batcher, validation, identity)
    out.mkdir(parents=True, exist_ok=True)
    outcome = train(task, schedule, out / "checkpoint.pt", accelerator, progress)
    accelerator.end_training()
    if not accelerator.is_main_process:
        return None

    card = {
        "base": recipe.base.name,
        "revision": recipe.base.revision,
        "prompt": PROMPT_VERSION,
        "name_layers": name_layers,
        "command": command,
        "packages": examples.packages,
        "methods": len(batcher.lengths),
        **asdict(outcome),
    }
    factors = {name: _factors(layer) for name, layer in layers.items()}
    save_adapter(out / ENCODER_FILE, factors, {name: layer.weight for name, layer in layers.items()}, **card)
    write_card(out / "encoder.md", "Fit encoder", card)
    return outcome


def _suit_cpu(encoder: Any) -> None:
    """On a CPU dropout takes a third of the forward pass, and fused attention is slow backwards."""
    encoder.set_attn_implementation("eager")
    for module in encoder.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0


def _add_adapter(encoder: Any, recipe: Recipe) -> tuple[dict[str, Any], int]:
    factors, card = read_adapter(encoder, recipe.start_from) if recipe.start_from else ({}, {})
    rank = next((len(down) for _, down in factors.values()), recipe.rank)
    targets = [name for name, module in encoder.named_modules() if isinstance(module, torch.nn.Linear)]
    # alpha equals the rank, so the change to a weight is just the product of its factors.
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=targets), encoder)
    layers = {name: module for name, module in encoder.named_modules() if isinstance(module, LoraLayer)}
    for name, pair in factors.items():
        for parameter, value in zip(_factors(layers[name]), pair, strict=True):
            parameter.data.copy_(value)
    return layers, card.get("name_layers", recipe.name_layers)


def _factors(layer: Any) -> tuple[torch.Tensor, torch.Tensor]:
    return layer.lora_B["default"].weight, layer.lora_A["default"].weight
