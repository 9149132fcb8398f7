"""Chooses the editor's ranking and its bar for a guess: python benchmarks/tune_editor.py ANSWERS.json

It runs the validation cases beside this file, and a third of them with another case's message, to which
any edit is wrong. Answers and tests' outcomes are kept in ANSWERS.json, so that a second run is quick.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from radarcli.config import Settings
from radarcli.editing import answering, ranking
from radarcli.editing.proposals import make_patches
from radarcli.editing.requests import make_request
from radarcli.editing.sources import Neighbours
from radarcli.evaluation.edit_sets import read_edit_set
from radarcli.evaluation.edits import make_judge
from radarcli.models.editors import open_later
from radarcli.models.protocols import Answer
from radarcli.progress import SILENT

CASES = Path(__file__).with_name("edit_cases.jsonl")


def rank(case, store, open_editor):
    fragment, key = case.fragment, f"{case.fragment.code.source.path} {case.message}"
    if key not in store:
        hints = answering.list_hints(fragment, case.message)
        store[key] = open_editor().answer(make_request(fragment, case.message), hints, answering.BEAMS)
    answers = [Answer(*each) for each in store[key]]
    return answering.screen_answers(fragment, case.message, answers, Neighbours(fragment.code))


def is_right(case, proposal, store):
    if (key := make_patches([proposal])[0].after.decode()) not in store:
        store[key] = make_judge(case)(proposal)
    return store[key]


def is_offered(case, proposal):
    return ranking.is_sure(proposal, make_request(case.fragment, case.message))


def tune(store, open_editor):
    cases = read_edit_set(CASES, "", 1000, 0).cases
    unrelated = [
        replace(case, message=other.message) for case, other in zip(cases[::3], cases[1::3], strict=False)
    ]
    pools, chosen = [(case, rank(case, store, open_editor)) for case in cases], ranking.NAMING_WEIGHT

    def judge_firsts():
        firsts = (
            (case, max(pool, key=lambda each: ranking.weigh(each, case.message)))
            for case, pool in pools
            if pool
        )
        return [(case, first, is_right(case, first, store)) for case, first in firsts]

    for ranking.NAMING_WEIGHT in (0, 0.5, 1, 2, 4):
        count = sum(right for *_, right in judge_firsts())
        print(f"NAMING_WEIGHT {ranking.NAMING_WEIGHT}: {count} of {len(cases)} right", flush=True)
    ranking.NAMING_WEIGHT = chosen
    guesses = [(case, found[0]) for case in unrelated if (found := rank(case, store, open_editor))]
    for ranking.LEAST_CHANCE in (0, 0.02, 0.03, 0.05, 0.07, 0.1, 0.2):
        offered = [right for case, first, right in judge_firsts() if is_offered(case, first)]
        misled = sum(is_offered(*each) for each in guesses)
        print(
            f"LEAST_CHANCE {ranking.LEAST_CHANCE}: {sum(offered)} right, {offered.count(False)} wrong,",
            f"{misled} of {len(unrelated)} for an unrelated message",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--weights", default="")
    options = parser.parse_args()
    store = json.loads(options.answers.read_text()) if options.answers.exists() else {}
    try:
        tune(store, open_later(Settings(editor="smollm2", editor_weights=options.weights), SILENT))
    finally:
        options.answers.write_text(json.dumps(store))


if __name__ == "__main__":
    main()
