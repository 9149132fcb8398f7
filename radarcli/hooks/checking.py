"""The pre-commit hook's job: the names of the new and changed methods, as they are staged."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from radarcli import git
from radarcli.cache import Cache
from radarcli.config import Settings, load_settings
from radarcli.errors import RadarError
from radarcli.models.hub import find_model
from radarcli.models.toolbox import Toolbox
from radarcli.progress import SILENT, Progress
from radarcli.scan.baseline import read_baseline
from radarcli.scan.calibration import find_calibration
from radarcli.scan.fitting import Fitter
from radarcli.scan.foreign import GENERATED, MINIFIED
from radarcli.scan.inspection import Inspection
from radarcli.scan.narrowing import choose_methods, read_staged
from radarcli.scan.reading import display_path, open_projects, open_surroundings, parse_sources
from radarcli.scan.verdicts import Cascade, Options
from radarcli.syntax.languages import language_of

Unchecked = tuple[str, int, str]
"""A method's path, line and name."""
_AT_ONCE = 24
"""Methods. Running out of time loses no more than these."""


def check_staged(_progress: Progress, files: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The pre-commit framework names `files`. Those of --all-files, outside a commit, are read whole."""
    root = git.find_root(Path.cwd())
    changes = {root / each.path: each for each in git.list_changes(root, None)}
    named = [Path.cwd() / each for each in files]
    whole = "GIT_INDEX_FILE" not in os.environ and not changes.keys() >= set(named)
    groups, settings_of = defaultdict[Settings, list[Path]](list), cache(load_settings)
    for path in named or changes:
        if language_of(path.name) and (whole or path in changes):
            groups[settings_of(path.parent)].append(path)
    limit = 86400 if whole else max(each.hook_timeout for each in groups or [Settings()])
    # Even a hook that has no time must learn which methods it leaves unchecked.
    yield {"limit": max(limit, Settings().hook_timeout)}

    with Cache() as store:
        work, skipped = [], []
        for settings, paths in groups.items():
            staged = [] if whole else [read_staged(root, [changes[each] for each in paths], settings)]
            for snapshot in staged or open_projects(paths, settings):
                chosen = [each for each in snapshot.sources if each.path in snapshot.selected]
                parsed, refused = parse_sources(chosen, store)
                skipped += [
                    f"{display_path(snapshot.root, path)}: {reason}"
                    for path, reason in refused.items()
                    if not reason.startswith((GENERATED, MINIFIED))
                ]
                if wanted := choose_methods(snapshot, parsed, store):
                    work.append((settings, snapshot, [*wanted.items()]))
        unchecked = [
            (display_path(snapshot.root, method.path), method.line, method.name)
            for _, snapshot, methods in work
            for method, _ in methods
        ]
        yield {"limit": limit, "unchecked": unchecked, "skipped": skipped}
        for settings, snapshot, methods in work:
            cascade = _open_cascade(settings, root, store)
            inspection = Inspection(snapshot, parse_sources(snapshot.sources, store)[0], cascade)
            for start in range(0, len(methods), _AT_ONCE):
                findings, _ = inspection.judge(some := dict(methods[start : start + _AT_ONCE]), SILENT)
                stop = bool(findings) and settings.hook_block
                yield {"checked": len(some), "findings": [*map(asdict, findings)], "stop": stop}


def fill_cache(models: Toolbox, settings: Settings, progress: Progress) -> None:
    """With what the first commit would otherwise wait for."""
    with Cache(progress) as store:
        parse_sources(open_surroundings(Path.cwd(), settings).sources, store, progress)
        Fitter(models, store).prepare()


def _open_cascade(settings: Settings, root: Path, store: Cache) -> Cascade:
    """A hook never downloads or calibrates."""
    models, radar = Toolbox(settings, shared=True), f"{sys.executable} -m radarcli"
    if not (find_model(models.encoder_id) and find_model(models.namer_id)):
        raise RadarError(f"the models are not on this machine; run `{radar} models pull`")
    if not (calibration := find_calibration(models)):
        raise RadarError(f"the models are not calibrated; run `{radar} models calibrate`")
    options = Options(invent_names=False, accepted=read_baseline(settings.folder or root), hasty=True)
    return Cascade(settings, options, models, calibration, store)
