"""Why a name scored as it did, for people and for programs."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.cells import cell_len

from radarcli.report.json import FORMAT_VERSION
from radarcli.report.sanitize import sanitize
from radarcli.report.style import BOLD, DIM, GREEN, RED, Painter
from radarcli.report.text import print_findings
from radarcli.scan.explaining import Explanation
from radarcli.scan.influence import Piece

_HEAT = ((4.0, "#", "1;31"), (2.0, "+", "1;33"), (0.7, "-", "33"))
"""From each gain of log-likelihood up, a token's mark and colour."""
_LEGEND = "The name makes these tokens likelier: - twice, + 7 times, # 50 times or more."
_LAST_WORD = re.compile(r"(.*?)(\w+)\Z", re.DOTALL)
_MOST_LED = 4


def print_explanation(explanation: Explanation) -> None:
    painter, score = Painter(), explanation.score
    paint = painter.paint
    if explanation.finding:
        print_findings([explanation.finding])
    else:
        verdict = f"exempt ({score.exempt})" if score.exempt else "no finding"
        print(paint(f"{score.path}:{score.line}", BOLD) + paint(f": {score.name}: {verdict}"), end="\n\n")
    print(f"Score {score.score:.1f}: that percentage of the names in well-kept code are more doubtful.")
    print(f"Fit {explanation.fit:.2f}, where the best common names reach {explanation.common_fit:.2f}.")
    sections = (_render_parts(explanation, painter), _render_better(explanation, painter))
    for lines in (*sections, *([_render_body(explanation.body, painter)] if explanation.body else [])):
        print("", *lines, sep="\n")


def format_explanation(explanation: Explanation) -> str:
    document = {
        "version": FORMAT_VERSION,
        **asdict(explanation.score),
        "finding": explanation.finding and asdict(explanation.finding),
        "fit": explanation.fit,
        "common_fit": explanation.common_fit,
        **{
            key: [each._asdict() for each in getattr(explanation, key)] for key in ("parts", "better", "body")
        },
    }
    return json.dumps(document, indent=2)


def _render_parts(explanation: Explanation, painter: Painter) -> Iterator[str]:
    width = max(cell_len(sanitize(each)) for each in ("Sub-word", *(part.word for part in explanation.parts)))
    yield painter.paint(f"{'Sub-word':{width}}    Fit  In the code  Leads the model to", BOLD)
    for at, (word, contribution, in_code) in enumerate(explanation.parts):
        known = (
            each for each in explanation.body if at < len(each.by_word) and each.by_word[at] >= _HEAT[-1][0]
        )
        led = dict.fromkeys(_split(each)[1] for each in sorted(known, key=lambda each: -each.by_word[at]))
        cells = [
            painter.paint(word) + " " * (width - cell_len(sanitize(word))),
            painter.paint(f"{contribution:+.2f}", GREEN if contribution > 0 else RED),
            f"{'yes' if in_code else 'no':11}",
            painter.paint(", ".join([*led][:_MOST_LED])),
        ]
        yield "  ".join(cells).rstrip()


def _render_better(explanation: Explanation, painter: Painter) -> Iterator[str]:
    if not explanation.better:
        yield f"None of its {explanation.tried} perturbations fits the code better."
        return
    yield painter.paint(f"Of its {explanation.tried} perturbations, these fit the code better:", BOLD)
    for name, operator, gain in explanation.better:
        yield f"  {gain:+.2f}  {painter.paint(name)} {painter.paint(f'({operator})', DIM)}"


def _render_body(body: Sequence[Piece], painter: Painter) -> Iterator[str]:
    """Marks under each line, so that the heat shows without colour too."""
    yield painter.paint(_LEGEND, BOLD)
    rows: list[list[tuple[str, float]]] = [[]]
    for piece in body:
        between, word = _split(piece)
        first, *others = between.split("\n")
        rows[-1].append((first, 0.0))
        rows += [[(each, 0.0)] for each in others]
        rows[-1].append((word, piece.gain))
    for row in rows:
        code = marks = "  "
        for text, gain in row:
            mark, colour = next((each[1:] for each in _HEAT if gain >= each[0]), (" ", ""))
            shown = sanitize(text.replace("\t", "    "))
            code, marks = code + painter.paint(shown, colour), marks + mark * cell_len(shown)
        yield from filter(str.strip, (code, marks.rstrip()))


def _split(piece: Piece) -> tuple[str, str]:
    """What comes before its word, and the word."""
    found = _LAST_WORD.match(piece.text)
    return (found[1], found[2]) if found else (piece.text, "")
