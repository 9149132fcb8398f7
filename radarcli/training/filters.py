"""Chooses which of a package's methods enter the corpus."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from radarcli.syntax.identifiers import split_words
from radarcli.syntax.languages.table import CONSTRUCTOR, ENTRY_POINT
from radarcli.syntax.records import Method, ParsedFile
from radarcli.syntax.stubs import is_stub, statements

LONGEST_WORD = 16
METHODS_PER_NAME = 40
METHODS_PER_PACKAGE = 45_000
TRIVIAL_PERCENT = 15

IMPOSED_NAME = re.compile(r"__\w+__|__destruct|operator\b.*|~.*")
TRIVIAL = re.compile(
    r"(?:return |&(?:mut )?)?[-\w.>$@#]+|[-\w.>$@#]+ ?= ?[\w$]+(?:;?\s+return (?:this|self))?"
)
"""One field or constant returned, or one field set."""
LITERAL = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d[\w.]*""")


def select(files: Sequence[ParsedFile], seen: set[bytes], seed: str) -> list[Method]:
    """The methods to keep, in source order. Twins of `seen` are dropped, and this package is added to it."""
    fresh = []
    for file in files:
        for method in file.methods:
            before_errors = not file.error_line or method.end_line < file.error_line
            if before_errors and is_example(method) and (mark := fingerprint(method)) not in seen:
                seen.add(mark)
                fresh.append(method)
    shuffled = Random(seed).sample(fresh, len(fresh))
    kept = set(map(id, _cap_package(_thin_trivial(_cap_names(shuffled)), Random(seed))))
    return [method for method in fresh if id(method) in kept]


def is_example(method: Method) -> bool:
    """Whether somebody chose this name to describe this body."""
    if method.test or method.exempt in (CONSTRUCTOR, ENTRY_POINT) or IMPOSED_NAME.fullmatch(method.name):
        return False
    words = split_words(method.name)
    if not words or max(map(len, words)) > LONGEST_WORD or (method.nested and len(words) == 1):
        return False
    return not is_stub(method)


def fingerprint(method: Method) -> bytes:
    """Equal for methods that differ only in white space, numbers and strings."""
    shape = "".join(LITERAL.sub("0", method.body).split())
    return hashlib.blake2b(f"{method.name} {shape}".encode(errors="replace"), digest_size=12).digest()


def _cap_names(methods: list[Method]) -> list[Method]:
    uses: Counter[str] = Counter()
    kept = []
    for method in methods:
        uses[method.name] += 1
        if uses[method.name] <= METHODS_PER_NAME:
            kept.append(method)
    return kept


def _thin_trivial(methods: list[Method]) -> list[Method]:
    trivial: list[Method] = []
    others: list[Method] = []
    for method in methods:
        (trivial if TRIVIAL.fullmatch(statements(method)) else others).append(method)
    return others + trivial[: len(others) * TRIVIAL_PERCENT // (100 - TRIVIAL_PERCENT)]


def _cap_package(methods: list[Method], random: Random) -> list[Method]:
    """Drops whole files, because training takes its negatives from a method's neighbours."""
    sizes = Counter(method.path for method in methods)
    room = METHODS_PER_PACKAGE
    paths = set()
    for path in random.sample(sorted(sizes), len(sizes)):
        if sizes[path] <= room:
            room -= sizes[path]
            paths.add(path)
    return [method for method in methods if method.path in paths]
