"""Verdicts kept for each file, so that a scan after a change judges only the files that it can affect."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from radarcli.cache import digest, fingerprint_code
from radarcli.progress import Progress
from radarcli.scan.project import Project
from radarcli.scan.verdicts import Cascade, Fault, Verdict
from radarcli.syntax.records import Method, ParsedFile, Source

Rules = Mapping[Method, frozenset[str]]


def recall_or_judge(
    cascade: Cascade, sources: Sequence[Source], project: Project, rules: Rules, progress: Progress
) -> list[Verdict]:
    """As `Cascade.run` on those files."""
    options, files = cascade.options, [project.files[source.path] for source in sources]
    scope = digest(
        fingerprint_code("syntax", "naming", "scan"),
        cascade.calibration.to_bytes(),
        repr((cascade.settings, options.every_score, options.deep, options.hasty)),
    )
    keys = {
        file.path: digest(scope, file.path, source.content, _describe(file, project, rules))
        for file, source in zip(files, sources, strict=True)
    }
    stored = cascade.cache.get_many([*keys.values()])
    missing = [file for file in files if keys[file.path] not in stored]
    fresh = {keys[file.path]: b"[]" for file in missing}
    for path, own in groupby(cascade.run(missing, project, rules, progress), lambda each: each.method.path):
        places = {method: at for at, method in enumerate(project.files[path].methods)}
        fresh[keys[path]] = json.dumps([_pack(each, places[each.method]) for each in own]).encode()
    cascade.cache.put_many(fresh)
    stored |= fresh
    return [_unpack(row, file) for file in files for row in json.loads(stored[keys[file.path]])]


def _describe(file: ParsedFile, project: Project, rules: Rules) -> str:
    asked = (rules.get(method) for method in file.methods)
    return ascii((project.describe(file), [own and sorted(own) for own in asked]))


def _pack(verdict: Verdict, place: int) -> list[Any]:
    fault = verdict.fault and [*vars(verdict.fault).values()]
    return [place, verdict.exempt, verdict.excess, fault, verdict.misfit, verdict.fit]


def _unpack(row: list[Any], file: ParsedFile) -> Verdict:
    place, exempt, excess, fault, misfit, fit = row
    if fault:
        rule, message, cures, wrong_starts = fault
        fault = Fault(rule, message, tuple(map(tuple, cures)), tuple(wrong_starts))
    return Verdict(file.methods[place], exempt, excess, fault, misfit, fit)
