"""What `radar eval names` asks: the paper's files, HumanEval, and functions cut out of real projects."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.naming.descriptions import read_description
from radarcli.naming.perturb import Words
from radarcli.naming.retrieval import Example, Index, make_example
from radarcli.naming.synthesis import Brief
from radarcli.progress import Progress
from radarcli.scan.briefing import Briefing
from radarcli.scan.project import Project
from radarcli.scan.reading import parse_sources
from radarcli.suggest.libraries import Libraries
from radarcli.syntax.identifiers import mask_name, split_words
from radarcli.training.clean_code import read_tree
from radarcli.training.pairs import guess_language, has_pairs, read_pairs

HUMANEVAL = "HumanEval"
_QUOTES = re.compile("\"{3}|'{3}")
_EXAMPLE = r">>>|^\W*examples?\b|\bfor examples?\b"


@dataclass(frozen=True)
class Case:
    brief: Brief
    truth: Words
    pool: Index
    """What the baselines retrieve from."""
    hidden: tuple[Example | None, ...] = ()


@dataclass(frozen=True)
class NameSet:
    title: str
    cases: list[Case]
    published: str = ""
    """The paper's name for it."""


@dataclass(frozen=True)
class SetReader:
    settings: Settings
    examples: int
    size: int
    """The most cases of a set. A smaller sample is the start of a larger one."""
    seed: int
    split: str
    cache: Cache
    progress: Progress

    def read(self, paths: Sequence[Path], *, bodies: bool) -> Iterator[NameSet]:
        """The projects among the paths make one set together, and a second with `bodies`."""
        projects = []
        for path in paths:
            if path.suffix == ".jsonl":
                yield self._read_humaneval(path)
            elif (path / f"{HUMANEVAL}.jsonl").is_file():
                yield self._read_humaneval(path / f"{HUMANEVAL}.jsonl")
            elif found := sorted([*path.glob("*.nl.src"), *path.glob("*/*.nl.src")]):
                yield from map(self._read_pairs, dict.fromkeys(file.parent for file in found))
            else:
                projects.append(path)
        for with_body in (False, True)[: 1 + bodies] if projects else ():
            turns = zip_longest(*(self._cut_out(root, with_body) for root in projects))
            if not (cases := list(islice(filter(None, chain.from_iterable(turns)), self.size))):
                raise RadarError("there is no documented method outside tests; name a project's source")
            yield NameSet(f"Projects, from the {'method' if with_body else 'description'}", cases)

    def _read_pairs(self, folder: Path) -> NameSet:
        """The training and validation pairs stand for installed libraries."""
        language = guess_language(folder)
        pool = _read_pool(folder)
        briefing = Briefing(Project(()), self.examples, lambda _language: pool)
        pairs = read_pairs(folder, self.split)
        if not pairs:
            raise RadarError(f"{folder} has no {self.split} pairs; choose another folder or --split")
        random.Random(self.seed).shuffle(pairs)
        cases = [
            Case(
                briefing.on_description(pair.description, language, cut=pair),
                split_words(pair.name),
                pool,
                (pair,),
            )
            for pair in pairs[: self.size]
        ]
        return NameSet(f"{language}, {self.split} pairs", cases, language if self.split == "test" else "")

    def _read_humaneval(self, path: Path) -> NameSet:
        """With the memory of someone who has Python installed and nothing else."""
        try:
            tasks = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
            described = [
                (describe_task(task["prompt"], task["entry_point"]), task["entry_point"]) for task in tasks
            ]
        except (ValueError, KeyError, TypeError, AttributeError):
            described = []
        if not described:
            raise RadarError(f"{path} is not in HumanEval's format; each line needs prompt and entry_point")
        random.Random(self.seed).shuffle(described)
        libraries = Libraries(path.parent, Project(()), self.cache, self.progress)
        briefing, pool = Briefing(Project(()), self.examples, libraries.index), libraries.index("python")
        cases = [
            Case(briefing.on_description(description, "python"), split_words(name), pool)
            for description, name in described[: self.size]
        ]
        return NameSet(HUMANEVAL, cases, HUMANEVAL)

    def _cut_out(self, root: Path, with_body: bool) -> Iterator[Case]:
        """Documented methods whose authors chose their names, in a random order."""
        sources = {source.path: source for source in read_tree(root, self.settings)}
        project = Project(parse_sources(list(sources.values()), self.cache, self.progress)[0])
        libraries = Libraries(root, project, self.cache, self.progress)
        briefing = Briefing(project, self.examples, libraries.index)
        methods = [method for file in project.files.values() for method in file.methods]
        random.Random(self.seed).shuffle(methods)
        for method in methods:
            if (own := make_example(method)) and not (method.test or project.exemption(method)):
                if with_body:
                    brief = briefing.on_method(method, sources[method.path])
                else:
                    brief = briefing.on_description(own.description, method.language, cut=own)
                yield Case(brief, split_words(method.name), briefing.index(method.language), (own,))


def brief_without_project(
    path: Path, split: str, examples: int, cache: Cache, progress: Progress
) -> Briefing:
    """With the paper's pairs of other splits for a memory, or else the standard library."""
    pool = _read_pool(path, but=split) if path.is_dir() else None
    libraries = Libraries(path.parent, Project(()), cache, progress)
    return Briefing(Project(()), examples, (lambda _language: pool) if pool else libraries.index)


def _read_pool(folder: Path, but: str = "") -> Index:
    splits = (split for split in ("train", "valid") if split != but and has_pairs(folder, split))
    return Index(pair for split in splits for pair in read_pairs(folder, split))


def describe_task(prompt: str, name: str) -> str:
    """A name that is no plain word is masked."""
    doc = cut_examples(prompt, name)
    return read_description(doc if name.isalpha() and name.islower() else mask_name(doc, name, "this"))


def cut_examples(prompt: str, name: str) -> str:
    """Its docstring up to the first example, as in the paper."""
    _, doc, *_ = _QUOTES.split(prompt[prompt.rindex(f"def {name}") :])
    return re.split(rf"{_EXAMPLE}|^\W*{re.escape(name)} ?\(", doc, flags=re.IGNORECASE | re.MULTILINE)[0]
