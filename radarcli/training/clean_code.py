"""Whole projects as lists of sources, for mining, calibration and evaluation."""

from dataclasses import replace
from importlib import metadata
from pathlib import Path

from radarcli.config import Settings
from radarcli.scan.reading import open_projects
from radarcli.syntax.records import Source
from radarcli.training.corpus import read_manifest
from radarcli.training.packages import load_list


def read_tree(root: Path, settings: Settings | None = None) -> list[Source]:
    """With paths from `root`, even where it is one folder of a larger project."""
    snapshots = open_projects([root], settings or Settings())
    top = root.resolve() if root.is_dir() else root.resolve().parent
    return [
        replace(source, path=(snapshot.root / source.path).relative_to(top).as_posix())
        for snapshot in snapshots
        for source in snapshot.sources
        if source.path in snapshot.selected
    ]


def calibration_roots(corpus: Path) -> list[Path]:
    return [package.root for package in read_manifest(corpus) if package.split == "calibration"]


def read_installed() -> list[list[Source]]:
    """The calibration packages that are installed with radar, so that no download is needed."""
    listed = (
        each for each in load_list().packages if (each.origin, each.split) == ("installed", "calibration")
    )
    return [
        [
            Source(file.as_posix(), "python", Path(file.locate()).read_bytes())
            for file in distribution.files or ()
            if file.suffix == ".py"
        ]
        for package in listed
        for distribution in metadata.distributions(name=package.name)
    ]
