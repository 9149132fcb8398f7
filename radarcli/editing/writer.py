"""The one module that writes to users' files. A set of patches is written whole or not at all."""

import os
import shutil
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from radarcli.editing.splices import Patch, format_patches
from radarcli.errors import RadarError
from radarcli.folders import cache_dir


def write_patches(root: Path, patches: Sequence[Patch]) -> Path:
    """Returns the file that holds the reverse patch."""
    root = root.resolve()
    files = {_admit(root, patch): patch for patch in patches}
    # git patches no file through a link.
    real = [replace(patch, path=file.relative_to(root).as_posix()) for file, patch in files.items()]
    try:
        with ExitStack() as cleanup:
            # The old content is copied too, so that going back needs no free space.
            drafts = {
                file: [_draft(file, content, cleanup) for content in (patch.after, patch.before)]
                for file, patch in files.items()
            }
            with ExitStack() as retreat:
                reverse = _save_reverse(real, retreat)
                for file, (new, old) in drafts.items():
                    _require_unchanged(file, files[file])
                    retreat.callback(_restore, file, new, old)
                    new.replace(file)
                retreat.pop_all()
    except OSError as error:
        place = Path(error.filename).parent if error.filename else root
        raise RadarError(
            f"cannot write in {place} ({error.strerror}), so no file was changed; check space and permissions"
        ) from error
    return reverse


def _admit(root: Path, patch: Patch) -> Path:
    """The file behind any links."""
    file = (root / patch.path).resolve()
    if not file.is_relative_to(root):
        raise RadarError(f"{patch.path} leads out of {root}, so no file was changed; edit it where it is")
    _require_unchanged(file, patch)
    # Replacing a file needs only the folder's permission.
    if not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK)):
        raise RadarError(f"{patch.path} is read-only, so no file was changed; make it writable")
    return file


def _require_unchanged(file: Path, patch: Patch) -> None:
    if not file.is_file() or file.read_bytes() != patch.before:
        raise RadarError(f"{patch.path} changed after radar read it, so no file was changed; run it again")


def _draft(file: Path, content: bytes, cleanup: ExitStack) -> Path:
    draft = _create(file.parent, ".radar-", content, cleanup)
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(draft, file.stat().st_uid, file.stat().st_gid)
    # Not copystat's times: build tools must see that the file is new.
    shutil.copymode(file, draft)
    return draft


def _restore(file: Path, new: Path, old: Path) -> None:
    if not new.exists():
        old.replace(file)


def _save_reverse(patches: Sequence[Patch], retreat: ExitStack) -> Path:
    content, folder = format_patches(patch.reverse() for patch in patches), cache_dir().absolute() / "undo"
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        return _create(folder, time.strftime("%Y%m%d-%H%M%S-"), content, retreat, ".patch")
    except OSError as error:
        raise RadarError(
            f"cannot save the patch for undoing in {folder} ({error.strerror}), so no file was changed; "
            "set RADAR_CACHE_DIR to a writable folder with free space"
        ) from error


def _create(folder: Path, prefix: str, content: bytes, removal: ExitStack, suffix: str = "") -> Path:
    descriptor, name = tempfile.mkstemp(suffix, prefix, folder)
    removal.callback(Path(name).unlink, missing_ok=True)
    with os.fdopen(descriptor, "wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(descriptor)
    return Path(name)
