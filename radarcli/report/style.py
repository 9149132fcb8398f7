"""What the reports for people share: colours and plurals."""

import sys

from rich.console import Console

from radarcli.report.sanitize import sanitize

BOLD, DIM, RED, GREEN, BLUE = "1", "2", "1;31", "32", "1;34"


class Painter:
    def __init__(self) -> None:
        console = Console()
        self._coloured = bool(console.color_system) and not console.no_color and not console.legacy_windows
        self.width = console.width

    def paint(self, text: str, style: str = "") -> str:
        """Safe to print."""
        text = sanitize(text, sys.stdout)
        return f"\x1b[{style}m{text}\x1b[0m" if self._coloured and style else text


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
