"""CodeBLEU of the RADAR authors' CodeT5 outputs: python benchmarks/compare_codebleu.py FOLDER [PYTHON]

FOLDER holds test_gen.csv and codet5_clean.csv. PYTHON is the interpreter of another environment, with the
codebleu package to compare with: that package needs an older tree-sitter than radar does.
"""

import csv
import json
import statistics
import subprocess
import sys
from pathlib import Path

from radarcli.attack.codebleu import compare
from radarcli.training.functions import restore_function

PEER = """
import json, sys
from codebleu import calc_codebleu
rows = (calc_codebleu([wanted], [found], language) for found, wanted, language in json.load(sys.stdin))
print(json.dumps([[*row.values()] for row in rows]))
"""
PARTS = ("CodeBLEU", "n-gram", "weighted n-gram", "syntax tree", "data flow")


def read_pairs(folder):
    def read(name):
        with (folder / name).open(encoding="utf-8", newline="") as stream:
            return [*csv.reader(stream)]

    def restore(flat):
        source = restore_function(flat)
        return (flat if source.language == "java" else source.content.decode()), source.language

    for (asked, body), (found,) in zip(read("test_gen.csv")[1:], read("codet5_clean.csv"), strict=True):
        wanted, language = restore(f"{asked.rpartition('<code>')[2].strip()} {body}")
        yield restore(found)[0], wanted, language


def main():
    pairs = [*read_pairs(Path(sys.argv[1]))]
    ours = [(score.total, *score) for score in (compare(*pair) for pair in pairs)]
    theirs = ours
    if sys.argv[2:]:
        done = subprocess.run(
            [sys.argv[2], "-P", "-c", PEER], input=json.dumps(pairs).encode(), capture_output=True, check=True
        )
        theirs = json.loads(done.stdout)
    print("| Part | radar | The package | Correlation |\n| --- | ---: | ---: | ---: |")
    for at, part in enumerate(PARTS):
        one, other = zip(
            *((a[at], b[at]) for a, b in zip(ours, theirs, strict=True) if a[at] is not None), strict=True
        )
        means = " | ".join(f"{100 * statistics.mean(each):.1f}" for each in (one, other))
        print(f"| {part} | {means} | {statistics.correlation(one, other):.2f} |")


if __name__ == "__main__":
    main()
