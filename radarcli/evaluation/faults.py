"""The kinds of fault that `radar eval scan` plants. Several are kinds that no training generates."""

import random
from collections import defaultdict
from functools import cache
from importlib import resources
from importlib.util import find_spec

from radarcli.naming.perturb import SPELLING_OPERATORS, Words, neighbouring_keys
from radarcli.training.planting import SWAPPED, Renamer, misspeller, obscurer, reverser

ONE_LETTER_TYPOS = ("delete", "swap", "look-alike", "neighbouring key", "doubled letter")
RULES = {
    "opposite": "misleading",
    **dict.fromkeys(ONE_LETTER_TYPOS, "typo"),
    "human misspelling": "typo",
    "vague": "vague",
    SWAPPED: "misleading",
}
"""The rule that should report each kind. The kind with the fewest fitting names is planted first."""


def choose_renamers() -> dict[str, Renamer]:
    """Human misspellings are codespell's list, so they are left out where it is not installed."""
    return {
        **{kind: misspeller(operator) for kind, operator in SPELLING_OPERATORS.items()},
        "neighbouring key": misspeller(neighbouring_keys),
        "doubled letter": misspeller(lambda word: [word[: at + 1] + word[at:] for at in range(len(word))]),
        "human misspelling": misspeller(lambda word: _read_misspellings().get(word, ())),
        "vague": obscurer(_draw_vague_name),
        "opposite": reverser(first_word=True),
    }


@cache
def _read_misspellings() -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    if find_spec("codespell_lib"):
        for line in (
            resources.files("codespell_lib").joinpath("data/dictionary.txt").read_text("utf-8").splitlines()
        ):
            wrong, _, right = line.partition("->")
            if wrong.isalpha() and wrong.isascii():
                found[right].append(wrong.lower())
    return found


@cache
def read_vague_names() -> list[Words]:
    lines = resources.files("radarcli.evaluation").joinpath("vague_names.txt").read_text("utf-8").splitlines()
    return [tuple(line.split("_")) for line in lines if not line.startswith("#")]


def _draw_vague_name(rng: random.Random) -> Words:
    return rng.choice(read_vague_names())
