"""Everything that the rules know about one name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from radarcli.naming.perturb import Rival, Words, perturb
from radarcli.naming.prompts import code_text, name_text
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.scan.fitting import Fitter, Question, Reading, cosines
from radarcli.scan.project import LONGEST_NAME, Project
from radarcli.syntax.identifiers import mask_name, split_words, words_in
from radarcli.syntax.records import Method, ParsedFile
from radarcli.syntax.stubs import is_stub

_TOKEN = re.compile(r"\w+")
_MASK = "\0"
_RECURRENCE = re.compile(r"\0\(|[.>]\0")
_PERTURBED_WORDS = 8
_MOST_NEIGHBOURS = 384
_FIRST_CHUNK, _LARGEST_CHUNK = 256, 1536
"""Methods read at once. Large chunks fill their batches; small ones lose less when a scan is stopped."""


class Neighbourhood(NamedTuple):
    """How a name fares among the other judged methods of its file. Gains are differences of cosines."""

    size: int = 0
    best_name: Words = ()
    best_gain: float = -0.3
    """Of the other name that best fits this code."""
    better_share: float = 0.0
    elsewhere_gain: float = -0.3
    """Of this name on the other code that it best fits."""
    swap_name: str = ""
    swap_gain: float = -0.6
    """Of both methods together, in the best exchange of names."""
    lesser_swap_gain: float = -0.3
    typical_fit: float = 0.6


@dataclass(frozen=True)
class Evidence:
    method: Method
    project: Project
    exempt: str
    words: Words
    context: frozenset[str]
    """The words of the method apart from its name."""
    recurs: bool
    """The body calls the name, or reads a member of that name: it wraps a namesake, or calls itself."""
    mute: bool
    """An undocumented stub, which says nothing that a name could contradict."""
    reading: Reading
    rivals: dict[Rival, float]
    """Each perturbation and repair, with how much better than the name it fits."""
    neighbourhood: Neighbourhood

    @property
    def fit(self) -> float:
        return self.reading.fit

    def mentions(self, word: str) -> bool:
        return _stem(word) in self._stems

    @cached_property
    def _stems(self) -> frozenset[str]:
        return frozenset(map(_stem, self.context))

    @cached_property
    def features(self) -> tuple[float, ...]:
        """What every check of a name's meaning looks at."""
        method, reading, near = self.method, self.reading, self.neighbourhood
        vocabulary = load_vocabulary()
        rarity = [1 / (1 + log1p(vocabulary.usage(word)[2])) for word in self.words]
        mentioned = [self.mentions(word) for word in self.words]
        meaning = [gain for rival, gain in self.rivals.items() if rival.operator == "neighbour"] or [0.0]
        return (
            self.fit,
            reading.common_fit,
            self.fit - reading.common_fit,
            self.fit - near.typical_fit,
            max(meaning),
            sum(meaning) / len(meaning),
            sum(gain > 0 for gain in self.rivals.values()) / (len(self.rivals) + 1),
            max(-0.4, near.best_gain),
            near.better_share,
            log1p(min(near.size, 60)),
            sum(mentioned) / len(mentioned),
            sum(weight for weight, there in zip(rarity, mentioned, strict=True) if there) / sum(rarity),
            mentioned[0],
            max(rarity),
            min(len(self.words), 5),
            log1p(vocabulary.names.get(" ".join(self.words), 0)),
            log1p(min(len(self.context), 80)),
            bool(method.doc),
            self.recurs,
            method.nested,
            self.project.has_unseen_base(method),
        )


def _stem(word: str) -> str:
    return word.removesuffix("s")[:5]


class _Subject(NamedTuple):
    method: Method
    exempt: str
    words: Words
    context: frozenset[str]
    recurs: bool
    mute: bool
    rivals: list[Rival]
    wanted: bool


