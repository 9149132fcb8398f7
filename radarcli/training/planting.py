"""Plants bad names in a copy of real code, for calibration and for evaluation."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from radarcli.naming.lexicon import OPPOSITES, is_vague
from radarcli.naming.perturb import Words
from radarcli.scan.project import Project
from radarcli.syntax.identifiers import replace_word, restyle, split_words
from radarcli.syntax.languages import LANGUAGES
from radarcli.syntax.records import Method, Source

SWAPPED = "swapped"
Renamer = Callable[[Method, Project, random.Random], str | None]
"""Makes a bad name for a method, or None where its kind of fault does not apply."""

_TOKEN = re.compile(rb"[\w$\x80-\xff]+")


@dataclass(frozen=True)
class Planted:
    kind: str
    method: Method
    """As it was before."""
    name: str


def plantable(project: Project, paths: Sequence[str]) -> list[Method]:
    """Methods outside tests, with a body and a name that their author chose."""
    return [
        method
        for path in paths
        for method in project.files[path].methods
        if method.body
        and not method.test
        and not project.exemption(method)
        and re.fullmatch(r"\w+", method.name, re.ASCII)
        and method.name not in LANGUAGES[method.language].reserved
        and sum(other.path == path for other in project.namesakes(method.name)) == 1
    ]


def choose_faults(
    methods: Sequence[Method],
    project: Project,
    renamers: Mapping[str, Renamer],
    wanted: Mapping[str, int],
    rng: random.Random,
) -> list[Planted]:
    """Up to `wanted` faults of each kind, no two on one method. Exchanges count as two `SWAPPED`."""
    free = dict.fromkeys(rng.sample(methods, len(methods)))
    by_file: dict[str, list[Method]] = defaultdict(list)
    for method in free:
        by_file[method.path].append(method)
    given: set[tuple[str, str]] = set()

    def make(kind: str, method: Method) -> list[Planted]:
        if kind == SWAPPED:
            words = split_words(method.name)
            other = next(
                (m for m in by_file[method.path] if m in free and split_words(m.name) != words), None
            )
            return [Planted(kind, method, other.name), Planted(kind, other, method.name)] if other else []
        name = renamers[kind](method, project, rng)
        if not name or not name.isidentifier() or split_words(name) == split_words(method.name):
            return []
        taken = (method.path, name) in given or project.is_taken(name, method)
        return [] if taken else [Planted(kind, method, name)]

    planted: list[Planted] = []
    for kind, count in wanted.items():
        goal = len(planted) + count
        for method in rng.sample(list(free), len(free)):
            if len(planted) >= goal:
                break
            for fault in make(kind, method) if method in free else ():
                del free[fault.method]
                given.add((method.path, fault.name))
                planted.append(fault)
    return planted


def apply_faults(sources: Sequence[Source], project: Project, faults: Sequence[Planted]) -> list[Source]:
    """Rename every use: across the project for a distinctive name, else within the method's own file."""
    everywhere: dict[bytes, bytes] = {}
    local: dict[str, dict[bytes, bytes]] = defaultdict(dict)
    for fault in faults:
        old = fault.method.name
        distinctive = len(project.namesakes(old)) == 1 and len(split_words(old)) > 1
        (everywhere if distinctive else local[fault.method.path])[old.encode()] = fault.name.encode()

    def rename(source: Source) -> Source:
        names = everywhere | local[source.path] if source.path in local else everywhere
        if names.keys().isdisjoint(_TOKEN.findall(source.content)):
            return source
        return replace(
            source, content=_TOKEN.sub(lambda found: names.get(found[0], found[0]), source.content)
        )

    return [rename(source) for source in sources]


def misspeller(slips: Callable[[str], Sequence[str]]) -> Renamer:
    """Applies one of `slips` to one sub-word of three letters or more."""

    def rename(method: Method, _project: Project, rng: random.Random) -> str | None:
        words = enumerate(split_words(method.name))
        choices = [
            (at, made) for at, word in words if len(word) >= 3 and word.isalpha() and (made := slips(word))
        ]
        if not choices:
            return None
        position, made = rng.choice(choices)
        return replace_word(method.name, position, rng.choice(made))

    return rename


def obscurer(invent: Callable[[random.Random], Words]) -> Renamer:
    def rename(method: Method, project: Project, rng: random.Random) -> str | None:
        already = is_vague(split_words(method.name))
        return None if already else restyle(invent(rng), method.name, project.casing(method))

    return rename


def reverser(*, first_word: bool) -> Renamer:
    def rename(method: Method, _project: Project, rng: random.Random) -> str | None:
        words = split_words(method.name)
        places = [at for at, word in enumerate(words) if word in OPPOSITES and (at == 0) == first_word]
        if not places:
            return None
        position = rng.choice(places)
        return replace_word(method.name, position, rng.choice(OPPOSITES[words[position]]))

    return rename
