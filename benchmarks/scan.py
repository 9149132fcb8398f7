"""Times `radar names scan` through the real command: python benchmarks/scan.py PROJECT...

Each project is copied first, and each cold run starts with an empty cache. The models must be pulled.
Each command loads them itself; warm.py times the server.
"""

import argparse
import json
import os
import statistics
import sys
from pathlib import Path

from timing import RADAR, copy_project, run

SCAN = [*RADAR, "names", "scan", "--format", "json"]
BASELINE = """
import time, torch, transformers
from radarcli.models.catalog import ALIASES
from radarcli.models.hub import find_model
folder = find_model(ALIASES["smollm2"])
model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16)
with torch.inference_mode():
    model(torch.arange(128)[None])
    start = time.perf_counter()
    for _ in range(20):
        model(torch.arange(128)[None])
print(20 / (time.perf_counter() - start))
"""


def time_project(project):
    with copy_project(project) as (copy, cache):
        cold, memory, output = run(SCAN, copy, cache)
        cached, _, _ = run(SCAN, copy, cache)
        (copy / "added.py").write_text("def count_blank_lines(text):\n    return text.count('\\n\\n')\n")
        changed, _, _ = run(SCAN, copy, cache)
    report = json.loads(output)
    return report["methods"], len(report["findings"]), cold, cached, changed, memory


def main():
    os.environ["RADAR_NO_SERVER"] = "1"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the table shows their medians")
    options = parser.parse_args()
    print(f"--help: {statistics.median(run([*RADAR, '--help'])[0] for _ in range(5)):.2f} s")
    baseline = float(run([sys.executable, "-c", BASELINE])[2])
    print(f"Baseline, one bf16 pass of the language model over 128 tokens: {baseline:.1f} methods/s\n")
    print("| Project | Methods | Findings | Cold | Methods/s | Baselines | Again | One file added | Memory |")
    print("| --- |" + " ---: |" * 8)
    for project in options.projects:
        runs = [time_project(project) for _ in range(options.runs)]
        methods, findings, cold, cached, changed, memory = map(statistics.median, zip(*runs, strict=True))
        print(
            f"| {project.name} | {methods:,.0f} | {findings:.0f} | {cold:.1f} s | {methods / cold:.0f} "
            f"| {methods / cold / baseline:.0f}x | {cached:.2f} s | {changed:.1f} s | {memory:,.0f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    main()
