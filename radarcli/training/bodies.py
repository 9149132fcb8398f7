"""Fine-tuning a victim to write bodies, with or without ACCENT's mask training."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from radarcli.attack.tasks import Task as Function
from radarcli.cache import digest
from radarcli.errors import RadarError
from radarcli.models.causal import Causal
from radarcli.models.hub import fetch_model
from radarcli.models.stubs import MASK, STUB_PROMPT_VERSION, write_prompt
from radarcli.models.victims import VICTIM_FILE
from radarcli.progress import Progress
from radarcli.syntax.identifiers import mask_name
from radarcli.training.loop import Outcome, Task, sort_into_batches, start_training, train_into
from radarcli.training.schedule import Schedule
from radarcli.training.token_batches import Batch, TokenLesson, collate_trees
from radarcli.training.tuning import Start, Tuning

_LONGEST_BODY = 600
_FEWEST_FUNCTIONS = 20
_MOST_HELD_OUT = 48


@dataclass(frozen=True)
class BodyRecipe(Start):
    mask: bool
    """Each function is also learnt with its name masked, and both losses count alike."""


class _Pupil(torch.nn.Module):
    def __init__(self, network: Causal) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Batch) -> torch.Tensor:
        logits = self.network(batch["ids"], batch["sees"], batch["wanted"])
        return torch.nn.functional.cross_entropy(logits.float(), batch["labels"])


def train_bodies(
    functions: Sequence[Function],
    recipe: BodyRecipe,
    schedule: Schedule,
    out: Path,
    device: str,
    run: Mapping[str, object],
    progress: Progress,
) -> Outcome | None:
    """Write the weights and their card into `out`. Returns None in all processes but the first."""
    functions = [each for each in functions if len(each.body) <= _LONGEST_BODY]
    if len(functions) < _FEWEST_FUNCTIONS:
        raise RadarError(
            f"training needs {_FEWEST_FUNCTIONS} short functions with descriptions; name more code"
        )
    accelerator, progress = start_training(device, schedule.seed, progress)
    network = Causal(fetch_model(recipe.base, progress), recipe.choose_precision(accelerator.device))
    tuning, held = (
        Tuning(network.model, recipe, accelerator.device),
        min(_MOST_HELD_OUT, len(functions) // 10),
    )
    lessons = [_teach(each, network, recipe.mask) for each in functions]
    lengths = [sum(len(prompt) + len(answer) for prompt, answer in lesson) for lesson in lessons]
    checks = sort_into_batches(lengths[:held], 4, random.Random(0))
    task = Task(
        _Pupil(network),
        lengths[held:],
        lambda chosen, _rng: collate_trees([lessons[held + at] for at in chosen], network),
        [collate_trees([lessons[at] for at in chosen], network) for chosen in checks],
        digest(repr(recipe), repr(lessons)).hex(),
    )
    if outcome := train_into(out, task, schedule, accelerator, progress):
        facts = {**run, "methods": len(lessons) - held, **asdict(outcome)}
        tuning.save(out / VICTIM_FILE, "Victim", facts, prompt=STUB_PROMPT_VERSION, masked=recipe.mask)
    return outcome


def _teach(function: Function, network: Causal, mask: bool) -> TokenLesson:
    """An answer ends back at the margin, as generation does."""
    own = function.method.name
    text = function.assemble(function.body).removeprefix(function.ask(own).opening)
    text += "\n\ndef" * text.endswith("\n")
    return [
        (network.encode_prompt(write_prompt(function.ask(name))), network.encode(mask_name(text, own, name)))
        for name in (own, MASK)[: 1 + mask]
    ]
