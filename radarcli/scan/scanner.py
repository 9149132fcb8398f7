"""A scan from start to finish: projects in, findings out."""

import json
from collections.abc import Sequence
from dataclasses import astuple

from radarcli.cache import Cache, digest, fingerprint_code
from radarcli.config import Settings
from radarcli.models.toolbox import Toolbox
from radarcli.progress import Progress
from radarcli.scan.calibration import Calibration
from radarcli.scan.findings import Finding, ScanResult, Score, Skipped
from radarcli.scan.inspection import Inspection
from radarcli.scan.narrowing import Changed, choose_methods
from radarcli.scan.reading import Snapshot, display_path, parse_sources
from radarcli.scan.verdicts import Cascade, Options
from radarcli.syntax.records import ParsedFile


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
                wanted = choose_methods(snapshot, chosen, cache)
                files += len(chosen)
                methods += len(wanted)
                skipped += snapshot.skipped
                skipped += [
                    Skipped(display_path(snapshot.root, path), reason)
                    for path, reason in refused.items()
                    if path in snapshot.selected
                ]
                found, scored = self._recall_or_judge(snapshot, parsed, wanted, cache)
                findings += found
                scores += scored
        findings.sort(key=lambda finding: finding.score)
        scores.sort(key=lambda row: row.score)
        every_score = tuple(scores) if self._options.every_score else None
        return ScanResult(files, methods, tuple(findings), tuple(skipped), every_score)

    def _recall_or_judge(
        self, snapshot: Snapshot, parsed: list[ParsedFile], wanted: Changed, cache: Cache
    ) -> tuple[list[Finding], list[Score]]:
        """An unchanged project is answered whole; after a change, the models' answers are still cached."""
        key = digest(
            fingerprint_code("syntax", "naming", "scan"),
            self._calibration.to_bytes(),
            repr((self._settings, self._options, display_path(snapshot.root, ""), sorted(snapshot.selected))),
            repr(snapshot.earlier is not None and [*wanted.items()]),
            *(file.path for file in parsed),
            *(source.content for source in snapshot.sources),
        )

        def judge() -> bytes:
            cascade = Cascade(self._settings, self._options, self._models, self._calibration, cache)
            results = Inspection(snapshot, parsed, cascade).judge(wanted, self._progress)
            return json.dumps([[astuple(row) for row in rows] for rows in results]).encode()

        findings, scores = json.loads(cache.remember(key, judge))
        return (
            [Finding(*row[:7], tuple(row[7]), *row[8:]) for row in findings],  # type: ignore[call-arg]
            [Score(*row) for row in scores],
        )
