import io
import sys
from dataclasses import replace

import pytest
from rich.cells import cell_len

from radarcli.report.text import print_scan
from radarcli.scan.findings import Finding, ScanResult, Score, Skipped

FINDING = Finding("a.py", 12, 9, "lod", "typo", "Misspelt.", 0.42, ("load", "log"), "    def lod(self):")


@pytest.fixture
def render(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")

    def render(*findings, skipped=(), scores=None, encoding="utf-8", terminal=False):
        stream = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
        stream.isatty = lambda: terminal
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            print_scan(ScanResult(1, 1200, findings, skipped, scores))
        return stream.buffer.getvalue().decode(encoding)

    return render


def test_whole_report(render):
    scores = (Score("a.py", 12, "lod", 0.42, ""), Score("a.py", 2, "__eq__", 100, "a special method"))
    assert render(FINDING, skipped=(Skipped("vendor", "vendored code"),), scores=scores).splitlines() == [
        "a.py:12:9: typo: Misspelt. (score 0.4)",
        "  12 | def lod(self):",
        "     |     ^^^",
        "     = try: load, log",
        "",
        "Score  Name    Location",
        "  0.4  lod     a.py:12",
        "100.0  __eq__  a.py:2  (exempt: a special method)",
        "",
        "Skipped:",
        "  vendor: vendored code",
        "",
        "Checked 1,200 methods in 1 file: 1 finding (1 typo); skipped 1 path.",
    ]


def test_clean_report(render):
    assert render() == "Checked 1,200 methods in 1 file: no findings.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
@pytest.mark.parametrize(
    "before", ["", "\tint\t", "/* 名前 😀 e\u0301 */ ", "\x1b\udce9 ", "名" * 5000 + " "]
)
@pytest.mark.parametrize("after", ["()", "(" + "x, " * 5000])
def test_the_underline_is_under_the_name(render, encoding, before, after):
    finding = replace(FINDING, source_line=f"{before}lod{after}", column=len(before) + 1)
    _, source, underline, *_ = render(finding, encoding=encoding).splitlines()
    assert cell_len(source[: source.index("lod(")]) == underline.index("^^^")
    assert cell_len(source) <= 120


def test_users_text_stays_text(render):
    text = "[red]:smile:\x1b[2J\u202e\n\udce9"
    finding = replace(FINDING, path=text, message=text + "long " * 99, suggestions=(text,))
    output = render(finding, skipped=(Skipped(text, text),), scores=(Score(text, 1, text, 1, text),))
    assert output.count(r"[red]:smile:\x1b[2J\u202e\n\udce9") == 8
    assert "long " * 99 in output


def test_colour_needs_a_terminal_and_consent(render, monkeypatch):
    assert "\x1b[" in render(FINDING, terminal=True)
    monkeypatch.setenv("NO_COLOR", "1")
    assert render(FINDING, terminal=True) == render(FINDING)
