"""The harm that the default search finds, beside the paper's: python benchmarks/attack.py SET...

Both use radar's generator and its cache. speed.py times them.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from radarcli.attack.searches import search_by_starts, search_genetically
from radarcli.attack.spaces import make_radar_space
from radarcli.attack.trials import Trial
from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.evaluation.attack_sets import read_attack_set
from radarcli.evaluation.attacks import estimate
from radarcli.models.victims import open_victim
from radarcli.progress import SILENT


def measure(search, task, victim, cache):
    """CodeBLEU before and after, and the number of bodies."""
    trial, rng = Trial(task, victim, cache), random.Random(f"0 {task.method.name}")
    attacked = search(trial, make_radar_space(task.method, rng), rng)
    (clean,) = trial.try_names([task.method.name])
    return clean.score.total, attacked.score.total, len(trial.outcomes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--size", type=int, default=10, help="methods of each set")
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    sets = (read_attack_set(path, options.split, options.size, 0) for path in options.sets)
    tasks, victim = (
        [case.task for each in sets for case in each.cases],
        open_victim(None, None, Settings(), SILENT),
    )
    print("| Search | Change of CodeBLEU | Bodies a method |\n| --- | ---: | ---: |")
    with Cache() as cache:
        for title, search in {"Ranked": search_by_starts, "Genetic": search_genetically}.items():
            clean, attacked, bodies = np.array([measure(search, each, victim, cache) for each in tasks]).T
            change = "{:.1f}% ({:.0f} to {:.0f})".format(*estimate(attacked - clean, clean))
            print(f"| {title} | {change} | {bodies.mean():.1f} |", flush=True)


if __name__ == "__main__":
    main()
