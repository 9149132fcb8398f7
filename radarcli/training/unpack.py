"""Copies a package's source and licence files out of its archive or out of the environment."""

import io
import platform
import re
import shutil
import sysconfig
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib import metadata
from pathlib import Path, PurePosixPath

from pathspec import PathSpec

from radarcli.errors import RadarError
from radarcli.progress import Progress
from radarcli.syntax.languages import language_of
from radarcli.training.download import Downloader, run_client
from radarcli.training.packages import Package

Member = tuple[str, Callable[[], bytes]]
"""A regular file's path from the package's top folder, and how to read it."""

LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)([-_]\w+)*(\.(txt|md|rst|apache|bsd))?", re.IGNORECASE)
UNSAFE_PATH = re.compile(r"^/|(^|/)\.\.(/|$)|[\\:]")


def as_available(package: Package, progress: Progress) -> Package | None:
    """The package at the version that this machine will read, or None if it is not installed."""
    if package.file:
        return package
    try:
        version = platform.python_version() if package.origin == "stdlib" else metadata.version(package.name)
    except metadata.PackageNotFoundError:
        progress.notice(f"{package.name} is not installed, so the corpus leaves it out")
        return None
    if version.partition("+")[0] != package.version:
        progress.notice(f"{package.name} is at {version} here; radar's own corpus has {package.version}")
    return replace(package, version=version)


def unpack(package: Package, tree: Path, downloader: Downloader) -> None:
    """Fill `tree`, unless an earlier run finished filling it from the same entry of the list."""
    stamp = tree / ".unpacked"
    entry = repr(package).encode()
    if stamp.exists() and stamp.read_bytes() == entry:
        return
    if tree.exists():
        shutil.rmtree(tree)
    tree.mkdir(parents=True)
    wanted = _selector(package)
    for path, read in _members(package, downloader):
        if wanted(path):
            (tree / path).parent.mkdir(parents=True, exist_ok=True)
            (tree / path).write_bytes(read())
    stamp.write_bytes(entry)


def unpack_word_list(package: Package, target: Path, downloader: Downloader) -> None:
    (path,) = package.include
    target.write_bytes(next(read() for name, read in _members(package, downloader) if name == path))


def _selector(package: Package) -> Callable[[str], bool]:
    include = PathSpec.from_lines("gitignore", package.include)
    exclude = PathSpec.from_lines("gitignore", package.exclude)

    def wanted(path: str) -> bool:
        if UNSAFE_PATH.search(path):
            return False
        language = language_of(path)
        if language is not None:
            chosen = language.name in package.languages and include.match_file(path)
        elif LICENCE_FILE.fullmatch(PurePosixPath(path).name):
            chosen = "/" not in path or ".dist-info/" in path or include.match_file(path)
        else:
            return False
        return chosen and not exclude.match_file(path)

    return wanted


def _members(package: Package, downloader: Downloader) -> Iterator[Member]:
    if package.origin == "stdlib":
        root = Path(sysconfig.get_path("stdlib"))
        for path in root.rglob("*"):
            if path.is_file():
                yield path.relative_to(root).as_posix(), path.read_bytes
    elif package.origin == "installed":
        files = metadata.files(package.name)
        if files is None:
            raise RadarError(
                f"{package.name} is installed without a list of its files; reinstall it with pip"
            )
        yield from ((file.as_posix(), file.read_binary) for file in files)
    elif package.origin == "pip":
        with zipfile.ZipFile(downloader.fetch(package)) as wheel:
            yield from ((i.filename, partial(wheel.read, i)) for i in wheel.infolist() if not i.is_dir())
    elif package.origin == "debian-binary":
        archive = downloader.fetch(package)
        data = run_client(["dpkg-deb", "--fsys-tarfile", str(archive)], archive.parent, "install dpkg")
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            yield from _tar_members(tar, package.flat)
    else:
        with tarfile.open(downloader.fetch(package)) as tar:
            yield from _tar_members(tar, package.flat)


def _tar_members(tar: tarfile.TarFile, flat: bool) -> Iterator[Member]:
    for member in tar:
        if member.isfile() and (stream := tar.extractfile(member)):
            yield member.name if flat else member.name.partition("/")[2], stream.read
