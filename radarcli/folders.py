"""Where radar keeps its own files."""

import os
from pathlib import Path


def cache_dir() -> Path:
    if chosen := os.environ.get("RADAR_CACHE_DIR"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("radar", appauthor=False)


def create_private_file(name: str) -> Path:
    """A file in the cache folder that only its owner can read. An existing one is left as it is."""
    file = cache_dir() / name
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    return file
