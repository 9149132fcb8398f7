"""Replacements for a faulty name that are valid where it stands and collide with nothing."""

from dataclasses import replace

from radarcli.cache import Cache
from radarcli.models.toolbox import Toolbox
from radarcli.naming.perturb import Words
from radarcli.naming.phrasing import count_examples
from radarcli.naming.synthesis import Synthesizer
from radarcli.scan.briefing import Briefing
from radarcli.scan.project import Project
from radarcli.scan.verdicts import Fault
from radarcli.syntax.bindings import binds
from radarcli.syntax.identifiers import restyle, split_words
from radarcli.syntax.records import Method, Source

_MOST = 3


class Adviser:
    def __init__(self, project: Project, models: Toolbox, cache: Cache, *, invent: bool) -> None:
        self._project = project
        self._briefing = Briefing(project, count_examples(models))
        self._synthesizer = Synthesizer(models, cache) if invent else None

    def advise(self, method: Method, fault: Fault, source: Source) -> tuple[str, ...]:
        def admit(name: str | None) -> str | None:
            if name and fault.rule == "contract":
                name = name.removesuffix("?")
            if not name or (words := split_words(name)) == split_words(method.name):
                return None
            taken = self._project.is_taken(name, method) or binds(source, name)
            return None if taken or words[0] in fault.wrong_starts else name

        casing = self._project.casing(method)
        names = [admit(restyle(words, method.name, casing)) for words in fault.cures]
        # A typo's author has already chosen the name, so it gets no inventions.
        if self._synthesizer and fault.rule != "typo":
            brief = self._briefing.on_method(method, source)

            def write(words: Words) -> str | None:
                return admit(brief.write(words))

            names += [
                each.name for each in self._synthesizer.suggest([replace(brief, write=write)], _MOST)[0]
            ]
        distinct: dict[Words, str] = {}
        for name in filter(None, names):
            distinct.setdefault(split_words(name), name)
        return tuple(distinct.values())[:_MOST]
