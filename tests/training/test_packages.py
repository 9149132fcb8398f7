import re
from pathlib import Path
from typing import get_args

import pytest

from radarcli.syntax.languages import LANGUAGES
from radarcli.training.corpus import SPLITS
from radarcli.training.packages import Origin, load_list

LIST = load_list()
EVERYTHING = (LIST.english, *LIST.packages)
PERMISSIVE = {"Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "MIT", "PSF-2.0", "LicenseRef-SCOWL"}


@pytest.mark.parametrize("package", EVERYTHING, ids=lambda package: package.name)
def test_an_entry_is_complete_permissive_and_documented(package):
    assert package.origin in get_args(Origin)
    assert package.split in SPLITS
    assert set(package.languages) <= set(LANGUAGES)
    assert set(re.split(" AND | OR ", package.licence)) <= PERMISSIVE
    downloaded = package.origin not in ("stdlib", "installed")
    assert bool(package.file) == bool(re.fullmatch("[0-9a-f]{64}", package.sha256)) == downloaded
    assert f"| {package.name} |" in (Path(__file__).parents[2] / "docs/corpus.md").read_text(encoding="utf-8")


def test_the_list_is_short_and_names_nothing_twice():
    assert sum(bool(package.file) for package in EVERYTHING) <= 15
    assert len({package.name for package in EVERYTHING}) == len(EVERYTHING)


@pytest.mark.parametrize("split", SPLITS)
def test_every_split_has_python_and_java(split):
    languages = {name for package in LIST.packages if package.split == split for name in package.languages}
    assert {"python", "java"} <= languages
