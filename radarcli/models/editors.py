"""The editor that the settings name."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from radarcli.config import Settings, is_url
from radarcli.errors import RadarError
from radarcli.folders import cache_dir
from radarcli.models.cards import read_card
from radarcli.models.catalog import ALIASES, ModelId, identify
from radarcli.models.hub import fetch_model, find_model
from radarcli.models.protocols import Editor
from radarcli.models.residents import find_device
from radarcli.models.shared import SharedModel
from radarcli.models.toolbox import find_weights
from radarcli.progress import SILENT, Progress
from radarcli.server.client import run_job

EDITOR_FILE = "editor.safetensors"
SMALL = ALIASES["smollm2"]
_BEST = {"gpu": "qwen-1.5b", "cpu": "qwen-0.5b"}


def open_editor(settings: Settings, progress: Progress, *, shared: bool = False) -> Editor:
    """A `shared` one is the server's."""
    if is_url(settings.editor):
        from radarcli.models.endpoint import Endpoint

        return Endpoint(settings.editor)
    model, weights = choose_local_editor(settings, progress, shared=shared)
    folder = fetch_model(model, progress)
    if shared:
        return SharedModel("editor", folder, weights, settings.device)
    from radarcli.models.loading import load_role

    editor: Editor = load_role("editor", folder, weights, settings.device)
    return editor


def open_later(settings: Settings, progress: Progress, *, shared: bool = False) -> Callable[[], Editor]:
    """On the first call, which may never come."""
    return cache(lambda: open_editor(settings, progress, shared=shared))


def open_present(settings: Settings) -> Editor:
    """For a hook, which never downloads: the best that is on this machine."""
    if settings.editor == "auto" and not settings.editor_weights:
        best = _choose_best(settings.device, shared=True)
        settings = replace(settings, editor=best if find_model(ALIASES[best]) else "smollm2")
    if not (is_url(settings.editor) or find_model(choose_local_editor(settings, SILENT)[0])):
        raise RadarError("the editor is not on this machine; run `radar models pull`")
    return open_editor(settings, SILENT, shared=True)


def pull_editor(settings: Settings, progress: Progress) -> None:
    if not is_url(settings.editor):
        fetch_model(choose_local_editor(settings, progress, download=True)[0], progress)


def describe_editor(settings: Settings) -> str:
    if is_url(settings.editor):
        return "a server"
    names = (*_BEST.values(), "smollm2") if settings.editor == "auto" else (settings.editor,)
    return "; ".join(
        f"{each}: {'on this machine' if find_model(identify(each)) else 'not downloaded'}" for each in names
    )


def choose_local_editor(
    settings: Settings, progress: Progress, *, download: bool = False, shared: bool = False
) -> tuple[ModelId, Path | None]:
    """The model and its weights. With `download`, the hub is asked for the best even if it once refused."""
    model = identify(settings.editor) if settings.editor != "auto" else None
    weights = find_weights(settings.editor_weights, EDITOR_FILE, model == SMALL, "radar train edits")
    if model is None and weights:
        model = identify(read_card(weights)["base"])
    if model := model or _fetch_best(settings.device, progress, download, shared):
        return model, weights
    return SMALL, find_weights("", EDITOR_FILE, True, "")


def _choose_best(device: str, *, shared: bool) -> str:
    kinds = run_job("find_device", device) if shared else find_device(SILENT, device)
    return _BEST["cpu" if "cpu" in [*kinds] else "gpu"]


def _fetch_best(device: str, progress: Progress, download: bool, shared: bool) -> ModelId | None:
    best = ALIASES[_choose_best(device, shared=shared)]
    if find_model(best):
        return best
    refusal = cache_dir() / "editor-refused"
    if download or not (refusal.exists() and find_model(SMALL)):
        with suppress(RadarError):
            fetch_model(best, progress)
            return best
        with suppress(OSError):
            refusal.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            refusal.touch()
    progress.notice(
        f"The hub did not give {best.name}, so the small editor is used; `radar models pull` asks again."
    )
    return None
