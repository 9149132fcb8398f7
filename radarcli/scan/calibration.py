"""What calibration learns for one pair of models: a small classifier and thresholds for each check."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from radarcli.cache import digest_with_file
from radarcli.folders import cache_dir
from radarcli.models.toolbox import Toolbox
from radarcli.naming.phrasing import PHRASING_VERSION
from radarcli.naming.prompts import PROMPT_VERSION
from radarcli.naming.vocabulary import SHIPPED_WORDS

FORMAT = 1
FEATURES_VERSION = 1
CALIBRATION_FILE = "calibration.safetensors"
MOST_SWAY = 3.0
"""How far the language model can move a check's log-odds."""

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Classifier:
    """A network with one hidden layer. The last row of `hidden` and the last of `output` are biases."""

    hidden: Numbers
    output: Numbers
    sway: Numbers
    """A linear model of the language model's opinion, its bias last."""
    limits: Numbers
    """Log-odds: where suspects begin, where a finding begins, and where no second opinion is needed."""

    def weigh(self, features: Sequence[Sequence[float]] | Numbers) -> Numbers:
        states = np.einsum("ij,jk->ik", np.asarray(features, np.float64), self.hidden[:-1]) + self.hidden[-1]
        odds: Numbers = np.einsum("ij,j->i", np.maximum(states, 0), self.output[:-1]) + self.output[-1]
        return odds

    def is_suspect(self, odds: float) -> bool:
        return bool(self.limits[0] <= odds < self.limits[2])

    def reconsider(self, odds: float, opinion: Sequence[float]) -> float:
        return odds + float(np.clip(self.sway[:-1] @ opinion + self.sway[-1], -MOST_SWAY, MOST_SWAY))

    def excess(self, odds: float) -> float:
        """Positive for a finding."""
        return odds - float(self.limits[1])


@dataclass(frozen=True)
class Calibration:
    fingerprint: str
    classifiers: dict[str, Classifier]
    quantiles: Numbers
    """Of each clean name's greatest excess, ascending, evenly spaced."""

    def score(self, excess: float) -> float:
        """The percentage of names in well-kept code that are more doubtful."""
        return round(float(np.interp(excess, self.quantiles, np.linspace(100, 0, len(self.quantiles)))), 1)

    def to_bytes(self) -> bytes:
        tensors = {
            f"{check}.{part}": np.ascontiguousarray(numbers)
            for check, classifier in self.classifiers.items()
            for part, numbers in asdict(classifier).items()
        }
        header = json.dumps({"format": FORMAT, "fingerprint": self.fingerprint})
        stored: bytes = save({**tensors, "quantiles": self.quantiles}, {"radar": header})
        return stored

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}.partial")
        unfinished.write_bytes(self.to_bytes())
        unfinished.replace(path)


def fingerprint_of(models: Toolbox) -> str:
    """One calibration serves fp32, bf16 and fp16, so that every machine has the same thresholds."""
    versions = f"prompts {PROMPT_VERSION} and {PHRASING_VERSION}, features {FEATURES_VERSION}, float"
    return digest_with_file(
        SHIPPED_WORDS, models.encoder_fingerprint, models.namer_fingerprint, versions
    ).hex()


def cached_calibration_path(fingerprint: str) -> Path:
    return cache_dir() / "calibrations" / f"{fingerprint}.safetensors"


def find_calibration(models: Toolbox) -> Calibration | None:
    """One made on this machine, or else the one beside either model's weights."""
    fingerprint = fingerprint_of(models)
    weights = filter(None, (models.encoder_weights, models.namer_weights))
    places = [cached_calibration_path(fingerprint), *(path.with_name(CALIBRATION_FILE) for path in weights)]
    return next(filter(None, (_load(path, fingerprint) for path in places)), None)


def _load(path: Path, fingerprint: str) -> Calibration | None:
    """None for a missing, damaged or outdated file: a calibration can always be made again."""
    try:
        with safe_open(path, "np") as stored:
            if json.loads(stored.metadata()["radar"]) != {"format": FORMAT, "fingerprint": fingerprint}:
                return None
            tensors = {key: stored.get_tensor(key) for key in stored.offset_keys()}
    except (OSError, SafetensorError, ValueError):
        return None
    quantiles = tensors.pop("quantiles")
    parts: dict[str, dict[str, Numbers]] = {}
    for key, numbers in tensors.items():
        check, _, part = key.partition(".")
        parts.setdefault(check, {})[part] = numbers
    return Calibration(fingerprint, {check: Classifier(**own) for check, own in parts.items()}, quantiles)
