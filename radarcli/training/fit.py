"""Contrastive training of the fit encoder: a method must prefer its own name to every rival."""

import random
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import cross_entropy, softplus

from radarcli.cache import digest
from radarcli.models.adapters import read_adapter
from radarcli.models.catalog import ModelId
from radarcli.models.encoder import embed, first_layers, load_base
from radarcli.models.hub import fetch_model
from radarcli.models.toolbox import ENCODER_FILE
from radarcli.naming.prompts import PROMPT_VERSION
from radarcli.progress import Progress
from radarcli.training.batches import Batch, Batcher, Stack
from radarcli.training.card import write_card
from radarcli.training.examples import Examples
from radarcli.training.loop import Outcome, Task, sort_into_batches, start_training, suit_cpu, train_into
from radarcli.training.lora import add_adapter, save_trained
from radarcli.training.schedule import Schedule

_SHARPNESS = 25.0
_ROUGH_LAYERS = 1
_ROUGH_WEIGHT = 0.25
_VALIDATION_BATCH = 64


@dataclass(frozen=True)
class Recipe:
    base: ModelId
    start_from: Path | None
    """Weights to continue, whose rank then holds."""
    rank: int


class _Contrast(torch.nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, batch: Batch) -> torch.Tensor:
        code = _embed_stack(self.encoder, batch["code"])
        exact = _loss(code, self.encoder, batch)
        if not self.training:
            return exact
        # The rough reading follows the code's vectors and does not pull them its way.
        return exact + _ROUGH_WEIGHT * _loss(code.detach(), first_layers(self.encoder, _ROUGH_LAYERS), batch)


def _loss(code: torch.Tensor, name_reader: Any, batch: Batch) -> torch.Tensor:
    names = torch.cat([_embed_stack(name_reader, stack) for stack in batch["names"]])
    with torch.autocast(code.device.type, enabled=False):
        fit = _SHARPNESS * code @ names.T
    own = batch["own"]
    # The other direction, each name choosing among the methods, makes fits comparable between methods.
    rows = torch.arange(len(own), device=own.device)
    namesakes = (own[:, None] == own) & (rows[:, None] != rows)
    backwards = cross_entropy(fit[:, own].T.masked_fill(namesakes, -torch.inf), rows)
    # In the whole pool a name mostly wins by its nouns, so opposites get a contest of their own.
    methods, opposites = batch["opposites"]
    reversed_ = softplus(fit[methods, opposites] - fit[methods, own[methods]]).sum() / len(own)
    return cross_entropy(fit, own) + 0.5 * backwards + reversed_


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
    accelerator, progress = start_training(device, schedule.seed, progress)
    encoder, tokenizer = load_base(fetch_model(recipe.base, progress))
    if accelerator.device.type == "cpu":
        suit_cpu(encoder)
    start, earlier = read_adapter(encoder, recipe.start_from) if recipe.start_from else ({}, {})
    targets = [name for name, module in encoder.named_modules() if isinstance(module, torch.nn.Linear)]
    add_adapter(encoder, targets, recipe.rank, start)

    batcher, checker = Batcher(examples.train, tokenizer), Batcher(examples.validation, tokenizer, vary=False)
    rng = random.Random(0)
    validation = [checker(batch, rng) for batch in sort_into_batches(checker.lengths, _VALIDATION_BATCH, rng)]
    identity = digest(repr(recipe), *(name + code for file in examples.train for name, code in file)).hex()
    task = Task(_Contrast(encoder), batcher.lengths, batcher, validation, identity)
    if not (outcome := train_into(out, task, schedule, accelerator, progress)):
        return None

    run = {
        "command": command,
        "packages": examples.packages,
        "methods": len(batcher.lengths),
        **asdict(outcome),
    }
    card = {
        "base": recipe.base.name,
        "revision": recipe.base.revision,
        "prompt": PROMPT_VERSION,
        "rough_layers": _ROUGH_LAYERS,
        "runs": [*earlier.get("runs", ()), run],
    }
    save_trained(encoder, out / ENCODER_FILE, card)
    write_card(out / "encoder.md", "Fit encoder", card)
    return outcome
