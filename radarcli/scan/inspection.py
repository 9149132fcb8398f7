"""From some methods of one project to their findings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from radarcli.config import STRICTNESS
from radarcli.progress import Progress
from radarcli.scan.advice import Adviser
from radarcli.scan.calibration import MOST_SWAY
from radarcli.scan.findings import Finding, Score
from radarcli.scan.narrowing import Changed
from radarcli.scan.project import Project
from radarcli.scan.reading import Snapshot, display_path
from radarcli.scan.recall import recall_or_judge
from radarcli.scan.rules.drift import find_drift
from radarcli.scan.silencing import find_ignored
from radarcli.scan.verdicts import Cascade, Fault, Verdict
from radarcli.syntax.records import Method, ParsedFile
from radarcli.syntax.text import decode, normalise

_MOST_LINES = 20
DOUBT_AT_A_GLANCE = 3.0
"""A hook judges a name in full if its log-odds at a glance are within this of a finding."""


class Inspection:
    def __init__(self, snapshot: Snapshot, parsed: Sequence[ParsedFile], cascade: Cascade) -> None:
        self._cascade, self._options, self.project = cascade, cascade.options, Project(parsed)
        self._shown = {path: display_path(snapshot.root, path) for path in snapshot.selected}
        self._sources = {source.path: source for source in snapshot.sources}
        self._accepted = set(self._options.accepted)
        self._adviser = Adviser(
            self.project, cascade.models, cascade.cache, invent=self._options.invent_names
        )

    def judge(self, wanted: Changed, progress: Progress) -> tuple[list[Finding], list[Score]]:
        rules = {method: self._choose_rules(method) for method in wanted}
        verdicts = [
            replace(each, fault=self._settle(each, earlier, rules[each.method]))
            if (earlier := wanted[each.method]) or each.fault
            else each
            for each in self._run(rules, progress)
        ]
        verdicts.sort(key=lambda each: -each.excess)
        scores = [
            Score(
                self._shown[each.method.path],
                each.method.line,
                each.method.name,
                self._score(each),
                each.exempt,
            )
            for each in (verdicts if self._options.every_score else ())
        ]
        faulty, findings = list(_one_of_each_family(verdicts, self._options.each_file)), []
        with progress.task("Finding better names", len(faulty)) as advance:
            for verdict, fault in faulty:
                findings.append(self._report(verdict, fault))
                advance(1)
        return findings, scores

    def _choose_rules(self, method: Method) -> frozenset[str]:
        settings = self._cascade.settings
        if method.name in settings.allow_names or (self._shown[method.path], method.name) in self._accepted:
            return frozenset()
        return frozenset(settings.rules) - find_ignored(method, self._sources[method.path])

    def _run(self, rules: Mapping[Method, frozenset[str]], progress: Progress) -> Iterable[Verdict]:
        settled = {}
        if self._options.hasty:
            by_file = groupby(filter(rules.__getitem__, rules), lambda method: method.path)
            seen = [*self._cascade.glance([tuple(own) for _, own in by_file], self.project)]
            settled = {each.method: each for each in seen if self._is_plain(each)}
            rules = {each.method: rules[each.method] for each in seen if each.method not in settled}
        paths = {method.path for method in rules}
        sources = [self._sources[path] for path in self.project.files if path in paths]
        return [*settled.values(), *recall_or_judge(self._cascade, sources, self.project, rules, progress)]

    def _is_plain(self, verdict: Verdict) -> bool:
        """Neither its neighbours nor the language model are likely to change the verdict."""
        excess = verdict.excess - STRICTNESS[self._cascade.settings.strictness]
        if verdict.fault:
            rule = verdict.fault.rule
            return rule == "contract" or (rule != "misleading" and excess > MOST_SWAY)
        return excess < -DOUBT_AT_A_GLANCE

    def _settle(self, verdict: Verdict, earlier: Method | None, rules: frozenset[str]) -> Fault | None:
        """A fault of a silenced rule is not reported under another: a typo also fits its body badly."""
        fault = verdict.fault
        if earlier and "drift" in rules and not verdict.exempt:
            fault = find_drift(verdict, earlier, self._cascade, self.project) or fault
        return fault if fault and fault.rule in rules else None

    def _report(self, verdict: Verdict, fault: Fault) -> Finding:
        method, source = verdict.method, self._sources[verdict.method.path]
        lines = decode(normalise(source.content)).split("\n")[method.line - 1 : method.end_line]
        return Finding(
            path=self._shown[method.path],
            line=method.line,
            column=method.column,
            name=method.name,
            rule=fault.rule,
            message=fault.message,
            score=self._score(verdict),
            suggestions=self._adviser.advise(method, fault, source),
            source_line=lines[0],
            code="\n".join([*lines[:_MOST_LINES], *["..."] * (len(lines) > _MOST_LINES)]),
        )

    def _score(self, verdict: Verdict) -> float:
        return self._cascade.calibration.score(verdict.excess)


def _one_of_each_family(verdicts: list[Verdict], each_file: bool) -> Iterator[tuple[Verdict, Fault]]:
    """Namesakes in one file share a finding, at the first of them; typos and C functions do so anywhere."""
    families: dict[tuple[str, str], list[tuple[Verdict, Fault]]] = {}
    for verdict in verdicts:
        if fault := verdict.fault:
            method = verdict.method
            one_symbol = method.language in ("c", "cpp") and not method.owner
            scope = "" if (fault.rule == "typo" or one_symbol) and not each_file else method.path
            families.setdefault((method.name, scope), []).append((verdict, fault))
    for family in families.values():
        yield min(family, key=lambda member: (member[0].method.path, member[0].method.line))
