"""The one training loop: on a CPU, on a GPU, or on many of either under `accelerate launch`."""

import ctypes
import platform
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import broadcast, send_to_device
from torch.utils.data import DataLoader, Dataset

from radarcli.errors import RadarError
from radarcli.models.device import choose_device, has_native_bfloat16
from radarcli.progress import SILENT, Progress
from radarcli.training.schedule import Schedule

_CHECKPOINT_SECONDS = 120


@dataclass(frozen=True)
class Task:
    model: torch.nn.Module
    """Called with a batch, it returns the loss. Only parameters that require a gradient are saved."""
    lengths: Sequence[int]
    """Of each example, for sorting them into batches."""
    collate: Callable[[list[int], random.Random], Any]
    validation: Sequence[Any]
    """Ready batches."""
    identity: str
    """A digest of the base and the examples; a checkpoint resumes only the same task."""


@dataclass
class Outcome:
    steps: int = 0
    seconds: float = 0.0
    first_loss: float = 0.0
    best_loss: float = 0.0
    checks: int = 0
    checks_since_best: int = 0
    hardware: str = ""


def start_accelerator(device_setting: str) -> Any:
    device = choose_device(device_setting)
    if device.index is not None:
        torch.cuda.set_device(device)
    if device.type == "cpu":
        _keep_freed_memory()
    precision = "bf16" if has_native_bfloat16(device) else "fp16" if device.type == "cuda" else "no"
    return Accelerator(cpu=device.type == "cpu", mixed_precision=precision)


def start_training(device_setting: str, seed: int, progress: Progress) -> tuple[Any, Progress]:
    """The accelerator, and this process's progress: only the first shows any."""
    accelerator = start_accelerator(device_setting)
    torch.manual_seed(seed)
    return accelerator, progress if accelerator.is_main_process else SILENT


def _keep_freed_memory() -> None:
    """glibc hands large blocks back to the system, so every step would fault its activations in again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, most_mappings = -1, -4
        ctypes.CDLL(None).mallopt(trim_threshold, -1)
        ctypes.CDLL(None).mallopt(most_mappings, 0)


def suit_cpu(model: Any) -> None:
    """On a CPU dropout takes a third of the forward pass, and fused attention is slow backwards."""
    model.set_attn_implementation("eager")
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0


def sort_into_batches(lengths: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    """Shuffled batches, each of examples of about one length, so that little of a batch is padding."""
    order = rng.sample(range(len(lengths)), len(lengths))
    batches = []
    for start in range(0, len(order), size * 16):
        window = sorted(order[start : start + size * 16], key=lengths.__getitem__)
        batches += [window[at : at + size] for at in range(0, len(window), size)]
    rng.shuffle(batches)
    return batches


def train(task: Task, schedule: Schedule, checkpoint: Path, accelerator: Any, progress: Progress) -> Outcome:
    """Train until epochs, minutes or patience run out, and leave the best weights in the model."""
    run = _Run(task, schedule, checkpoint, accelerator)
    if checkpoint.exists():
        run.resume()
        progress.notice(f"Resuming from step {run.outcome.steps:,}.")
    else:
        run.outcome.first_loss = run.outcome.best_loss = run.validate()
    run.advance_to_end(progress)
    task.model.load_state_dict(run.best, strict=False)
    return run.outcome


def train_into(
    out: Path, task: Task, schedule: Schedule, accelerator: Any, progress: Progress
) -> Outcome | None:
    """A whole run, with its checkpoint in `out`. None in all processes but the first, which saves."""
    out.mkdir(parents=True, exist_ok=True)
    outcome = train(task, schedule, out / "checkpoint.pt", accelerator, progress)
    accelerator.end_training()
    return outcome if accelerator.is_main_process else None


class _Steps(Dataset[Any]):
    """One process's batch for each step. It depends on the seed and the step alone, so a resume is exact."""

    def __init__(self, task: Task, schedule: Schedule, process: int, processes: int) -> None:
        rng = random.Random(schedule.seed)
        epochs = (sort_into_batches(task.lengths, schedule.batch, rng) for _ in range(schedule.epochs))
        batches = [batch for epoch in epochs for batch in epoch]
        self._batches = (batches + batches[:1] * (-len(batches) % processes))[process::processes]
        self._collate = task.collate
        self._seed = f"{schedule.seed}/{process}"

    def __len__(self) -> int:
        return len(self._batches)

    def __getitem__(self, step: int) -> Any:
        return self._collate(self._batches[step], random.Random(f"{self._seed}/{step}"))


