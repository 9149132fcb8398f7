"""The message of a commit that a hook stopped. It serves for as long as the same change is staged."""

from pathlib import Path

from radarcli import git
from radarcli.cache import digest


def keep_message(root: Path, message: str) -> Path:
    """Returns a file that `git commit -F` takes."""
    file, mark = _find_files(root)
    file.write_bytes(message.encode(errors="replace"))
    mark.write_bytes(_identify_change(root))
    return file


def recall_message(root: Path) -> str:
    file, mark = _find_files(root)
    kept = file.is_file() and mark.is_file() and mark.read_bytes() == _identify_change(root)
    return file.read_bytes().decode(errors="replace") if kept else ""


def _find_files(root: Path) -> tuple[Path, Path]:
    folder = git.find_own_folder(root) or root / ".git"
    return folder / "RADAR_STOPPED_MSG", folder / "RADAR_STOPPED_CHANGE"


def _identify_change(root: Path) -> bytes:
    return digest(ascii(git.list_changes(root, None)))
