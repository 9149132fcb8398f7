"""Options and steps that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from radarcli.folders import cache_dir
from radarcli.progress import Progress

if TYPE_CHECKING:
    from radarcli.models.toolbox import Toolbox
    from radarcli.scan.calibration import Calibration


class Format(StrEnum):
    text = "text"
    json = "json"


class EditFormat(StrEnum):
    text = "text"
    patch = "patch"
    json = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
DeviceOption = Annotated[str | None, typer.Option(help="auto, cpu, cuda, cuda:N or mps.")]
EncoderOption = Annotated[str | None, typer.Option(help="The fit encoder: an alias, a hub id or a folder.")]
NamerOption = Annotated[
    str | None, typer.Option("--namer", "--model", help="The language model: an alias, a hub id or a folder.")
]
EditorOption = Annotated[
    str | None,
    typer.Option(
        "--editor",
        "--model",
        envvar="RADAR_EDITOR",
        help="The editor: an alias, a hub id, a folder or a URL.",
    ),
]
CorpusOption = Annotated[
    Path | None, typer.Option(help="The corpus's folder. By default it is in the cache.")
]


def choose_corpus(folder: Path | None) -> Path:
    return folder or cache_dir() / "corpus"


def ensure_calibration(models: "Toolbox", progress: Progress) -> "Calibration":
    from radarcli.scan.calibration import cached_calibration_path, find_calibration

    if calibration := find_calibration(models):
        return calibration
    from radarcli.training.calibrate import QUICK, calibrate
    from radarcli.training.clean_code import read_installed

    models.load()
    progress.notice("These models are not calibrated yet. Calibrating them takes a few minutes, once.")
    calibration = calibrate(read_installed(), QUICK, models, progress)
    try:
        calibration.save(cached_calibration_path(calibration.fingerprint))
    except OSError as error:
        progress.notice(
            f"Cannot keep the calibration ({error.strerror}); set RADAR_CACHE_DIR to a writable folder."
        )
    return calibration
