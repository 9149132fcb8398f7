"""What the hooks add to a real `git commit`: python benchmarks/hooks.py PROJECT...

Each commit puts back five of the project's own methods, from two files, that the one before it took out.
Every second commit takes out only a line of each, so the methods are changed and not new.
"""

import argparse
import random
import shutil
import statistics
from pathlib import Path

from timing import RADAR, copy_project, run

from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.scan.reading import open_projects, parse_sources

GIT = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]


def plan_commits(project, count):
    """The number of methods, and for each commit the rows that each file lacks before it."""
    with Cache() as cache:
        parsed, _ = parse_sources(open_projects([project], Settings())[0].sources, cache)
    usable = (
        [each for each in file.methods if each.end_line > each.line + 2 and not (each.exempt or each.nested)]
        for file in parsed
    )
    rng, plans, files = random.Random(0), [], [methods for methods in usable if len(methods) >= 3]
    for number in range(count):
        plans.append({})
        for methods, size in zip(rng.sample(files, 2), (3, 2), strict=True):
            plans[-1][methods[0].path] = {
                row
                for each in rng.sample(methods, size)
                for row in ([each.end_line - 2] if number % 2 else range(each.line - 1, each.end_line))
            }
    return sum(len(file.methods) for file in parsed), plans


def time_commit(project, cache, plan):
    originals = {path: (project / path).read_bytes() for path in plan}
    for path, rows in plan.items():
        lines = enumerate(originals[path].splitlines(keepends=True))
        (project / path).write_bytes(b"".join(line for row, line in lines if row not in rows))
    plain = run([*GIT, "commit", "--quiet", "--all", "--no-verify", "-m", "Take out"], project, cache)[0]
    for path, content in originals.items():
        (project / path).write_bytes(content)
    return run([*GIT, "commit", "--quiet", "--all", "-m", "Put back"], project, cache)[0] - plain


def time_project(original, commits):
    with copy_project(original) as (project, cache):
        shutil.rmtree(project / ".git", ignore_errors=True)
        for arguments in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "-m", "Start"]):
            run([*GIT, *arguments], project)
        methods, plans = plan_commits(project, commits + 1)
        run([*RADAR, "hooks", "install"], project, cache)
        run([*RADAR, "server", "stop"], project, cache)
        cold = time_commit(project, cache, plans.pop())
        warm = [time_commit(project, cache, plan) for plan in plans]
    return methods, (statistics.median(warm), statistics.quantiles(warm, n=10)[-1], cold)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=30)
    options = parser.parse_args()
    print("| Project | Methods | Warm, median | 90th percentile | Cold |")
    print("| --- |" + " ---: |" * 4)
    for project in options.projects:
        methods, times = time_project(project, options.commits)
        print(
            f"| {project.name} | {methods:,} | {' | '.join(f'{each:.2f} s' for each in times)} |", flush=True
        )


if __name__ == "__main__":
    main()
