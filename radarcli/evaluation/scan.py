"""`radar eval scan`: false alarms on untouched code, and planted faults found, for radar and its peers."""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from radarcli.cache import Cache
from radarcli.errors import RadarError
from radarcli.evaluation.faults import RULES, choose_renamers
from radarcli.evaluation.peers import find_peers, run_peer
from radarcli.progress import Progress
from radarcli.scan.findings import Finding
from radarcli.scan.project import Project
from radarcli.scan.reading import Snapshot, display_path, parse_sources
from radarcli.scan.scanner import Scanner
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.records import Method, Source
from radarcli.training.planting import Planted, apply_faults, choose_faults, plantable

_SHARE_CHANGED = 0.15
"""The most names that one copy has changed, so that the code round a fault stays real."""
_MOST_COPIES = 6


@dataclass
class Tally:
    total: int = 0
    flagged: Counter[str] = field(default_factory=Counter)
    """By tool."""
    right_rule: int = 0
    restored: int = 0
    """radar's first replacement was the original name."""


@dataclass
class Measurement:
    tools: list[str]
    clean: Tally = field(default_factory=Tally)
    kinds: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    false_alarms: list[Finding] = field(default_factory=list)
    missed: list[Planted] = field(default_factory=list)


def measure_scan(
    projects: Mapping[str, Sequence[Source]], scanner: Scanner, faults: int, seed: int, progress: Progress
) -> Measurement:
    """Each project gets a share of the faults in proportion to its methods."""
    with Cache(progress) as cache:
        parsed = {
            name: Project(parse_sources(sources, cache, progress)[0]) for name, sources in projects.items()
        }
    methods = {name: plantable(project, list(project.files)) for name, project in parsed.items()}
    if not (total := sum(map(len, methods.values()))):
        raise RadarError("there is no method outside tests to plant a fault in; name a project's source")
    bench = _Bench(scanner, random.Random(seed))
    with progress.task("Measuring", total) as advance:
        for name, project in parsed.items():
            bench.count_false_alarms(name, projects[name], project)
            bench.count_found(
                projects[name], project, methods[name], round(faults * len(methods[name]) / total)
            )
            advance(len(methods[name]))
    return bench.measurement


class _Bench:
    def __init__(self, scanner: Scanner, rng: random.Random) -> None:
        self._scanner, self._rng = scanner, rng
        self._peers = find_peers()
        self.measurement = Measurement(["radar", *self._peers])

    def count_false_alarms(self, label: str, sources: Sequence[Source], project: Project) -> None:
        methods = [method for file in project.files.values() for method in file.methods]
        for method, finding in self._examine(
            sources, methods, [self.measurement.clean] * len(methods)
        ).items():
            self.measurement.false_alarms.append(replace(finding, path=f"{label}/{method.path}"))

    def count_found(
        self, sources: Sequence[Source], project: Project, methods: list[Method], count: int
    ) -> None:
        wanted = Counter(dict.fromkeys(RULES, count))
        at_once = max(1, int(_SHARE_CHANGED * len(methods) / len(RULES)))
        for _ in range(min(_MOST_COPIES, -(-count // at_once))):
            now = {kind: min(left, at_once) for kind, left in wanted.items()}
            faults = choose_faults(methods, project, choose_renamers(), now, self._rng)
            wanted -= Counter(fault.kind for fault in faults)
            renamed = [replace(fault.method, name=fault.name) for fault in faults]
            tallies = [self.measurement.kinds[fault.kind] for fault in faults]
            findings = self._examine(apply_faults(sources, project, faults), renamed, tallies)
            for fault, method, tally in zip(faults, renamed, tallies, strict=True):
                if finding := findings.get(method):
                    tally.right_rule += finding.rule == RULES[fault.kind]
                    tally.restored += finding.suggestions[:1] == (fault.method.name,)
                else:
                    self.measurement.missed.append(fault)

    def _examine(
        self, sources: Sequence[Source], methods: Sequence[Method], tallies: Sequence[Tally]
    ) -> dict[Method, Finding]:
        """Run every tool on the files of these methods, count who flags each, and return radar's findings."""
        paths = {method.path for method in methods}
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch)
            for source in sources:
                if source.path in paths:
                    (root / source.path).parent.mkdir(parents=True, exist_ok=True)
                    (root / source.path).write_bytes(source.content)
            complaints = {
                name: run_peer(name, program, root, sorted(paths)) for name, program in self._peers.items()
            }
        result = self._scanner.scan([Snapshot(Path.cwd(), tuple(sources), frozenset(paths), ())])
        reported = {(finding.path, finding.line, finding.name): finding for finding in result.findings}
        findings = {}
        for method, tally in zip(methods, tallies, strict=True):
            tally.total += 1
            if finding := reported.get((display_path(Path.cwd(), method.path), method.line, method.name)):
                findings[method] = finding
                tally.flagged["radar"] += 1
            spellings = {*split_words(method.name), method.name.lower()}
            for name, words in complaints.items():
                tally.flagged[name] += not spellings.isdisjoint(words.get((method.path, method.line), ()))
        return findings
