"""`radar eval names`: how near each way of naming comes to the authors' names, beside the paper's figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from radarcli.evaluation.name_sets import HUMANEVAL, NameSet
from radarcli.evaluation.namers import Namers
from radarcli.naming.perturb import Words
from radarcli.naming.similarity import bleu
from radarcli.progress import Progress

_AT_ONCE = 32

# Tables 8 to 11 of Yang et al.: exact match, BLEU and edit distance, for java, python and HumanEval.
_PUBLISHED = {
    "BM25": ((22.00, 42.24, 9.39), (14.50, 31.39, 10.68), (0.61, 7.90, 13.42)),
    "retrieval alone": ((24.10, 46.66, 8.70), (15.10, 34.58, 9.98), (1.22, 10.05, 12.43)),
    "no retrieval": ((43.75, 66.07, 5.90), (28.30, 52.77, 7.52), (29.88, 46.23, 6.95)),
    "one example, no prompt": ((43.55, 66.27, 5.83), (28.40, 53.69, 7.33), (31.05, 48.11, 6.56)),
    "cross-entropy loss": ((47.10, 67.70, 5.34), (32.60, 56.74, 6.76), (32.76, 49.11, 6.27)),
    "RADAR-Defense": ((47.60, 68.86, 5.28), (32.60, 57.56, 6.65), (32.93, 49.62, 6.09)),
}
_PUBLISHED_SETS = ("java", "python", HUMANEVAL)
_PUBLISHED_PARTS = ("no retrieval", "one example, no prompt", "cross-entropy loss")
DIFFERENCE = (
    "The paper's figures come from UniXcoder, trained on 100,000 pairs from the same pool as its test sets "
    "and retrieving from them. radar's shipped weights saw none of that pool. The paper does not define its "
    "BLEU, so that column may not compare."
)


@dataclass(frozen=True)
class Figures:
    exact: float
    """Percentages, but for the distance."""
    top_five: float | None
    bleu: float
    edit_distance: float


@dataclass(frozen=True)
class Table:
    title: str
    cases: int
    measured: dict[str, Figures]
    published: dict[str, Figures]


def measure_names(names: NameSet, namers: Namers, progress: Progress, *, ablation: bool) -> Table:
    cases = names.cases
    ways = namers.choose(with_body=bool(cases[0].brief.question.body), ablation=ablation)
    measured = {}
    with progress.task(names.title, len(ways) * len(cases)) as advance:
        for way, name in ways.items():
            answers = []
            for start in range(0, len(cases), _AT_ONCE):
                answers += (some := name(cases[start : start + _AT_ONCE]))
                advance(len(some))
            measured[way] = compare_names(answers, [case.truth for case in cases])
    return Table(names.title, len(cases), measured, _look_up(names.published, ablation))


def compare_names(answers: Sequence[Sequence[Words]], truths: Sequence[Words]) -> Figures:
    """Names are compared as sub-words; the distance counts characters, with a space between sub-words."""
    firsts = [(answer[0] if answer else (), truth) for answer, truth in zip(answers, truths, strict=True)]
    return Figures(
        100 * fmean(first == truth for first, truth in firsts),
        100 * fmean(truth in answer[:5] for answer, truth in zip(answers, truths, strict=True)),
        100 * fmean(bleu(first, truth) for first, truth in firsts),
        fmean(Levenshtein.distance(" ".join(first), " ".join(truth)) for first, truth in firsts),
    )


def _look_up(published: str, ablation: bool) -> dict[str, Figures]:
    if published not in _PUBLISHED_SETS:
        return {}
    rows = {way: row[_PUBLISHED_SETS.index(published)] for way, row in _PUBLISHED.items()}
    return {
        way: Figures(exact, None, score, distance)
        for way, (exact, score, distance) in rows.items()
        if ablation or way not in _PUBLISHED_PARTS
    }
