"""Times `radar suggest` through the real command: python benchmarks/suggest.py PROJECT...

Each project is copied first, and each first run starts with an empty cache. The models must be pulled.
Each command loads them itself; warm.py times the server.
"""

import argparse
import json
import os
import statistics
from pathlib import Path

from timing import RADAR, copy_project, run

SUGGEST = [*RADAR, "suggest", "--format", "json"]
FIRST, NEXT = "Return the number of lines in the file.", "Check whether the value is a valid name."


def time_project(project):
    with copy_project(project) as (copy, cache):
        (copy / "radar.toml").touch()  # A large folder with no project file would give no examples.
        first, memory, _ = run([*SUGGEST, "--doc", FIRST], copy, cache)
        other, _, _ = run([*SUGGEST, "--doc", NEXT], copy, cache)
        again, _, output = run([*SUGGEST, "--doc", NEXT], copy, cache)
        own = next(each for each in json.loads(output)["examples"] if not each["library"])
        method, _, _ = run([*SUGGEST, f"{own['path']}:{own['line']}"], copy, cache)
    return first, other, method, again, memory


def main():
    os.environ["RADAR_NO_SERVER"] = "1"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the table shows their medians")
    options = parser.parse_args()
    print("| Project | First | Another description | `FILE:LINE` | Again | Memory |")
    print("| --- |" + " ---: |" * 5)
    for project in options.projects:
        runs = [time_project(project) for _ in range(options.runs)]
        *times, memory = map(statistics.median, zip(*runs, strict=True))
        cells = [project.name, *(f"{seconds:.2f} s" for seconds in times), f"{memory:,.0f} MB"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
