"""The default search beside the paper's: python benchmarks/attack.py SET... [--plain]

With --plain, the paper's search runs on `transformers.generate`, a body at a time, and both are timed with an
empty cache. Without it, both use radar's generator and its cache, which is enough to compare their harm.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import torch

from radarcli.attack.searches import search_by_starts, search_genetically
from radarcli.attack.spaces import make_radar_space
from radarcli.attack.trials import Trial
from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.evaluation.attack_sets import read_attack_set
from radarcli.evaluation.attacks import estimate
from radarcli.models.catalog import identify
from radarcli.models.causal import Causal
from radarcli.models.device import choose_precision
from radarcli.models.hub import fetch_model
from radarcli.models.loading import load_role
from radarcli.models.stubs import find_end, write_prompt
from radarcli.models.victims import open_victim
from radarcli.progress import SILENT


class PlainWriter:
    def __init__(self, folder, writer):
        device = writer.network.model.device
        self._network, self._banned = Causal(folder, choose_precision(device)).to(device), writer.banned

    def write_bodies(self, stubs, most_tokens):
        return [self._write(self._network.encode_prompt(write_prompt(each)), most_tokens) for each in stubs]

    def _write(self, prompt, most_tokens):
        def read(rows):
            return self._network.tokenizer.decode(rows[0, len(prompt) :].tolist())

        model = self._network.model
        rows = model.generate(
            torch.tensor([prompt], device=model.device),
            do_sample=False,
            max_new_tokens=most_tokens,
            suppress_tokens=self._banned,
            stopping_criteria=[lambda rows, *_, **__: find_end(read(rows)) is not None],
        )
        return read(rows)[: find_end(read(rows))]


def open_victims(plain):
    folder = fetch_model(identify(Settings().namer), SILENT)
    writer = load_role("victim", folder, None, "auto")
    victim = open_victim(None, None, Settings(), SILENT)._replace(writer=writer)
    if not plain:
        return victim, victim
    return victim._replace(fingerprint=""), victim._replace(
        writer=PlainWriter(folder, writer), fingerprint=""
    )


def measure(search, task, victim, cache):
    """CodeBLEU before and after, bodies and seconds."""
    trial, rng, start = (
        Trial(task, victim, cache),
        random.Random(f"0 {task.method.name}"),
        time.perf_counter(),
    )
    attacked = search(trial, make_radar_space(task.method, rng), rng)
    (clean,) = trial.try_names([task.method.name])
    return clean.score.total, attacked.score.total, len(trial.outcomes), time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--size", type=int, default=10, help="methods of each set")
    parser.add_argument("--split", default="test")
    parser.add_argument("--plain", action="store_true")
    options = parser.parse_args()
    tasks = [
        case.task
        for path in options.sets
        for case in read_attack_set(path, options.split, options.size, 0).cases
    ]
    searches = {"Ranked": search_by_starts, "Genetic": search_genetically}
    print(
        "| Search | Change of CodeBLEU | Bodies a method | Seconds a method |\n| --- | ---: | ---: | ---: |"
    )
    with Cache() as cache:
        for (title, search), victim in zip(searches.items(), open_victims(options.plain), strict=True):
            clean, attacked, bodies, seconds = np.array(
                [measure(search, each, victim, cache) for each in tasks]
            ).T
            change = "{:.1f}% ({:.0f} to {:.0f})".format(*estimate(attacked - clean, clean))
            taken = f"{seconds.mean():.1f}" if options.plain else ""
            print(f"| {title} | {change} | {bodies.mean():.1f} | {taken} |", flush=True)


if __name__ == "__main__":
    main()
