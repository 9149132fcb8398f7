"""Turns the pinned list and the user's repositories into a corpus."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from radarcli.cache import Cache
from radarcli.errors import RadarError
from radarcli.naming.cleaning import clean
from radarcli.progress import Progress
from radarcli.scan.reading import parse_sources
from radarcli.training.clean_code import read_tree
from radarcli.training.corpus import ENGLISH, MANIFEST, SPLITS, CorpusPackage, write_manifest, write_package
from radarcli.training.download import Downloader
from radarcli.training.filters import select
from radarcli.training.packages import PackageList
from radarcli.training.unpack import as_available, unpack, unpack_word_list


def mine_corpus(
    folder: Path, listing: PackageList | None, repositories: Sequence[Path], progress: Progress
) -> list[CorpusPackage]:
    if not listing and not repositories:
        raise RadarError("there is nothing to mine; name a repository, or use radar's own list")
    for repository in repositories:
        if not repository.is_dir():
            raise RadarError(f"{repository} is not a folder; name the top folder of a repository")
    folder = folder.resolve()
    _prepare(folder)
    packages = _fetch_listed(folder, listing, progress) if listing else []
    for root in dict.fromkeys(repository.resolve() for repository in repositories):
        packages.append(CorpusPackage(_unused_name(root.name, packages), "", "", "train", (), root, 0))

    # Held-out packages go first, so that of two twins it is the training one that is dropped.
    packages.sort(key=lambda package: SPLITS.index(package.split), reverse=True)
    (folder / MANIFEST).unlink(missing_ok=True)
    seen: set[bytes] = set()
    mined = []
    with Cache(progress) as cache, progress.task("Mining", len(packages)) as advance:
        for package in packages:
            mined.append(_mine(folder, package, seen, cache))
            if not mined[-1].methods:
                progress.notice(f"{package.root} has no methods to learn from")
            advance(1)
    write_manifest(folder, mined)
    return mined


def _prepare(folder: Path) -> None:
    """Hides other people's code from git, and from scans of a project that the corpus lies in."""
    try:
        for name in ("downloads", "sources", "methods", "words"):
            (folder / name).mkdir(parents=True, exist_ok=True)
            (folder / name / ".gitignore").write_text("*\n", encoding="utf-8")
    except OSError as error:
        raise RadarError(f"cannot write to {folder} ({error.strerror}); choose another folder") from error


def _fetch_listed(folder: Path, listing: PackageList, progress: Progress) -> list[CorpusPackage]:
    downloader = Downloader(folder / "downloads", listing.debian_release)
    unpack_word_list(listing.english, folder / ENGLISH, downloader)
    packages = []
    with progress.task("Fetching", len(listing.packages)) as advance:
        for entry in listing.packages:
            if found := as_available(entry, progress):
                root = folder / "sources" / found.name
                unpack(found, root, downloader)
                packages.append(
                    CorpusPackage(found.name, found.version, found.licence, found.split, (), root, 0)
                )
            advance(1)
    return packages


def _unused_name(wanted: str, packages: Sequence[CorpusPackage]) -> str:
    """Names become file names, and some file systems ignore case."""
    taken = {package.name.lower() for package in packages}
    name, number = wanted, 1
    while name.lower() in taken:
        number += 1
        name = f"{wanted}-{number}"
    return name


def _mine(folder: Path, package: CorpusPackage, seen: set[bytes], cache: Cache) -> CorpusPackage:
    files, _refused = parse_sources(read_tree(package.root), cache)
    methods = select(files, seen, seed=package.name)
    tokens = Counter(token for file in files for token in file.tokens)
    write_package(folder, package.name, map(clean, methods), tokens)
    by_language = dict(Counter(method.language for method in methods).most_common())
    return replace(
        package,
        languages=tuple(by_language),
        methods=len(methods),
        files=len(files),
        found=sum(len(file.methods) for file in files),
        by_language=by_language,
    )
