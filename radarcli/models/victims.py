"""The model that an attack asks for code."""

from pathlib import Path
from typing import NamedTuple

from radarcli.cache import digest
from radarcli.config import Settings, is_url
from radarcli.errors import RadarError
from radarcli.models.cards import read_card
from radarcli.models.catalog import identify
from radarcli.models.hub import fetch_model
from radarcli.models.protocols import Writer
from radarcli.models.shared import SharedModel
from radarcli.models.stubs import STUB_PROMPT_VERSION
from radarcli.models.toolbox import find_weights, fingerprint_model
from radarcli.progress import Progress

VICTIM_FILE = "victim.safetensors"


class Victim(NamedTuple):
    writer: Writer
    title: str
    fingerprint: str
    """Empty for a server, whose answers are not kept: its model may change."""
    masked: bool = False
    """It had ACCENT's mask training."""


def open_victim(setting: str | None, folder: Path | None, settings: Settings, progress: Progress) -> Victim:
    """By default the namer's base model, without the weights that make it write names."""
    if setting and is_url(setting):
        from radarcli.models.endpoint import Endpoint

        return Victim(Endpoint(setting, "victim"), "a server", "")
    weights = find_weights(str(folder or ""), VICTIM_FILE, False, "radar train bodies")
    card = read_card(weights) if weights else {}
    if card.get("prompt", 0) > STUB_PROMPT_VERSION:
        raise RadarError(f"{weights} was made by a newer radar; upgrade radar")
    model = identify(setting or card.get("base") or settings.namer)
    writer = SharedModel("victim", fetch_model(model, progress), weights, settings.device)
    fingerprint = digest(fingerprint_model(model, weights, progress), settings.device).hex()
    return Victim(writer, model.name, fingerprint, card.get("masked", False))
