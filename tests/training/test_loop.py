import random
from dataclasses import replace

import pytest
import torch

from radarcli.errors import RadarError
from radarcli.progress import SILENT, Progress
from radarcli.training.loop import Task, sort_into_batches, start_accelerator, train
from radarcli.training.schedule import Schedule

SCHEDULE = Schedule(epochs=12, minutes=10, batch=8, learning_rate=0.1, checks=8)
INPUTS = torch.linspace(-1, 1, 64)[:, None]


class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(1))

    def forward(self, batch):
        return (
            (torch.nn.functional.dropout(self.slope * batch[0], 0.05, self.training) - batch[1])
            .square()
            .mean()
        )


def line_task(validation_slope=3):
    def collate(chosen, rng):
        return INPUTS[chosen], 3 * INPUTS[chosen] + rng.gauss(0, 0.05)

    return Task(Line(), [1] * len(INPUTS), collate, [(INPUTS, validation_slope * INPUTS)], "line")


@pytest.fixture
def run(tmp_path, device):
    def run_task(task, schedule=SCHEDULE, name="checkpoint.pt", progress=SILENT):
        return train(task, schedule, tmp_path / name, start_accelerator(device.type), progress)

    return run_task


def test_it_learns(run):
    task = line_task()
    outcome = run(task)
    assert task.model.slope.item() == pytest.approx(3, abs=0.2)
    assert outcome.best_loss < outcome.first_loss / 100


def test_an_interrupted_run_resumes_to_the_same_weights(run):
    class Interrupting(Progress):
        def notice(self, text):
            if text.startswith("Step 36"):
                raise KeyboardInterrupt

    whole, resumed, notices = line_task(), line_task(), []
    run(whole, name="other.pt")
    with pytest.raises(KeyboardInterrupt):
        run(line_task(), progress=Interrupting())
    listener = Progress()
    listener.notice = notices.append
    run(resumed, progress=listener)
    assert notices[0] == "Resuming from step 24."
    assert torch.equal(resumed.model.slope, whole.model.slope)


def test_it_stops_early_and_keeps_the_best_weights(run):
    task = line_task(validation_slope=1)
    outcome = run(task)
    assert outcome.steps == 60
    assert task.model.slope.item() == pytest.approx(1, abs=0.3)


def test_the_time_budget_ends_the_run(run):
    assert run(line_task(), replace(SCHEDULE, minutes=1e-12)).steps == 1


def test_another_tasks_checkpoint_is_refused(run):
    run(line_task())
    with pytest.raises(RadarError, match="other examples or options"):
        run(replace(line_task(), identity="another"))


def test_batches_hold_every_example_once_with_little_padding():
    lengths = [random.Random(seed).randint(1, 128) for seed in range(1000)]
    batches = sort_into_batches(lengths, 16, random.Random(0))
    assert sorted(example for batch in batches for example in batch) == list(range(1000))
    assert sum(len(batch) * max(lengths[each] for each in batch) for batch in batches) < 1.1 * sum(lengths)
