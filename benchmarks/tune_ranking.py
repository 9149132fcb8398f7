"""Fits the weights in radarcli/naming/ranking.py: python benchmarks/tune_ranking.py PATH...

The paths are projects that training did not see: the corpus's calibration packages, for the shipped weights.
The weights make the authors' names as likely as possible, so the scores are chances.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import torch

from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.evaluation.name_sets import SetReader
from radarcli.models.toolbox import Toolbox
from radarcli.naming.phrasing import count_examples
from radarcli.naming.ranking import Merits
from radarcli.naming.synthesis import Synthesizer
from radarcli.progress import SILENT
from radarcli.scan.briefing import Briefing
from radarcli.scan.project import Project
from radarcli.suggest.libraries import Libraries
from radarcli.suggest.suggester import COUNT
from radarcli.syntax.identifiers import split_words

RIDGE = torch.tensor(Merits(0.1, 0.01, 1, 1, 1, 1, 0.01))


def orphan(cases, examples, cache):
    """The same descriptions, asked in an empty project."""
    briefing = Briefing(Project(()), examples, Libraries(Path.cwd(), Project(()), cache, SILENT).index)
    for case in cases:
        question = case.brief.question
        yield replace(case, brief=briefing.on_description(question.description, question.language))


def list_choices(cases, synthesizer):
    """For each case the rivals' merits, and which rival is right. Row 0 stands for none of them."""
    for case, rivals in zip(
        cases, synthesizer.gather_rivals([each.brief for each in cases], COUNT), strict=True
    ):
        names = [(), *map(split_words, rivals)]
        merits = torch.tensor([[0.0] * len(Merits._fields), *rivals.values()])
        yield merits, names.index(case.truth) if case.truth in names else 0


def fit(choices):
    weights = torch.zeros(len(Merits._fields), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def measure_loss():
        optimizer.zero_grad()
        surprise = sum(-(merits @ weights).log_softmax(0)[right] for merits, right in choices)
        loss = surprise + RIDGE @ weights**2
        loss.backward()
        return loss

    optimizer.step(measure_loss)
    return Merits(*(round(each, 2) for each in weights.tolist()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--size", type=int, default=500, help="descriptions; half as many methods")
    options = parser.parse_args()
    models = Toolbox(Settings())
    examples, half = count_examples(models), options.size // 2
    with Cache() as cache:
        reader = SetReader(Settings(), examples, options.size, 0, "valid", cache, SILENT)
        described, written = (each.cases for each in reader.read(options.paths, bodies=True))
        tasks = {
            "FROM_DESCRIPTION": [*described[:half], *orphan(described[half:], examples, cache)],
            "FROM_METHOD": written[:half],
        }
        for task, cases in tasks.items():
            print(f"{task} = {fit([*list_choices(cases, Synthesizer(models, cache))])}", flush=True)


if __name__ == "__main__":
    main()
