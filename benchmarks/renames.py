"""Renames in a real project, and then its own tests: python benchmarks/renames.py PROJECT --check COMMAND

In a copy, it tries methods outside tests in a random order until enough are renamed. It decides nothing
that radar is unsure of.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

from timing import RADAR, copy_project, run

from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.scan.reading import open_projects, parse_sources


def list_methods(project, seed):
    """One for each name, of those that the project writes more than once."""
    sources = open_projects([project], Settings())[0].sources
    with Cache() as cache:
        files, _ = parse_sources(sources, cache)
    everything = b"".join(each.content for each in sources)
    methods = [each for file in files for each in file.methods if not (each.test or each.name[:2] == "__")]
    random.Random(seed).shuffle(methods)
    distinct = {each.name: each for each in methods if each.exempt != "constructor"}
    return (each for name, each in distinct.items() if everything.count(name.encode()) > 1)


def rename_some(project, cache, count, seed):
    outcomes, times = Counter(), []
    for method in list_methods(project, seed):
        new = method.name + ("_anew" if method.language in ("python", "rust", "c", "ruby") else "Anew")
        command = ["names", "rename", f"{method.path}:{method.line}", new, "--apply", "--format", "json"]
        seconds, _, output = run([*RADAR, *command], project, cache)
        result = json.loads(output or "{}")
        outcomes["renamed" if result.get("reverse_patch") else "unsure" if result else "refused"] += 1
        times.append(seconds)
        if outcomes["renamed"] == count:
            break
    return outcomes, times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--check", required=True, help="a shell command that builds and tests the project")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with copy_project(options.project) as (project, cache):
        outcomes, times = rename_some(project, cache, options.count, options.seed)
        subprocess.run(["git", "diff", "--shortstat"], cwd=project, check=False)
        print(
            dict(outcomes), f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s", flush=True
        )
        sys.exit(subprocess.run(options.check, shell=True, cwd=project, check=False).returncode)


if __name__ == "__main__":
    main()
