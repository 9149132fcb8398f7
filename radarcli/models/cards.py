"""The facts stored in a weights file's header, which are read without torch."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from radarcli.errors import RadarError

FORMAT = 2
"""Format 1 is the same without whole parameters."""


def wrap_card(card: Mapping[str, Any]) -> dict[str, str]:
    return {"radar": json.dumps({"format": FORMAT, **card})}


def read_card(path: Path) -> dict[str, Any]:
    try:
        with safe_open(path, "np") as stored:
            card: dict[str, Any] = json.loads(stored.metadata()["radar"])
    except (SafetensorError, KeyError, TypeError) as error:
        raise RadarError(f"{path} is not a weights file of radar's; train it again") from error
    if card["format"] > FORMAT:
        raise RadarError(f"{path} was made by a newer radar; upgrade radar")
    return card
