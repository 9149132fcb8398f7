import io
import sys

import pytest

from radarcli.cli.terminal import TerminalProgress


def work(progress):
    with progress.task("[bold]Outer", 2) as advance:
        with progress.task("Inner", 1) as advance_inner:
            advance_inner(1)
            progress.notice("[red]note\x07 " + "long " * 40 + "end")
        advance(2)


def test_a_pipe_gets_notices_only(capsys):
    work(TerminalProgress())
    assert capsys.readouterr() == ("", "[red]note\\x07 " + "long " * 40 + "end\n")


def test_a_terminal_gets_bars_and_its_cursor_back(monkeypatch, capsys):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal)
    progress = TerminalProgress()
    work(progress)
    with pytest.raises(KeyboardInterrupt), progress.task("Later", 0):
        raise KeyboardInterrupt
    drawn = terminal.getvalue()
    for text in ("[bold]Outer", "Inner", "100%", "Later", "[red]note\\x07 " + "long " * 40 + "end"):
        assert text in drawn
    assert drawn.rindex("\x1b[?25h") > drawn.rindex("\x1b[?25l")
    assert sys.stderr is terminal
    assert capsys.readouterr().out == ""