def gather_evidence(
    files: Iterable[ParsedFile],
    project: Project,
    fitter: Fitter,
    *,
    exempt_too: bool = False,
    is_wanted: Callable[[Method], bool] = lambda _method: True,
) -> Iterator[Evidence]:
    """The methods that are not wanted are read only as the neighbours of those that are."""
    waiting: list[list[_Subject]] = []
    chunk = _FIRST_CHUNK
    for file in files:
        for start in range(0, len(file.methods), _MOST_NEIGHBOURS):
            reasons = (
                (method, project.exemption(method))
                for method in file.methods[start : start + _MOST_NEIGHBOURS]
            )
            waiting.append(
                [
                    _prepare(method, why, project, is_wanted(method))
                    for method, why in reasons
                    if exempt_too or not why
                ]
            )
            if sum(map(len, waiting)) >= chunk:
                yield from _read(waiting, project, fitter)
                waiting, chunk = [], min(2 * chunk, _LARGEST_CHUNK)
    yield from _read(waiting, project, fitter)


def _prepare(method: Method, exempt: str, project: Project, wanted: bool) -> _Subject:
    words = split_words(method.name)[:LONGEST_NAME] or (method.name,)
    body = mask_name(method.body, method.name, _MASK)
    head = " ".join((method.owner, method.parameters, method.return_type, method.doc))
    context = words_in(f"{mask_name(head, method.name, ' ')} {body}")
    rivals = []
    if wanted:
        rivals = [rival for rival in perturb(words, load_vocabulary()) if rival.position < _PERTURBED_WORDS]
        rivals += project.repairer.repair(words, context)
        rivals.sort(key=lambda rival: not rival.is_cure)
    return _Subject(
        method,
        exempt,
        words,
        context,
        bool(_RECURRENCE.search(body)),
        is_stub(method) and not method.doc,
        rivals,
        wanted,
    )


def _ask(subject: _Subject) -> Question:
    cures = [name_text(rival.words) for rival in subject.rivals if rival.is_cure]
    probes = [name_text(rival.words) for rival in subject.rivals if not rival.is_cure]
    return Question(code_text(subject.method), name_text(subject.words), cures, probes)


def _read(files: list[list[_Subject]], project: Project, fitter: Fitter) -> Iterator[Evidence]:
    unread = iter(fitter.read([_ask(each) for subjects in files for each in subjects]))
    for subjects in files:
        readings = list(islice(unread, len(subjects)))
        yield from [
            Evidence(
                method=each.method,
                project=project,
                exempt=each.exempt,
                words=each.words,
                context=each.context,
                recurs=each.recurs,
                mute=each.mute,
                reading=reading,
                rivals=dict(zip(each.rivals, reading.gains, strict=True)),
                neighbourhood=near,
            )
            for each, reading, near in zip(subjects, readings, _compare(subjects, readings), strict=True)
            if each.wanted
        ]


def _find_calls(subjects: Sequence[_Subject]) -> NDArray[np.bool_]:
    """Pairs of which one mentions the other: a wrapper always seems to suit the name of what it wraps."""
    rows: dict[str, list[int]] = defaultdict(list)
    for row, each in enumerate(subjects):
        rows[each.method.name.strip("#$?!=")].append(row)
    calls = np.zeros((len(subjects), len(subjects)), bool)
    for row, each in enumerate(subjects):
        for name in rows.keys() & _TOKEN.findall(each.method.body):
            calls[row, rows[name]] = True
    return calls | calls.T


def _compare(subjects: Sequence[_Subject], readings: Sequence[Reading]) -> Iterator[Neighbourhood]:
    if not subjects:
        return
    fit = cosines(np.stack([each.code for each in readings]), np.stack([each.name for each in readings]))
    own = fit.diagonal()
    judged = np.array([not (each.exempt or each.mute) for each in subjects])
    spelling = np.unique([" ".join(each.words) for each in subjects], return_inverse=True)[1]
    related = _find_calls(subjects) | (spelling == spelling[:, None])
    for row in range(len(subjects)):
        others = np.flatnonzero(judged & ~related[row])
        if not len(others):
            yield Neighbourhood()
            continue
        here, there = fit[row, others] - own[row], fit[others, row] - own[others]
        best, swap = here.argmax(), (here + there).argmax()
        yield Neighbourhood(
            size=len(others),
            best_name=subjects[others[best]].words,
            best_gain=float(here[best]),
            better_share=float((here > 0).sum() / (len(others) + 1)),
            elsewhere_gain=float(fit[others, row].max() - own[row]),
            swap_name=subjects[others[swap]].method.name,
            swap_gain=float(here[swap] + there[swap]),
            lesser_swap_gain=float(min(here[swap], there[swap])),
            typical_fit=float((own[others].sum() + 1.2) / (len(others) + 2)),
        )
