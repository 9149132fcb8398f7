"""Why one name scores as it does."""

from dataclasses import dataclass
from typing import NamedTuple

from radarcli.models.toolbox import Toolbox
from radarcli.naming.prompts import name_text
from radarcli.progress import Progress
from radarcli.scan.evidence import Evidence
from radarcli.scan.findings import Finding, Score
from radarcli.scan.fitting import cosines
from radarcli.scan.influence import Piece, measure_influence
from radarcli.scan.inspection import Inspection
from radarcli.scan.places import Place, find_parsed_method
from radarcli.scan.reading import open_file, parse_sources
from radarcli.scan.verdicts import Cascade
from radarcli.syntax.identifiers import restyle

_MOST_RIVALS = 8
_LEAST_GAIN = 0.01
"""Of cosine. A smaller one is within the noise of a rough reading."""


class Part(NamedTuple):
    word: str
    contribution: float
    """How much of the fit is lost without it."""
    in_code: bool


class Better(NamedTuple):
    name: str
    operator: str
    gain: float


@dataclass(frozen=True)
class Explanation:
    score: Score
    finding: Finding | None
    fit: float
    common_fit: float
    parts: list[Part]
    better: list[Better]
    tried: int
    body: list[Piece]
    """Empty if there is none, or the namer cannot read code from left to right."""


def explain_name(place: Place, cascade: Cascade, progress: Progress) -> Explanation:
    snapshot, source = open_file(place.path, cascade.settings)
    parsed, refused = parse_sources(snapshot.sources, cascade.cache, progress)
    inspection = Inspection(snapshot, parsed, cascade)
    project = inspection.project
    method = find_parsed_method(place, source, project.files, refused)
    findings, (score,) = inspection.judge({method: None}, progress)
    evidence = cascade.gather(method, project)
    casing = project.casing(method)
    ranked = sorted(evidence.rivals.items(), key=lambda each: -each[1])
    better = {
        rival.words: Better(restyle(rival.words, method.name, casing), rival.operator, gain)
        for rival, gain in reversed(ranked)
        if gain >= _LEAST_GAIN
    }
    return Explanation(
        score,
        next(iter(findings), None),
        evidence.fit,
        evidence.reading.common_fit,
        _weigh_parts(evidence, cascade.models),
        sorted(better.values(), key=lambda each: -each.gain)[:_MOST_RIVALS],
        len({rival.words for rival in evidence.rivals}),
        measure_influence(method, evidence.words, casing, cascade.models),
    )


def _weigh_parts(evidence: Evidence, models: Toolbox) -> list[Part]:
    words = evidence.words
    names = [words, *(words[:at] + words[at + 1 :] for at in range(len(words)))]
    vectors = models.encoder.embed_names([*map(name_text, names)], hasty=True)
    whole, *fits = cosines(evidence.reading.code[None], vectors)[0].tolist()
    return [Part(word, whole - fit, evidence.mentions(word)) for word, fit in zip(words, fits, strict=True)]
