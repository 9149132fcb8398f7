"""The models that the settings name, loaded on first use so that cached work never imports torch."""

from functools import cached_property
from pathlib import Path
from typing import Any, cast

from radarcli.cache import digest, digest_with_file
from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.models.cards import read_card
from radarcli.models.catalog import ALIASES, WEIGHTS, ModelId, identify
from radarcli.models.hub import fetch_model, is_two_way
from radarcli.models.protocols import Embedder, Namer
from radarcli.models.shared import SharedModel
from radarcli.progress import SILENT, Progress

ENCODER_FILE = "encoder.safetensors"
NAMER_FILE = "namer.safetensors"


class Toolbox:
    def __init__(self, settings: Settings, progress: Progress = SILENT, *, shared: bool = False) -> None:
        """`shared` models are the server's."""
        self.device = settings.device
        self.encoder_id = identify(settings.encoder)
        self.namer_id = identify(settings.namer)
        self.encoder_weights = find_weights(
            settings.encoder_weights, ENCODER_FILE, self.encoder_id == ALIASES["minilm"], "radar train fit"
        )
        self.namer_weights = find_weights(
            settings.namer_weights, NAMER_FILE, self.namer_id == ALIASES["smollm2"], "radar train names"
        )
        self._progress, self._shared = progress, shared

    @cached_property
    def encoder_fingerprint(self) -> str:
        return fingerprint_model(self.encoder_id, self.encoder_weights, self._progress)

    @cached_property
    def namer_fingerprint(self) -> str:
        return fingerprint_model(self.namer_id, self.namer_weights, self._progress)

    @cached_property
    def namer_card(self) -> dict[str, Any]:
        """Empty for a namer that radar has not trained."""
        return read_card(self.namer_weights) if self.namer_weights else {}

    @cached_property
    def namer_is_two_way(self) -> bool:
        return is_two_way(fetch_model(self.namer_id, self._progress))

    def pull(self) -> None:
        for model in (self.encoder_id, self.namer_id):
            fetch_model(model, self._progress)

    def load(self) -> tuple[Embedder, Namer]:
        """Both now, so that an unusable one is reported before long work."""
        for model in (self.encoder, self.namer):
            if isinstance(model, SharedModel):
                model.load()
        return self.encoder, self.namer

    @cached_property
    def encoder(self) -> Embedder:
        # Both now: a scan must not get halfway and then find that it needs the network.
        self.pull()
        return cast(Embedder, self._open("encoder", self.encoder_id, self.encoder_weights))

    @cached_property
    def namer(self) -> Namer:
        return cast(Namer, self._open("namer", self.namer_id, self.namer_weights))

    def _open(self, role: str, model: ModelId, weights: Path | None) -> object:
        folder = fetch_model(model, self._progress)
        if self._shared:
            return SharedModel(role, folder, weights, self.device)
        from radarcli.models.loading import load_role

        return load_role(role, folder, weights, self.device)


def fingerprint_model(model: ModelId, weights: Path | None, progress: Progress) -> str:
    described = _describe(model, progress)
    return (digest_with_file(weights, described) if weights else digest(described, b"")).hex()


def _describe(model: ModelId, progress: Progress) -> str:
    if model in ALIASES.values() and model.revision != "main":
        return f"{model.name}@{model.revision}"
    folder = fetch_model(model, progress)
    if not model.local:
        return f"{model.name}@{folder.name}"
    files = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in folder.iterdir()]
    return f"{model.name}@{sorted(files)}"


def find_weights(folder: str, file: str, shipped: bool, command: str) -> Path | None:
    if not folder:
        return WEIGHTS / file if shipped else None
    if not (path := Path(folder) / file).is_file():
        raise RadarError(f"{path} does not exist; set {path.stem}-weights to a folder made by `{command}`")
    return path
