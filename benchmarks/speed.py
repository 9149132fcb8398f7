"""Times every command through the real command line: python benchmarks/speed.py REPOSITORY...

Each repository is copied first, and starts with an empty cache. The models must be pulled.
Cold is with the server stopped. Warm is the median of the runs that follow, each on another input.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median

from timing import RADAR, copy_project, run
from workloads import SCAN, Workloads, parse_project

PLAIN = [sys.executable, Path(__file__).with_name("plain.py")]
WITH_BASELINE = ("suggest --doc", "edit FILE:LINE", "attack")
_MOST_TRIES = 20
_MORE_RUNS = {"edit --staged": 4, "git commit, both hooks": 4, "attack": 0.5, "scan --deep FILE": 0.5}


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(*titles):
    print()
    print_row(*titles)
    print_row("---", *["---:"] * (len(titles) - 1))


def time_scan(title, folder, cache, baseline):
    """With an empty cache, and again with a full one. Both start with the server stopped."""
    cold = run(SCAN, folder, cache)
    run([*RADAR, "server", "stop"], folder, cache)
    again = sorted(run(SCAN, folder, cache) for _ in range(3))[1]
    methods, seconds = json.loads(cold.output)["methods"], cold.seconds
    print_header("Scan", "Methods", "Cold", "Methods/s", "Baselines", "Memory", "Again", "Faster", "Memory")
    print_row(
        *(title, f"{methods:,}", f"{seconds:.1f} s", f"{methods / seconds:.0f}"),
        *(f"{methods / seconds * baseline:.0f}x", f"{cold.megabytes:,.0f} MB"),
        *(f"{again.seconds:.2f} s", f"{seconds / again.seconds:.0f}x", f"{again.megabytes:,.0f} MB"),
    )


def time_share(original, methods, baseline):
    """Random files of the project, until they have so many methods."""
    files, left = parse_project(original), methods
    with tempfile.TemporaryDirectory() as share:
        for file in random.Random(0).sample(files, len(files)):
            if left > 0:
                left -= len(file.methods)
                Path(share, file.path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(original / file.path, Path(share, file.path))
        with copy_project(share) as (folder, cache):
            time_scan(f"{original.name}, in part", folder, cache, baseline)


def time_commands(title, folder, cache, options):
    print_header(title, "Warm", "Slowest", "Cold", "Memory", "Baseline", "Faster")
    for name, workload in Workloads(folder).list_all().items():
        if not is_wanted(name, options):
            continue
        if "hooks" in name:
            run([*RADAR, "hooks", "install"], folder, cache)
        run([*RADAR, "server", "stop"], folder, cache)
        with closing(workload):
            cold = time_cold(workload, folder, cache, 1 if name == "rename" else _MOST_TRIES)
            if "scan" in name or "hooks" in name:
                run([*RADAR, "server", "start"], folder, cache)
            commands = islice(workload, max(1, round(options.runs * _MORE_RUNS.get(name, 1))))
            warm = [(command, run(command, folder, cache)) for command in commands]
        seconds = [each.seconds for _, each in warm]
        cells = [f"{each:.2f} s" for each in (median(seconds), max(seconds), cold.seconds)]
        cells.append(f"{max(cold.megabytes, *(each.megabytes for _, each in warm)):,.0f} MB")
        if not (options.baselines and name in WITH_BASELINE):
            print_row(name, *cells, "", "")
            continue
        run([*RADAR, "server", "stop"], folder, cache)
        plain, read, written = zip(*(time_plainly(command, folder) for command, _ in warm), strict=True)
        print_row(name, *cells, f"{median(plain):.1f} s", f"{sum(plain) / sum(seconds):.1f}x")
        if options.gguf and name.startswith("edit"):
            peer = median(map(time_llama, [options.gguf] * len(read), read, written))
            print_row("llama.cpp, one greedy answer to the same", *[""] * 4, f"{peer:.1f} s", "")


def time_cold(workload, folder, cache, tries):
    """The first run that loads a model. Most commits need none."""
    for command in islice(workload, tries):
        cold = run(command, folder, cache)
        if b"(device" in run([*RADAR, "server", "status"], folder, cache).output:
            break
    return cold


def time_plainly(command, folder):
    with tempfile.TemporaryDirectory() as cache:
        return json.loads(run([*PLAIN, *command[len(RADAR) :]], folder, cache).output)


def time_llama(model, read, written):
    """It has no beam search. This is its time to read and write as many tokens."""
    sizes = ["-p", "0", "-n", "0", "-pg", f"{read},{written}", "-t", str(len(os.sched_getaffinity(0)))]
    command = ["llama-bench", "-m", model, *sizes, "-r", "1", "-o", "json"]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))[0]["avg_ns"] / 1e9


def is_wanted(name, options):
    return any(each in name for each in options.only or [""]) and not any(
        each in name for each in options.skip
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=5, help="warm runs; more of commits, fewer of slow ones")
    parser.add_argument("--only", action="append", metavar="WORD", help="rows with this in their name")
    parser.add_argument("--skip", action="append", metavar="WORD", default=[])
    parser.add_argument("--share", action="append", type=int, metavar="METHODS", help="also scan a part")
    parser.add_argument("--baselines", action="store_true", help="also plain generation, which is slow")
    parser.add_argument("--gguf", help="with --baselines, SmolLM2-360M for llama.cpp's llama-bench")
    options = parser.parse_args()
    print(f"--help: {median(run([*RADAR, '--help']).seconds for _ in range(9)):.2f} s")
    if scans := is_wanted("scan", options):
        baseline = json.loads(run(PLAIN).output)[0]
        print(f"Baseline, one plain pass of the language model over 128 tokens: {1 / baseline:.2f} methods/s")
    for original in options.repositories:
        for methods in options.share or () if scans else ():
            time_share(original, methods, baseline)
        with copy_project(original) as (folder, cache):
            if scans:
                time_scan(original.name, folder, cache, baseline)
            time_commands(original.name, folder, cache, options)


if __name__ == "__main__":
    main()
