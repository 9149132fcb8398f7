"""Results for people.

Lines are built as plain strings: rich only says what the terminal can do and how wide text is.
So nothing is wrapped or read as markup, and a table of every method prints at once.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from radarcli.report.sanitize import sanitize
from radarcli.report.style import BLUE, BOLD, DIM, GREEN, RED, Painter, count_of
from radarcli.scan.findings import Finding, ScanResult, Score, Skipped

_PIPE_WIDTH = 120
_NAME_COLUMN_LIMIT = 48
_TAB = "    "
_ELLIPSIS = "..."


def print_scan(result: ScanResult) -> None:
    page = _Page()
    sections = [page.render_finding(finding) for finding in result.findings]
    if result.scores:
        sections.append(page.render_scores(result.scores))
    if result.skipped:
        sections.append(page.render_skipped(result.skipped))
    sections.append(page.render_summary(result))
    print("\n\n".join("\n".join(lines) for lines in sections))


def print_findings(findings: Sequence[Finding]) -> None:
    page = _Page()
    for finding in findings:
        print(*page.render_finding(finding), sep="\n", end="\n\n")


class _Page:
    def __init__(self) -> None:
        painter = Painter()
        self._paint = painter.paint
        self._width = painter.width if sys.stdout.isatty() else _PIPE_WIDTH

    def render_finding(self, finding: Finding) -> Iterator[str]:
        place = self._paint(f"{finding.path}:{finding.line}:{finding.column}", BOLD)
        rule = self._paint(finding.rule, RED)
        score = self._paint(f"(score {finding.score:.1f})", DIM)
        yield f"{place}: {rule}: {_show(finding.message)} {score}"
        margin = " " * len(str(finding.line))
        before, name, after = _excerpt(finding, self._width - len(f"  {margin} | "))
        if name:
            underline = " " * cell_len(before) + self._paint("^" * cell_len(name), RED)
            yield f"  {self._paint(f'{finding.line} |', BLUE)} {before}{name}{after}"
            yield f"  {margin} {self._paint('|', BLUE)} {underline}"
        if finding.suggestions:
            names = ", ".join(self._paint(suggestion, GREEN) for suggestion in finding.suggestions)
            yield f"  {margin} {self._paint('=', BLUE)} try: {names}"

    def render_scores(self, scores: Sequence[Score]) -> Iterator[str]:
        names = [_show(row.name) for row in scores]
        width = min(max(map(cell_len, ["Name", *names])), _NAME_COLUMN_LIMIT)
        yield self._paint(f"Score  {'Name':{width}}  Location", BOLD)
        for row, name in zip(scores, names, strict=True):
            padding = " " * (width - cell_len(name))
            note = self._paint(f"  (exempt: {row.exempt})", DIM) if row.exempt else ""
            yield f"{row.score:5.1f}  {name}{padding}  {_show(row.path)}:{row.line}{note}"

    def render_skipped(self, skipped: Sequence[Skipped]) -> Iterator[str]:
        yield self._paint("Skipped:", BOLD)
        for entry in skipped:
            yield f"  {_show(entry.path)}: {self._paint(entry.reason, DIM)}"

    def render_summary(self, result: ScanResult) -> Iterator[str]:
        rules = Counter(finding.rule for finding in result.findings).most_common()
        tally = ", ".join(f"{count:,} {rule}" for rule, count in rules)
        found = f"{count_of(len(result.findings), 'finding')} ({tally})" if rules else "no findings"
        skipped = f"; skipped {count_of(len(result.skipped), 'path')}" if result.skipped else ""
        checked = f"{count_of(result.methods, 'method')} in {count_of(result.files, 'file')}"
        yield self._paint(f"Checked {checked}: {found}{skipped}.", BOLD)


def _show(text: str) -> str:
    return sanitize(text, sys.stdout)


def _excerpt(finding: Finding, width: int) -> tuple[str, str, str]:
    """The source line before, at and after the name, as shown, cut round the name to fit `width`."""
    line, start = finding.source_line, finding.column - 1
    end = start + len(finding.name)
    name = _show(line[start:end])
    room = max(width - cell_len(name), 4 * len(_ELLIPSIS))
    before, after = line[:start].lstrip(), line[end:].rstrip()
    after_share = min(cell_len("".join(_fit(after, room))), room // 2)
    left = "".join(reversed(_fit(reversed(before), room - after_share)))
    return left, name, "".join(_fit(after, room - cell_len(left)))


def _fit(characters: Iterable[str], room: int) -> list[str]:
    """How each character is shown, for as many as fit, with an ellipsis in place of the rest."""
    pieces = []
    for character in characters:
        pieces.append(_TAB if character == "\t" else _show(character))
        room -= cell_len(pieces[-1])
        if room < 0:
            while pieces and room < len(_ELLIPSIS):
                room += cell_len(pieces.pop())
            return [*pieces, _ELLIPSIS]
    return pieces
