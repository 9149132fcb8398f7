"""Replacements for a faulty name that are valid where it stands and collide with nothing."""

from collections.abc import Iterator
from itertools import islice

from radarcli.naming.perturb import Words
from radarcli.naming.replacements import Proposer
from radarcli.scan.project import Project
from radarcli.scan.verdicts import Fault
from radarcli.syntax.bindings import binds
from radarcli.syntax.identifiers import restyle, split_words
from radarcli.syntax.records import Method, Source

_MOST = 3


def advise(
    method: Method, fault: Fault, source: Source, project: Project, proposer: Proposer | None
) -> tuple[str, ...]:
    casing = project.casing(method)

    def write(words: Words) -> str:
        name = restyle(words, method.name, casing)
        return name.removesuffix("?") if fault.rule == "contract" else name

    def find_free() -> Iterator[str]:
        seen = {split_words(method.name)}
        for words in _candidates():
            if words not in seen and words[0] not in fault.wrong_starts:
                seen.add(words)
                name = write(words)
                if not project.is_taken(name, method) and not binds(source, name):
                    yield name

    def _candidates() -> Iterator[Words]:
        yield from fault.cures
        # A typo's author has already chosen the name, so it gets no inventions.
        if proposer and fault.rule != "typo":
            yield from proposer.propose(method, write)

    return tuple(islice(find_free(), _MOST))
