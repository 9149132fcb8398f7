"""Finding a model's files on disk, and downloading them when they are not there."""

import errno
import fnmatch
import hashlib
import json
import logging
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from radarcli.errors import RadarError
from radarcli.models.catalog import ModelId
from radarcli.progress import Progress

# Data only, and no Python files. Of each pair of choices the first that the hub offers is taken:
# older models such as UniXcoder have only the second, whose weights torch reads without running code.
_WEIGHTS = (("model*.safetensors", "model.safetensors.index.json"), ("pytorch_model.bin",))
_TOKENIZERS = (("tokenizer.json",), ("vocab.json", "merges.txt"), ("sentencepiece.bpe.model",))
_SETTINGS = ("config.json", "special_tokens_map.json", "tokenizer_config.json", "chat_template.jinja")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def find_model(model: ModelId) -> Path | None:
    """The model's folder if all of it is on disk. Never uses the network."""
    if model.local:
        return Path(model.name)
    from huggingface_hub import constants

    # The cache's documented layout; the hub's own look-up would add its HTTP client to every start-up.
    home = Path(constants.HF_HUB_CACHE) / f"models--{model.name.replace('/', '--')}"
    reference = home / "refs" / model.revision
    folder = home / "snapshots" / (reference.read_text() if reference.is_file() else model.revision)
    return folder if _is_whole(folder) else None


def fetch_model(model: ModelId, progress: Progress) -> Path:
    folder = find_model(model) or _download(model, progress)
    if not _is_whole(folder):
        raise RadarError(f"model {model.name} lacks config.json, a tokenizer or weights; choose another")
    return folder


def is_two_way(folder: Path) -> bool:
    """Whether the model is UniXcoder or of its architecture."""
    return _read_config(folder).get("model_type") == "roberta"


def is_llama_like(folder: Path) -> bool:
    return _read_config(folder).get("model_type") in ("llama", "qwen2")


def is_encoder_decoder(folder: Path) -> bool:
    config = _read_config(folder)
    return bool(config.get("is_encoder_decoder", config.get("model_type") in ("plbart", "bart", "t5")))


def _read_config(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except ValueError as error:
        raise RadarError(f"{folder / 'config.json'} is not valid JSON; delete a damaged download") from error


def _is_whole(folder: Path) -> bool:
    index = folder / "model.safetensors.index.json"
    shards = (
        json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
    )
    return all(
        any(all((folder / name).exists() for name in choice) for choice in choices)
        for choices in ([["config.json"]], [shards, _WEIGHTS[1]], _TOKENIZERS)
    )


def _choose_files(offered: Sequence[str], *choices: Sequence[str]) -> list[str]:
    matches = (
        [name for pattern in choice for name in fnmatch.filter(offered, pattern)] for choice in choices
    )
    return next((names for names in matches if names), [])


def _download(model: ModelId, progress: Progress) -> Path:
    from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_download, hf_hub_url

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        listing = HfApi().model_info(model.name, revision=model.revision, timeout=30)
        offered = [file.rfilename for file in listing.siblings or ()]
        if not (weights := _choose_files(offered, *_WEIGHTS)):
            raise RadarError(f"model {model.name} has no weights for torch; choose another")
        wanted = [*_choose_files(offered, _SETTINGS), *weights, *_choose_files(offered, *_TOKENIZERS)]
        # Mirrors of the hub leave sizes out of the listing.
        facts = {
            name: get_hf_file_metadata(hf_hub_url(model.name, name, revision=model.revision))
            for name in wanted
        }
        total = sum(each.size or 0 for each in facts.values())
        progress.notice(f"Downloading {model.name} ({total / 1e6:,.0f} MB); this happens once.")
        with progress.task("Downloading", total) as advance, warnings.catch_warnings(action="ignore"):
            bar = _bar_class(advance)
            for name, each in facts.items():
                file = Path(hf_hub_download(model.name, name, revision=model.revision, tqdm_class=bar))
                _verify(file, each.etag or "", model)
    except RadarError:
        raise
    except Exception as error:  # The hub's HTTP client has exception classes of its own, by version.
        raise RadarError(_explain(model, error)) from error
    return file.parent


def _verify(file: Path, tag: str, model: ModelId) -> None:
    """The hub's client checks only the size. A large file's tag is its SHA-256."""
    with file.open("rb") as stream:
        intact = len(tag) != 64 or hashlib.file_digest(stream, "sha256").hexdigest() == tag
    if not intact:
        file.resolve().unlink()
        file.unlink(missing_ok=True)
        raise RadarError(f"{file.name} of model {model.name} arrived damaged; run `radar models pull` again")


def _explain(model: ModelId, error: Exception) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404):
        return (
            f"the hub does not give model {model.name} (HTTP {status}); check its name and your access to it"
        )
    if isinstance(error, OSError) and (error.filename or error.errno in _NO_ROOM):
        return f"cannot save model {model.name}: {error.strerror}; set HF_HOME to a folder with room"
    cause = "HF_HUB_OFFLINE is set" if "Offline" in type(error).__name__ else type(error).__name__
    return (
        f"model {model.name} is not on this machine and cannot be downloaded ({cause}); "
        "run `radar models pull` with a network connection"
    )


def _bar_class(advance: Callable[[float], None]) -> Any:
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *_: object, **options: Any) -> None:
            super().__init__(disable=True)  # type: ignore[no-untyped-call]
            advance(options.get("initial", 0))

        def update(self, n: float | None = 1) -> None:
            advance(n or 0)

    return Bar
