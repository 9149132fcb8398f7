"""Training an editor, causal or encoder-decoder, with label smoothing."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from radarcli.cache import digest
from radarcli.models.causal import Causal
from radarcli.models.edit_prompts import EDIT_PROMPT_VERSION
from radarcli.models.editors import EDITOR_FILE
from radarcli.models.framing import Framing
from radarcli.models.hub import fetch_model, is_encoder_decoder
from radarcli.models.seq2seq import IGNORED, Seq2Seq
from radarcli.progress import Progress
from radarcli.training.edit_courses import EditCourse, EditLesson
from radarcli.training.loop import Outcome, Task, sort_into_batches, start_training, train_into
from radarcli.training.schedule import Schedule
from radarcli.training.token_batches import Batch, TokenLesson, collate_trees
from radarcli.training.tuning import Start, Tuning


@dataclass(frozen=True)
class EditRecipe(Start):
    smoothing: float


class _Pupil(torch.nn.Module):
    """Called with a batch, it gives the loss of one answer."""

    def __init__(self, network: Causal | Seq2Seq, smoothing: float) -> None:
        super().__init__()
        self.network, self._smoothing = network, smoothing
        self._framing = Framing(network) if isinstance(network, Causal) else None

    def collate(self, lessons: Sequence[EditLesson]) -> Batch:
        examples = [example for lesson in lessons for example in lesson]
        if self._framing:
            batch = collate_trees([_encode(each, self._framing) for each in lessons], self._framing.network)
        elif isinstance(network := self.network, Seq2Seq):
            batch = network.collate(
                [network.encode_source(request) for request, _ in examples],
                [network.encode_target(request.language, answer) for request, answer in examples],
            )
        return batch | {"answers": torch.tensor(len(examples))}

    def measure(self, lesson: EditLesson) -> int:
        """In tokens."""
        batch = self.collate([lesson])
        return batch["ids" if self._framing else "input_ids"].shape[1]

    def forward(self, batch: Batch) -> torch.Tensor:
        if self._framing:
            logits = self.network(batch["ids"], batch["sees"], batch["wanted"])
        else:
            logits = self.network({key: batch[key] for key in batch.keys() - {"answers"}}).flatten(0, 1)
        # Validation is without smoothing, so that runs compare.
        total = torch.nn.functional.cross_entropy(
            logits.float(),
            batch["labels"].flatten(),
            ignore_index=IGNORED,
            reduction="sum",
            label_smoothing=self._smoothing * self.training,
        )
        return total / batch["answers"]


def _encode(lesson: EditLesson, framing: Framing) -> TokenLesson:
    return [
        (framing.encode_prompt(request), [*framing.encode_answer(text), framing.stops[0]])
        for request, text in lesson
    ]


def train_edits(
    course: EditCourse,
    recipe: EditRecipe,
    schedule: Schedule,
    out: Path,
    device: str,
    command: str,
    progress: Progress,
) -> Outcome | None:
    """Write the weights and their card into `out`. Returns None in all processes but the first."""
    accelerator, progress = start_training(device, schedule.seed, progress)
    folder = fetch_model(recipe.base, progress)
    kind: Any = Seq2Seq if is_encoder_decoder(folder) else Causal
    network = kind(folder, recipe.choose_precision(accelerator.device))
    tuning = Tuning(network.model, recipe, accelerator.device)
    pupil = _Pupil(network, recipe.smoothing)
    checks = sort_into_batches([*map(pupil.measure, course.validation)], 4, random.Random(0))
    task = Task(
        pupil,
        [*map(pupil.measure, course.train)],
        lambda chosen, _rng: pupil.collate([course.train[at] for at in chosen]),
        [pupil.collate([course.validation[at] for at in chosen]) for chosen in checks],
        digest(repr(recipe), repr(course.train)).hex(),
    )
    edits = sum(map(len, course.train))
    progress.notice(f"Learning from {edits:,} edits, {sum(task.lengths):,} tokens in all.")
    if outcome := train_into(out, task, schedule, accelerator, progress):
        run = {"command": command, "packages": course.sources, "edits": edits, **asdict(outcome)}
        tuning.save(out / EDITOR_FILE, "Editor", run, prompt=EDIT_PROMPT_VERSION)
    return outcome
