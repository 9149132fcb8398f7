"""Progress bars and notices on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from radarcli.progress import Progress
from radarcli.report.sanitize import sanitize

if TYPE_CHECKING:
    import rich.progress


def print_notice(text: str) -> None:
    """One line on stderr. While bars are showing, rich stands in for stderr and puts it above them."""
    if sys.stderr:
        print(sanitize(text, sys.stderr), file=sys.stderr, flush=True)


def is_interactive() -> bool:
    return all(each and each.isatty() for each in (sys.stdin, sys.stdout))


def ask(question: str) -> str | None:
    """None at the end of input."""
    print(sanitize(question, sys.stdout), end=" ", flush=True)
    return typed.strip() if (typed := sys.stdin.readline()) else None


def choose(opening: str, *choices: str) -> str:
    """The first letter of the choice. The end of input takes the last."""
    *some, last = (f"[{each[0]}]{each[1:]}" for each in choices)
    while True:
        typed = ask(f"{opening} {', '.join(some)} or {last}?".lstrip())
        for each in choices:
            if (choices[-1] if typed is None else typed.lower()) in (each, each[0]):
                return each[0]


class TerminalProgress(Progress):
    """Bars show only on a terminal, and are erased when their task ends."""

    def __init__(self) -> None:
        self._bars: rich.progress.Progress | None = None

    def notice(self, text: str) -> None:
        print_notice(text)

    @contextmanager
    def task(self, title: str, total: float) -> Iterator[Callable[[float], None]]:
        bars = self._bars = self._bars or _create_bars()
        if bars is None:
            yield lambda _amount: None
            return
        task = bars.add_task(sanitize(title, sys.stderr), total=total)
        try:
            bars.start()
            yield lambda amount: bars.advance(task, amount)
        finally:
            if len(bars.tasks) > 1:
                bars.remove_task(task)
            else:
                self._bars = None
                bars.stop()


def _create_bars() -> "rich.progress.Progress | None":
    if not (sys.stderr and sys.stderr.isatty()):
        return None
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True, soft_wrap=True)
    if not console.is_interactive:
        return None
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
    )
