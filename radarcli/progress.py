"""How long-running work tells the user what is happening, without knowing about terminals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Shows nothing. The command line passes a subclass that draws on stderr."""

    def notice(self, text: str) -> None:
        """Say one line."""

    @contextmanager
    def task(self, title: str, total: float) -> Iterator[Callable[[float], None]]:
        """Show a bar while the block runs; the yielded function advances it."""
        yield lambda _amount: None


SILENT = Progress()
