"""How well the drift rule works: python benchmarks/drift.py REPOSITORY...

Every drift in a repository's real history counts as a false alarm. A planted drift gives a method the body
of another in its file: of its opposite, such as remove_user for add_user, or of any.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

from radarcli import git
from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.editing.changes import read_change
from radarcli.models.toolbox import Toolbox
from radarcli.naming.lexicon import OPPOSITES
from radarcli.progress import SILENT
from radarcli.scan.calibration import find_calibration
from radarcli.scan.inspection import Inspection
from radarcli.scan.narrowing import choose_methods
from radarcli.scan.reading import Snapshot, open_projects, parse_sources
from radarcli.scan.verdicts import Cascade, Options
from radarcli.syntax.identifiers import split_words


def is_judged(method):
    return method.body and not (method.exempt or method.test)


def list_real(root, cache, count):
    """Each case is a source, its parse, a method and that method's earlier self."""
    paths = git.list_files(root)
    for commit in git.list_commits(root, count):
        for before, after in read_change(root, commit, paths):
            for file in parse_sources([after.source], cache)[0]:
                changed = choose_methods(Snapshot(root, (), frozenset(), (), (before.source,)), [file], cache)
                yield from (
                    (after.source, file, *each) for each in changed.items() if each[1] and is_judged(each[0])
                )


def list_planted(root, cache, opposite):
    def suits(method, other):
        ours, theirs = split_words(method.name), split_words(other.name)
        contrary = ours[1:] == theirs[1:] and theirs[0] in OPPOSITES.get(ours[0], ())
        return ours != theirs and contrary == opposite and method.name not in other.body

    rng = random.Random(0)
    for source in open_projects([root], Settings())[0].sources:
        for file in parse_sources([source], cache)[0]:
            methods = [*filter(is_judged, file.methods)]
            for method in methods:
                if donors := [other for other in methods if suits(method, other)]:
                    donor = rng.choice(donors)
                    new = replace(method, body=donor.body, parameters=donor.parameters)
                    new = replace(new, return_type=donor.return_type, returns=donor.returns)
                    kept = tuple(
                        new if each is method else each for each in file.methods if each is not donor
                    )
                    yield source, replace(file, methods=kept), new, method


def list_cases(root, cache, options):
    for kind, cases in (
        ("Real changes", list_real(root, cache, options.commits)),
        ("The opposite's body", list_planted(root, cache, True)),
        ("Another's body", list_planted(root, cache, False)),
    ):
        cases = [*cases]
        size = len(cases) if kind == "Real changes" else min(len(cases), options.planted)
        yield kind, random.Random(0).sample(cases, size)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=300)
    parser.add_argument("--planted", type=int, default=40, help="of each kind in each repository")
    options, models = parser.parse_args(), Toolbox(Settings())
    with Cache() as cache:
        cascade = Cascade(
            Settings(), Options(invent_names=False, hasty=True), models, find_calibration(models), cache
        )
        for root in options.repositories:
            for kind, cases in list_cases(root, cache, options):
                found = 0
                for source, file, method, earlier in cases:
                    inspection = Inspection(
                        Snapshot(root, (source,), frozenset([source.path]), ()), [file], cascade
                    )
                    found += any(
                        each.rule == "drift" for each in inspection.judge({method: earlier}, SILENT)[0]
                    )
                print(f"{root.name}: {kind}: drift in {found} of {len(cases)}", flush=True)


if __name__ == "__main__":
    main()