class _Run:
    def __init__(self, task: Task, schedule: Schedule, checkpoint: Path, accelerator: Any) -> None:
        self._task, self._schedule, self._checkpoint = task, schedule, checkpoint
        self._accelerator = accelerator
        self._trained = {name: value for name, value in task.model.named_parameters() if value.requires_grad}
        task.model.to(accelerator.device)
        optimizer = torch.optim.AdamW(self._trained.values(), schedule.learning_rate, fused=True)
        self._model, self._optimizer = accelerator.prepare(task.model, optimizer)
        self._steps = _Steps(task, schedule, accelerator.process_index, accelerator.num_processes)
        self._identity = [task.identity, schedule.seed, schedule.batch, accelerator.num_processes]
        self.outcome = Outcome(hardware=_describe_hardware(accelerator))
        self.best = self._snapshot()

    def advance_to_end(self, progress: Progress) -> None:
        outcome, schedule = self.outcome, self._schedule
        workers = min(4, torch.get_num_threads() // 2) if self._accelerator.device.type == "cuda" else 0
        remaining = range(outcome.steps, len(self._steps))
        batches = iter(DataLoader(self._steps, batch_size=None, sampler=remaining, num_workers=workers))
        began, saved = time.monotonic() - outcome.seconds, time.monotonic()
        with progress.task("Training", 1) as advance:
            advance(done := self._share_done())
            while done < 1 and outcome.checks_since_best < schedule.patience:
                self._learn(next(batches), done)
                outcome.steps += 1
                # Every process goes by the first one's clock, or they would stop at different steps.
                clock = torch.tensor(time.monotonic() - began, device=self._accelerator.device)
                outcome.seconds = broadcast(clock).item()
                advance(self._share_done() - done)
                done = self._share_done()
                due = int(done * schedule.checks) > outcome.checks
                if due:
                    outcome.checks = int(done * schedule.checks)
                    progress.notice(f"Step {outcome.steps:,}: validation loss {self._keep_if_best():.4f}")
                if due or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    self._save()
                    saved = time.monotonic()

    def _share_done(self) -> float:
        by_time = self.outcome.seconds / (self._schedule.minutes * 60)
        return min(1.0, max(self.outcome.steps / len(self._steps), by_time))

    def _learn(self, batch: Any, done: float) -> None:
        # The rate follows the share done, so a run that the clock ends is annealed too.
        warm_up = min(1.0, (self.outcome.steps + 1) / min(100, len(self._steps) / 10))
        for group in self._optimizer.param_groups:
            group["lr"] = self._schedule.learning_rate * warm_up * (1 - done)
        torch.manual_seed(self._schedule.seed * 1_000_003 + self.outcome.steps)
        self._model.train()
        self._accelerator.backward(self._model(send_to_device(batch, self._accelerator.device)))
        self._accelerator.clip_grad_norm_(self._trained.values(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()

    @torch.no_grad()
    def validate(self) -> float:
        self._model.eval()
        device = self._accelerator.device
        losses = [self._model(send_to_device(batch, device)) for batch in self._task.validation]
        return float(broadcast(torch.stack(losses).mean()))

    def _keep_if_best(self) -> float:
        loss = self.validate()
        self.outcome.checks_since_best += 1
        if loss < self.outcome.best_loss:
            self.outcome.best_loss, self.outcome.checks_since_best = loss, 0
            self.best = self._snapshot()
        return loss

    def _snapshot(self) -> dict[str, torch.Tensor]:
        return {name: value.detach().to("cpu", copy=True) for name, value in self._trained.items()}

    def _save(self) -> None:
        if not self._accelerator.is_local_main_process:
            return
        state = {
            "identity": self._identity,
            "outcome": asdict(self.outcome),
            "weights": self._snapshot(),
            "best": self.best,
            "optimizer": self._optimizer.state_dict(),
        }
        unfinished = self._checkpoint.with_suffix(f".{self._accelerator.process_index}.partial")
        with unfinished.open("wb") as stream:
            torch.save(state, stream)
        unfinished.replace(self._checkpoint)

    def resume(self) -> None:
        state = torch.load(self._checkpoint, map_location="cpu", weights_only=True)
        if state["identity"] != self._identity:
            raise RadarError(
                f"{self._checkpoint} is from a run with other examples or options; delete it or change --out"
            )
        self._task.model.load_state_dict(state["weights"], strict=False)
        self._optimizer.load_state_dict(state["optimizer"])
        self.outcome, self.best = Outcome(**state["outcome"]), state["best"]


def _describe_hardware(accelerator: Any) -> str:
    device = accelerator.device
    kind = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type.upper()
    return f"{accelerator.num_processes} x {kind}, mixed precision: {accelerator.mixed_precision}"
