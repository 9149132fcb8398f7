"""Commands with the server warm, and with it stopped: python benchmarks/warm.py PROJECT...

Each run is about another of the project's methods, so the cache has no answer to it.
"""

import argparse
import random
import statistics
import time
from pathlib import Path

from timing import RADAR, copy_project, run

from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.naming.descriptions import describe
from radarcli.scan.reading import open_projects, parse_sources

_IDLE_SECONDS = 5
"""For the server's packing of a model that it has just loaded."""
COMMANDS = {
    "suggest --doc": lambda method: ["suggest", "--doc", describe(method)],
    "suggest FILE:LINE": lambda method: ["suggest", f"{method.path}:{method.line}"],
    "names scan FILE": lambda method: ["names", "scan", method.path],
    "edit FILE:LINE": lambda method: [
        *("edit", f"{method.path}:{method.end_line - (method.language != 'python')}"),
        *("-m", "handle an empty value", "--editor", "smollm2"),
    ],
}


def choose_methods(project, count):
    with Cache() as cache:
        files, _ = parse_sources(open_projects([project], Settings())[0].sources, cache)
    rng = random.Random(0)
    usable = (
        [each for each in file.methods if len(each.doc) > 30 and each.body and not each.test]
        for file in files
    )
    return [rng.choice(methods) for methods in rng.sample([*filter(None, usable)], count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    print("| Project | Command | Warm, median | Slowest | Cold |\n| --- | --- | ---: | ---: | ---: |")
    for original in options.projects:
        with copy_project(original) as (project, cache):
            first, *others = choose_methods(project, options.runs + 1)
            for title, make in COMMANDS.items():
                run([*RADAR, "server", "stop"], project, cache)
                cold = run([*RADAR, *make(first)], project, cache)[0]
                time.sleep(_IDLE_SECONDS)
                warm = [run([*RADAR, *make(each)], project, cache)[0] for each in others]
                times = " | ".join(f"{each:.2f} s" for each in (statistics.median(warm), max(warm), cold))
                print(f"| {original.name} | `{title}` | {times} |", flush=True)


if __name__ == "__main__":
    main()
