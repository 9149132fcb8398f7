"""What a scan reports. Paths are relative to the working directory."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Finding:
    path: str
    line: int
    column: int
    name: str
    rule: str
    message: str
    score: float
    suggestions: tuple[str, ...]
    source_line: str
    code: str = ""
    """The method's first lines, from that one on."""


@dataclass(frozen=True, slots=True)
class Skipped:
    path: str
    reason: str


@dataclass(frozen=True, slots=True)
class Score:
    path: str
    line: int
    name: str
    score: float
    exempt: str


@dataclass(frozen=True, slots=True)
class ScanResult:
    files: int
    methods: int
    findings: tuple[Finding, ...]
    """The worst first."""
    skipped: tuple[Skipped, ...]
    scores: tuple[Score, ...] | None
    """Every method, the worst first, when asked for."""
