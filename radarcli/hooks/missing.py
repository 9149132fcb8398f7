"""The commit-msg hook's job: places that the staged change seems to have missed."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from radarcli import git
from radarcli.config import Settings, load_settings
from radarcli.editing.finishing import Finisher
from radarcli.editing.proposals import Proposal
from radarcli.editing.staged import open_change, propose_for_change
from radarcli.editing.stopped import keep_message
from radarcli.errors import RadarError
from radarcli.models.protocols import Editor
from radarcli.progress import Progress
from radarcli.syntax.languages import language_of

_MOST_LISTED = 3
_EDITOR_SECONDS = 60


def find_missed(_progress: Progress, file: str) -> Iterator[dict[str, Any]]:
    root = git.find_root(Path.cwd())
    changes = git.list_changes(root, None)
    if not any(each.before and language_of(each.path) for each in changes):
        return
    try:
        settings = load_settings(root)
    except RadarError:
        return  # The pre-commit hook has said what is wrong.
    yield {"limit": settings.hook_timeout + _EDITOR_SECONDS * settings.hook_edit}
    if git.find_operation(root) or not (message := git.clean_message(root, Path(file))):
        return
    change, files = open_change(root, None, settings)
    if not settings.hook_edit:
        if proposals := Finisher(change, files, message).propose():
            yield {"lines": [f"{_describe(proposals)} To review the edits: radar edit --commit HEAD"]}
    elif proposals := propose_for_change(change, files, message, cache(lambda: _open_editor(settings))):
        kept, paths = keep_message(root, message), [each.path for each in changes]
        # `commit -a` and `commit PATH` stage into an index that goes with the commit.
        passing = os.environ.get("GIT_INDEX_FILE", "").endswith(".lock")
        lines = [
            f"{_describe(proposals)} The commit was stopped.",
            *[f"  Stage the change:  {shlex.join(['git', 'add', '--', *paths])}"] * passing,
            "  Review the edits:  radar edit --staged",
            f"  Then commit:       git commit -F {shlex.quote(str(kept))}",
            "  Add --no-verify to commit without them.",
        ]
        yield {"lines": lines, "stop": True}


def _open_editor(settings: Settings) -> Editor:
    from radarcli.models.editors import open_present

    return open_present(replace(settings, editor=os.environ.get("RADAR_EDITOR") or settings.editor))


def _describe(proposals: list[Proposal]) -> str:
    places = [*dict.fromkeys(f"{each.code.source.path}:{each.line}" for each in proposals)]
    more = f" and {len(places) - _MOST_LISTED} more" * (len(places) > _MOST_LISTED)
    return f"radar: this change may have missed {', '.join(places[:_MOST_LISTED])}{more}."
