"""The RADAR paper's file format: descriptions in NAME.nl.src and names in NAME.name.tgt, line by line."""

import csv
from pathlib import Path

from radarcli.errors import RadarError
from radarcli.naming.descriptions import normalise
from radarcli.naming.retrieval import Example
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.languages import LANGUAGES


def read_pairs(folder: Path, split: str) -> list[Example]:
    descriptions, names = (_read_column(folder / f"{split}.{kind}") for kind in ("nl.src", "name.tgt"))
    if len(descriptions) != len(names):
        raise RadarError(
            f"{folder} has {len(descriptions):,} {split} descriptions and {len(names):,} names; "
            "give one name a description"
        )
    return [
        Example(
            normalise(description), "_".join(split_words(name)), f"{split}.nl.src", line, folder.name or "."
        )
        for line, (description, name) in enumerate(zip(descriptions, names, strict=True), 1)
        if split_words(name)
    ]


def has_pairs(folder: Path, split: str) -> bool:
    return (folder / f"{split}.nl.src").is_file()


def guess_language(folder: Path) -> str:
    """The paper keeps each language in a folder of that name."""
    if (name := folder.resolve().name) not in LANGUAGES:
        raise RadarError(f"cannot tell the language of {folder}; name the folder after it, as in data/java")
    return name


def _read_column(path: Path) -> list[str]:
    """The authors wrote each file as one column of CSV, so a line with a comma may be quoted."""
    lines = path.read_text(encoding="utf-8-sig", errors="replace").removesuffix("\n").split("\n")
    return [",".join(next(csv.reader([line[: csv.field_size_limit()]]))) for line in lines]
