"""Times `radar edit --commit` through the real command: python benchmarks/edit.py REPOSITORY...

Each repository is cloned first, and each of its latest commits is checked out in turn.
"""

import argparse
import statistics
import subprocess
import tempfile
from pathlib import Path

from timing import RADAR, run

from radarcli.git import list_commits, list_files


def time_commits(repository, count):
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        subprocess.run(["git", "clone", "--quiet", "--shared", repository, clone], check=True)
        runs = []
        for commit in list_commits(clone, count):
            subprocess.run(["git", "checkout", "--quiet", "--force", commit], cwd=clone, check=True)
            command = [*RADAR, "edit", "--commit", commit, "--format", "json"]
            runs.append(run(command, clone, Path(scratch, "cache"))[:2])
        return len(list_files(clone)), *zip(*runs, strict=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=30)
    options = parser.parse_args()
    print("| Repository | Files | Median | Slowest | Memory |")
    print("| --- |" + " ---: |" * 4)
    for repository in options.repositories:
        files, times, memory = time_commits(repository, options.commits)
        seconds = f"{statistics.median(times):.2f} s | {max(times):.2f} s"
        print(f"| {repository} | {files:,} | {seconds} | {max(memory):,.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
