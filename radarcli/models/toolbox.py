"""The models that the settings name, loaded on first use so that cached work never imports torch."""

from functools import cached_property
from pathlib import Path

from radarcli.cache import digest
from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.models.catalog import ALIASES, WEIGHTS, ModelId, identify
from radarcli.models.hub import fetch_model
from radarcli.models.protocols import Embedder, Namer
from radarcli.progress import SILENT, Progress

ENCODER_FILE = "encoder.safetensors"


class Toolbox:
    def __init__(self, settings: Settings, progress: Progress = SILENT) -> None:
        self.device = settings.device
        self.encoder_id = identify(settings.encoder)
        self.namer_id = identify(settings.namer)
        self.encoder_weights = _find_weights(settings, self.encoder_id)
        self._progress = progress

    @cached_property
    def encoder_fingerprint(self) -> str:
        weights = self.encoder_weights.read_bytes() if self.encoder_weights else b""
        return digest(self._describe(self.encoder_id), weights).hex()

    @cached_property
    def namer_fingerprint(self) -> str:
        return digest(self._describe(self.namer_id)).hex()

    def pull(self) -> None:
        for model in (self.encoder_id, self.namer_id):
            fetch_model(model, self._progress)

    def load(self) -> tuple[Embedder, Namer]:
        """Both now, so that an unusable one is reported before long work."""
        return self.encoder, self.namer

    @cached_property
    def encoder(self) -> Embedder:
        # Both now: a scan must not get halfway and then find that it needs the network.
        self.pull()
        from radarcli.models.device import choose_device
        from radarcli.models.encoder import Encoder

        folder = fetch_model(self.encoder_id, self._progress)
        return Encoder(folder, self.encoder_weights, choose_device(self.device))

    @cached_property
    def namer(self) -> Namer:
        folder = fetch_model(self.namer_id, self._progress)
        from radarcli.models.causal import CausalModel
        from radarcli.models.device import choose_device

        return CausalModel(folder, choose_device(self.device))

    def _describe(self, model: ModelId) -> str:
        if model in ALIASES.values():
            return f"{model.name}@{model.revision}"
        folder = fetch_model(model, self._progress)
        if not model.local:
            return f"{model.name}@{folder.name}"
        files = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in folder.iterdir()]
        return f"{model.name}@{sorted(files)}"


def _find_weights(settings: Settings, base: ModelId) -> Path | None:
    if not settings.encoder_weights:
        return WEIGHTS / ENCODER_FILE if base == ALIASES["minilm"] else None
    path = Path(settings.encoder_weights) / ENCODER_FILE
    if not path.is_file():
        raise RadarError(f"{path} does not exist; set encoder-weights to a folder made by `radar train fit`")
    return path
