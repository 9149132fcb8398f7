"""A scan from start to finish: projects in, findings out."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple

from radarcli.cache import Cache, digest, fingerprint_code
from radarcli.config import Settings
from radarcli.models.toolbox import Toolbox
from radarcli.progress import Progress
from radarcli.scan.advice import Adviser
from radarcli.scan.calibration import Calibration
from radarcli.scan.findings import Finding, ScanResult, Score, Skipped
from radarcli.scan.project import Project
from radarcli.scan.reading import Snapshot, display_path, parse_sources
from radarcli.scan.verdicts import Cascade, Fault, Options, Verdict
from radarcli.syntax.records import ParsedFile
from radarcli.syntax.text import decode, normalise


class Scanner:
    def __init__(
        self,
        settings: Settings,
        options: Options,
        models: Toolbox,
        calibration: Calibration,
        progress: Progress,
    ) -> None:
        self._settings, self._options, self._models = settings, options, models
        self._calibration, self._progress = calibration, progress

    def scan(self, projects: Sequence[Snapshot]) -> ScanResult:
        files = methods = 0
        findings: list[Finding] = []
        scores: list[Score] = []
        skipped: list[Skipped] = []
        with Cache(self._progress) as cache:
            for snapshot in projects:
                parsed, refused = parse_sources(snapshot.sources, cache, self._progress)
                chosen = [file for file in parsed if file.path in snapshot.selected]
                files += len(chosen)
                methods += sum(len(file.methods) for file in chosen)
                skipped += snapshot.skipped
                skipped += [
                    Skipped(display_path(snapshot.root, path), reason)
                    for path, reason in refused.items()
                    if path in snapshot.selected
                ]
                found, scored = self._recall_or_judge(snapshot, parsed, chosen, cache)
                findings += found
                scores += scored
        findings.sort(key=lambda finding: finding.score)
        scores.sort(key=lambda row: row.score)
        every_score = tuple(scores) if self._options.every_score else None
        return ScanResult(files, methods, tuple(findings), tuple(skipped), every_score)

    def _recall_or_judge(
        self, snapshot: Snapshot, parsed: list[ParsedFile], chosen: list[ParsedFile], cache: Cache
    ) -> tuple[list[Finding], list[Score]]:
        """An unchanged project is answered whole; after a change, the models' answers are still cached."""
        key = digest(
            fingerprint_code("syntax", "naming", "scan"),
            self._calibration.to_bytes(),
            repr((self._settings, self._options, display_path(snapshot.root, ""), sorted(snapshot.selected))),
            *(file.path for file in parsed),
            *(source.content for source in snapshot.sources),
        )

        def judge() -> bytes:
            results = self._judge(snapshot, parsed, chosen, cache)
            return json.dumps([[astuple(row) for row in rows] for rows in results]).encode()

        findings, scores = json.loads(cache.remember(key, judge))
        return (
            [Finding(*row[:7], tuple(row[7]), row[8]) for row in findings],  # type: ignore[call-arg]
            [Score(*row) for row in scores],
        )

    def _judge(
        self, snapshot: Snapshot, parsed: list[ParsedFile], chosen: list[ParsedFile], cache: Cache
    ) -> tuple[list[Finding], list[Score]]:
        project = Project(parsed)
        cascade = Cascade(self._settings, self._options, self._models, self._calibration, cache)
        verdicts = sorted(cascade.run(chosen, project, self._progress), key=lambda verdict: -verdict.excess)
        shown = {file.path: display_path(snapshot.root, file.path) for file in chosen}
        scores = [
            Score(shown[each.method.path], each.method.line, each.method.name, self._score(each), each.exempt)
            for each in (verdicts if self._options.every_score else ())
        ]
        sources = {source.path: source for source in snapshot.sources}
        adviser = Adviser(project, self._models, cache, invent=self._options.invent_names)
        faulty = list(_one_of_each_family(verdicts))
        findings = []
        with self._progress.task("Finding better names", len(faulty)) as advance:
            for verdict, fault in faulty:
                method, source = verdict.method, sources[verdict.method.path]
                advice = adviser.advise(method, fault, source)
                findings.append(
                    Finding(
                        path=shown[method.path],
                        line=method.line,
                        column=method.column,
                        name=method.name,
                        rule=fault.rule,
                        message=fault.message,
                        score=self._score(verdict),
                        suggestions=advice,
                        source_line=decode(normalise(source.content).split(b"\n")[method.line - 1]),
                    )
                )
                advance(1)
        return findings, scores

    def _score(self, verdict: Verdict) -> float:
        return self._calibration.score(verdict.excess)


def _one_of_each_family(verdicts: list[Verdict]) -> Iterator[tuple[Verdict, Fault]]:
    """Namesakes in one file share a finding, at the first of them; typos and C functions do so anywhere."""
    families: dict[tuple[str, str], list[tuple[Verdict, Fault]]] = {}
    for verdict in verdicts:
        if fault := verdict.fault:
            method = verdict.method
            one_symbol = method.language in ("c", "cpp") and not method.owner
            scope = "" if fault.rule == "typo" or one_symbol else method.path
            families.setdefault((method.name, scope), []).append((verdict, fault))
    for family in families.values():
        yield min(family, key=lambda member: (member[0].method.path, member[0].method.line))
