"""A scan as one page. It has no script, and its policy lets it load nothing."""

import html
import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from radarcli.config import RULES
from radarcli.report.sanitize import sanitize
from radarcli.report.style import count_of
from radarcli.scan.findings import Finding, ScanResult, Score

_BARS = 20
_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>radar: method names</title>
<style>
:root { color-scheme: light dark; --line: #8884; --bad: #d4452f; --good: #4a8bd0 }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h3, td:first-child, li, p { overflow-wrap: anywhere }
h3 { margin: 2rem 0 .5rem } article { margin: 0 0 1.5rem } article p { margin: .25rem 0 }
pre { background: #8881; border: 1px solid var(--line); padding: .5rem; margin: .25rem 0; overflow: auto }
mark { background: none; color: var(--bad); font-weight: bold; text-decoration: underline wavy }
table { border-collapse: collapse } small { opacity: .75 } .rule { color: var(--bad) }
th, td { padding: .2rem .75rem; border-bottom: 1px solid var(--line); text-align: right }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
.bars { display: flex; align-items: end; gap: 2px; height: 10rem; border-bottom: 1px solid var(--line) }
.bars div { flex: 1; background: var(--good) } .bars div:first-child { background: var(--bad) }
.axis { display: flex; justify-content: space-between }
</style></head><body>
<h1>Method names</h1>"""


def format_html(result: ScanResult) -> str:
    """In pure ASCII, so that it survives any stdout."""
    folders: dict[str, list[Finding]] = {}
    for finding in result.findings:
        folders.setdefault(f"{posixpath.dirname(finding.path) or '.'}/", []).append(finding)
    folders = dict(sorted(folders.items(), key=lambda each: (-len(each[1]), each[0])))
    checked = f"{count_of(result.methods, 'method')} in {count_of(result.files, 'file')}"
    parts = [
        _HEAD,
        f"<p>Checked {checked}: {count_of(len(result.findings), 'finding')}.</p>",
        *_draw_scores([each for each in result.scores or () if not each.exempt]),
        *(_draw_findings(folders) if folders else ()),
    ]
    if result.skipped:
        items = (
            f"<li><code>{_escape(each.path)}</code>: {_escape(each.reason)}</li>" for each in result.skipped
        )
        parts += ["<h2>Skipped</h2><ul>", *items, "</ul>"]
    return "\n".join([*parts, "</body></html>"]).encode("ascii", "xmlcharrefreplace").decode()


def _draw_scores(scores: Sequence[Score]) -> Iterator[str]:
    if not scores:
        return
    step = 100 // _BARS
    counts = Counter(min(_BARS - 1, int(each.score // step)) for each in scores)
    yield (
        f"<h2>Scores</h2><p>Of the {count_of(len(scores), 'name')} that their authors could choose. "
        'In well-kept code all bars are about as high.</p><div class="bars" role="img" aria-label="Scores">'
    )
    for bar in range(_BARS):
        title = f"{bar * step} to {(bar + 1) * step}: {count_of(counts[bar], 'name')}"
        yield f'<div style="height: {counts[bar] / max(counts.values()):.1%}" title="{title}"></div>'
    yield '</div><div class="axis"><small>0: most doubtful</small><small>100: least doubtful</small></div>'


def _draw_findings(folders: dict[str, list[Finding]]) -> Iterator[str]:
    rules = [rule for rule in RULES if any(each.rule == rule for own in folders.values() for each in own)]
    headings = "".join(f'<th title="{_escape(RULES[rule])}">{rule}</th>' for rule in rules)
    yield f"<h2>Findings</h2><table><tr><th>Folder</th>{headings}</tr>"
    for number, (folder, findings) in enumerate(folders.items()):
        counts = Counter(each.rule for each in findings)
        cells = "".join(f"<td>{counts[rule] or ''}</td>" for rule in rules)
        yield f'<tr><td><a href="#folder-{number}">{_escape(folder)}</a></td>{cells}</tr>'
    yield "</table>"
    for number, (folder, findings) in enumerate(folders.items()):
        yield f'<h3 id="folder-{number}">{_escape(folder)}</h3>'
        yield from map(_draw_finding, sorted(findings, key=lambda each: rules.index(each.rule)))


def _draw_finding(finding: Finding) -> str:
    first, *rest = (finding.code or finding.source_line).split("\n")
    start, end = finding.column - 1, finding.column - 1 + len(finding.name)
    margin = first[: len(first) - len(first.lstrip())]
    before, name, after = map(_escape, (first[:start].removeprefix(margin), first[start:end], first[end:]))
    code = "\n".join(
        [f"{before}<mark>{name}</mark>{after}", *(_escape(each.removeprefix(margin)) for each in rest)]
    )
    names = ", ".join(f"<code>{_escape(each)}</code>" for each in finding.suggestions)
    return (
        f'<article><p><b class="rule">{finding.rule}</b> {_escape(finding.message)} '
        f"<small>{_escape(finding.path)}:{finding.line}, score {finding.score:.1f}</small></p>"
        f"<pre>{code}</pre>{f'<p>Try {names}</p>' * bool(names)}</article>"
    )


def _escape(text: str) -> str:
    return html.escape(sanitize(text.replace("\t", "    ")))
