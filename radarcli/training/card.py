"""The short card that goes beside trained weights."""

import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def write_card(path: Path, title: str, card: Mapping[str, Any]) -> None:
    facts = (
        f"Base: `{card['base']}`, revision `{card['revision'] or 'local'}`. The weights load on no other.",
        f"Corpus: {card['methods']:,} methods from {', '.join(card['packages'])}.",
        f"Command: `{card['command']}`",
        f"Time: {card['seconds'] / 60:.1f} minutes, {card['steps']:,} steps, on {card['hardware']}.",
        f"Validation loss: {card['first_loss']:.3f} before, {card['best_loss']:.3f} after.",
    )
    items = (
        textwrap.fill(fact, 110, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
        for fact in facts
    )
    path.write_text(f"# {title}\n\n" + "\n".join(items) + "\n", encoding="utf-8")
