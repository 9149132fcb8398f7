"""Settings from `radar.toml` or from `[tool.radar]` of `pyproject.toml`."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from radarcli.errors import RadarError

FORMAT_VERSION = 1
DEVICE_PATTERN = re.compile(r"auto|cpu|mps|cuda(:[0-9]+)?")
RULES = {
    "typo": "A word of the name is misspelled.",
    "vague": "The name would suit any method.",
    "misleading": "The name says something that the body does not do.",
    "contract": "The name promises another kind of result.",
    "drift": "A change to the body made the name stop fitting it.",
}
STRICTNESS = {"lenient": 1.5, "normal": 0.0, "strict": -1.0}
"""What each adds to the log-odds at which a finding begins."""


@dataclass(frozen=True, slots=True)
class Settings:
    exclude: tuple[str, ...] = ()
    """Gitignore patterns, relative to `folder`."""
    allow_words: tuple[str, ...] = ()
    allow_names: tuple[str, ...] = ()
    rules: tuple[str, ...] = tuple(RULES)
    strictness: str = "normal"
    encoder: str = "minilm"
    encoder_weights: str = ""
    """A folder made by `radar train fit`; empty for the weights that ship."""
    namer: str = "smollm2"
    namer_weights: str = ""
    """A folder made by `radar train names`; empty for the weights that ship."""
    editor: str = "auto"
    editor_weights: str = ""
    """A folder made by `radar train edits`; empty for the weights that ship."""
    device: str = "auto"
    hook_block: bool = False
    """Findings stop a commit."""
    hook_edit: bool = False
    """The commit-msg hook asks the editor, and stops a commit for which there is a proposal."""
    hook_timeout: float = 15.0
    """In seconds."""
    folder: Path | None = None
    """Where the settings file is. Not a key."""


_DEFAULTS = {field.name: field.default for field in fields(Settings) if field.name != "folder"}


def load_settings(start: Path) -> Settings:
    """The nearest settings at or above `start`, looking no higher than its repository's root."""
    start = start.resolve() if start.exists() else start.absolute()
    for folder in (start, *start.parents):
        for file in (folder / "radar.toml", folder / "pyproject.toml"):
            if file.is_file() and (table := _read_table(file)) is not None:
                return _build_settings(table, file)
        if (folder / ".git").exists():
            break
    return Settings()


def choose_settings(paths: Sequence[Path] = (), **options: str | None) -> Settings:
    """The settings that govern the first path, overridden by the options that were given."""
    given = {name: value for name, value in options.items() if value is not None}
    if not DEVICE_PATTERN.fullmatch(given.get("device", "auto")):
        raise RadarError(f"unknown device '{given['device']}'; use auto, cpu, cuda, cuda:N or mps")
    settings = load_settings(paths[0]) if paths else Settings()
    if settings.folder is None:
        settings = load_settings(Path.cwd())
    # Weights that the settings name belong to the model that they name.
    for role in given.keys() & {"encoder", "namer", "editor"}:
        if given[role] != getattr(settings, role):
            given.setdefault(f"{role}_weights", "")
    return replace(settings, **given)  # type: ignore[arg-type]


def is_url(setting: str) -> bool:
    return "://" in setting


def _read_table(file: Path) -> dict[str, Any] | None:
    try:
        document = tomllib.loads(file.read_text(encoding="utf-8-sig", errors="replace"))
    except OSError as error:
        raise RadarError(f"{file}: {error.strerror}; make the file readable") from error
    except tomllib.TOMLDecodeError as error:
        raise RadarError(f"{file}: not valid TOML: {error}; correct the file") from error
    if file.name == "radar.toml":
        return document
    tools = document.get("tool")
    table = tools.get("radar") if isinstance(tools, dict) else None
    if table is not None and not isinstance(table, dict):
        raise RadarError(f"{file}: tool.radar is not a table; put the settings under [tool.radar]")
    return table


def _build_settings(table: dict[str, Any], file: Path) -> Settings:
    # The version comes first: a newer format explains any key that this one lacks.
    _check_version(table.pop("version", FORMAT_VERSION), file)
    values: dict[str, Any] = {}
    for key, value in table.items():
        name = key.replace("-", "_")
        if name not in _DEFAULTS:
            raise RadarError(f"{file}: unknown setting {key!r}; {_advise_on_key(key)}")
        if name in values:
            raise RadarError(f"{file}: {key!r} is set twice, with - and with _; remove one")
        if isinstance(_DEFAULTS[name], tuple):
            values[name] = _convert_list(key, value, file)
        elif isinstance(_DEFAULTS[name], bool | float):
            values[name] = _convert_plain(key, value, _DEFAULTS[name], file)
        else:
            values[name] = _convert_string(name, key, value, file)
    return Settings(**values, folder=file.parent)


def _check_version(version: object, file: Path) -> None:
    if type(version) is not int or version < 1:
        raise RadarError(f"{file}: {version!r} is not a format version; write version = {FORMAT_VERSION}")
    if version > FORMAT_VERSION:
        raise RadarError(
            f"{file}: the settings are in format version {version} and this radar reads "
            f"version {FORMAT_VERSION}; upgrade radar"
        )


def _advise_on_key(key: str) -> str:
    import difflib

    if key in ("tool", "radar"):
        return "write the keys with no table header of their own"
    keys = [name.replace("_", "-") for name in (*_DEFAULTS, "version")]
    if close := difflib.get_close_matches(key.lower(), keys, n=1):
        return f"did you mean {close[0]!r}?"
    return f"use one of {', '.join(keys)}"


def _convert_list(key: str, value: object, file: Path) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise RadarError(f'{file}: {key!r} must be a list of strings; write {key} = ["...", "..."]')
    if key == "rules" and (unknown := [item for item in value if item not in RULES]):
        raise RadarError(f"{file}: unknown rule {unknown[0]!r}; use {', '.join(RULES)}")
    return tuple(value)


def _convert_plain(key: str, value: Any, default: object, file: Path) -> object:
    if isinstance(default, bool):
        valid, wanted = isinstance(value, bool), "true or false"
    else:
        valid, wanted = type(value) in (int, float) and 0 < value <= 3600, "up to 3600 seconds, as a number"
    if not valid:
        raise RadarError(f"{file}: {key!r} cannot be {value!r}; write {wanted}")
    return value


def _convert_string(name: str, key: str, value: object, file: Path) -> str:
    if not isinstance(value, str) or "\0" in value or (not value and _DEFAULTS[name]):
        example = _DEFAULTS[name] or "./folder"
        raise RadarError(f'{file}: {key!r} cannot be {value!r}; write a string, as in {key} = "{example}"')
    if name == "device" and not DEVICE_PATTERN.fullmatch(value):
        raise RadarError(f"{file}: unknown device {value!r}; use auto, cpu, cuda, cuda:N or mps")
    if name == "strictness" and value not in STRICTNESS:
        raise RadarError(f"{file}: unknown strictness {value!r}; use {', '.join(STRICTNESS)}")
    if is_url(value):
        # The file comes with a clone, and must not decide where code is sent.
        raise RadarError(f"{file}: {key!r} cannot be a URL here; set RADAR_EDITOR or give --editor")
    if value.startswith(("./", "../")) or (name.endswith("_weights") and value):
        return str((file.parent / value).resolve())
    return value
