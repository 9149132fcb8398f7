"""The evidence that calibration learns from: clean code, and the same code with faults planted."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from radarcli.cache import Cache
from radarcli.naming.lexicon import invent_vague_name
from radarcli.naming.perturb import SPELLING_OPERATORS
from radarcli.naming.repair import insertions, one_edit_away, replacements
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.scan.evidence import Evidence, gather_evidence
from radarcli.scan.fitting import Fitter
from radarcli.scan.project import Project
from radarcli.scan.reading import parse_sources
from radarcli.scan.rules.typo import has_plain_typo
from radarcli.syntax.identifiers import restyle, split_words
from radarcli.syntax.records import Method, Source
from radarcli.training.planting import (
    SWAPPED,
    Planted,
    Renamer,
    apply_faults,
    choose_faults,
    misspeller,
    obscurer,
    plantable,
    reverser,
)


class Case(NamedTuple):
    evidence: Evidence
    kind: str
    """Of the planted fault; empty for a clean name."""
    original: Method

    @property
    def check(self) -> str:
        """The one that should fire."""
        return self.kind and _KINDS[self.kind][0]


def _rarer_look_alikes(word: str) -> list[str]:
    """Slips that the corpus or the dictionary has too, as the commonest slips do: recieve, conformation."""
    usage = load_vocabulary().usage
    return [
        other
        for other in (one_edit_away(word) if len(word) >= 6 else ())
        if other in load_vocabulary() and usage(other)[0] * 30 < usage(word)[0] and other[-2:] == word[-2:]
    ]


def _borrow_name(method: Method, project: Project, rng: random.Random) -> str | None:
    lenders = rng.choice(list(project.files.values())).methods
    lender = rng.choice(lenders) if lenders else method
    if lender.path == method.path or lender.exempt or lender.test or not split_words(lender.name):
        return None
    return restyle(split_words(lender.name), method.name, project.casing(method))


_KINDS: dict[str, tuple[str, float, Renamer | None]] = {
    "opposite": ("opposite", 0.035, reverser(first_word=True)),
    "later opposite": ("opposite", 0.007, reverser(first_word=False)),
    "delete": ("typo", 0.016, misspeller(SPELLING_OPERATORS["delete"])),
    "swap": ("typo", 0.01, misspeller(SPELLING_OPERATORS["swap"])),
    "look-alike": ("typo", 0.005, misspeller(SPELLING_OPERATORS["look-alike"])),
    "insert": (
        "typo",
        0.008,
        misspeller(lambda word: [each for each in insertions(word) if each[0] == word[0]]),
    ),
    "replace": ("typo", 0.01, misspeller(replacements)),
    "attested": ("typo", 0.008, misspeller(_rarer_look_alikes)),
    "vague": ("vague", 0.03, obscurer(invent_vague_name)),
    "borrowed": ("misfit", 0.025, _borrow_name),
    SWAPPED: ("misfit", 0.025, None),
}
"""Each kind of fault: the check that it teaches, and the share of methods that get it in a round."""
_ALONE = 0.25
"""The share of files that are also read as projects of their own, to stand for small projects."""


def gather_cases(
    sources: Sequence[Source], most_methods: int, rounds: int, fitter: Fitter, cache: Cache
) -> Iterator[Case]:
    """From one project's files outside its tests."""
    rng = random.Random(0)
    project = Project(parse_sources(sources, cache)[0])
    paths: list[str] = []
    for file in rng.sample(list(project.files.values()), len(project.files)):
        judged = sum(not method.test and not project.exemption(method) for method in file.methods)
        if judged and most_methods > 0:
            paths.append(file.path)
            most_methods -= judged
    alone = set(paths[: round(len(paths) * _ALONE)])
    misspelled = set()
    for evidence in _read(project, paths, alone, fitter):
        if has_plain_typo(evidence):
            misspelled.add(evidence.method.name)
        if not evidence.method.test and evidence.method.name not in misspelled:
            yield Case(evidence, "", evidence.method)

    methods = plantable(project, paths)
    renamers = {kind: renamer for kind, (_, _, renamer) in _KINDS.items() if renamer}
    wanted = {kind: round(share * len(methods)) for kind, (_, share, _) in _KINDS.items()}
    for _ in range(rounds):
        faults = choose_faults(methods, project, renamers, wanted, rng)
        copy = Project(parse_sources(_spread_typos(apply_faults(sources, project, faults), faults), cache)[0])
        planted = {(fault.method.path, fault.method.line, fault.name): fault for fault in faults}
        touched = sorted({fault.method.path for fault in faults} & copy.files.keys())
        for evidence in _read(copy, touched, alone, fitter):
            if fault := planted.get((evidence.method.path, evidence.method.line, evidence.method.name)):
                yield Case(evidence, fault.kind, fault.method)


def _spread_typos(sources: list[Source], faults: Sequence[Planted]) -> list[Source]:
    """People repeat their misspellings, so some are given a second identifier elsewhere in the project."""
    typos = [fault for fault in faults if _KINDS[fault.kind][0] == "typo"][::8]
    words = (
        word for fault in typos for word in set(split_words(fault.name)) - set(split_words(fault.method.name))
    )
    return [
        *sources,
        Source("<echoes>.py", "python", "".join(f"other_{word}_x = 0\n" for word in words).encode()),
    ]


def _read(project: Project, paths: Sequence[str], alone: set[str], fitter: Fitter) -> Iterator[Evidence]:
    yield from gather_evidence([project.files[path] for path in paths], project, fitter)
    for file in (project.files[path] for path in paths if path in alone):
        yield from gather_evidence([file], Project([file]), fitter)
