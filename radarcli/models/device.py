"""Choosing a device and a precision, and loading a model onto them."""

from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
import transformers
from safetensors import SafetensorError
from tokenizers import Tokenizer

from radarcli.errors import RadarError, first_line


def choose_device(setting: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if setting == "auto":
        return torch.device(next(kind for kind, here in present.items() if here))
    device = torch.device(setting)
    if not present[device.type] or (
        device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count()
    ):
        raise RadarError(f"device '{setting}' is not available to torch here; use --device auto or cpu")
    return device


def choose_precision(device: torch.device) -> torch.dtype:
    """The fastest float type that the hardware has. torch accepts bf16 anywhere, but emulates it slowly."""
    if device.type == "cpu":
        return torch.bfloat16 if has_native_bfloat16(device) else torch.float32
    return torch.bfloat16 if has_native_bfloat16(device) else torch.float16


def has_native_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device) >= (8, 0)
    if device.type == "cpu":
        features = torch.cpu.get_capabilities()
        return any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return False


def load_part(loader: Any, folder: Path, **options: Any) -> Any:
    """A transformers model or tokenizer, from local data files alone."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return loader.from_pretrained(folder, local_files_only=True, trust_remote_code=False, **options)
    except (OSError, ValueError, RuntimeError, SafetensorError, UnpicklingError) as error:
        cause = first_line(error).rstrip(".")
        raise RadarError(
            f"cannot load the model in {folder} ({cause}); choose another, or delete a damaged download"
        ) from error


def load_pretrained(
    loader: Any, folder: Path, dtype: torch.dtype | None, **options: Any
) -> tuple[Any, Tokenizer]:
    model = load_part(loader, folder, dtype=dtype or "auto", weights_only=True, **options)
    if (folder / "tokenizer.json").exists():
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    else:
        tokenizer = load_part(transformers.AutoTokenizer, folder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # "<|im_end|>" in a user's string is just text.
    return model.eval(), tokenizer


def out_of_memory(device: torch.device) -> RadarError:
    return RadarError(f"the model does not fit in the free memory of {device}; free some or use --device cpu")


def move_model(model: Any, device: torch.device, dtype: torch.dtype) -> Any:
    try:
        return model.to(device, dtype)
    except torch.OutOfMemoryError as error:
        raise out_of_memory(device) from error
