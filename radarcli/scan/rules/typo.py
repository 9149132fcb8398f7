"""typo: a sub-word is a slip for a known word."""

from collections.abc import Iterator
from itertools import product
from math import log1p

from rapidfuzz.distance import OSA, Prefix

from radarcli.naming.vocabulary import Vocabulary, load_vocabulary
from radarcli.scan.evidence import Evidence
from radarcli.scan.rules.check import CONFIRMED, Check, Doubt
from radarcli.syntax.identifiers import split_pieces

BAD = (
    ("a.py", "def parse_confg(path):\n    with open(path) as stream:\n        return toml.load(stream)\n"),
    ("a.go", "package a\n\nfunc s0rtUsers(users []User) {\n\tslices.SortFunc(users, byName)\n}\n"),
    (
        "A.java",
        "class ConfirmationMailer {\n  private String confirmationCode;\n"
        "  String getConformationCode() { return confirmationCode; }\n}\n",
    ),
)
GOOD = (
    ("a.py", "async def aclose(connection):\n    await connection.stream.close()\n"),
    ("a.py", "def generateRSAkey(bits):\n    return rsa.generate_private_key(key_size=bits)\n"),
    ("a.py", "def normalise_colour(value):\n    return value.strip().lower().lstrip('#')\n"),
    (
        "a.py",
        "def load_kubeconfig(path):\n    with open(path) as stream:\n        return yaml.safe_load(stream)\n",
    ),
)

_PREFIXES = ("un", "re", "de", "pre", "sub", "non")
_ENDINGS = ("s", "ed", "er", "ers", "or", "ing", "able", "ify", "ize", "ness")


def _find_doubts(evidence: Evidence) -> Iterator[Doubt]:
    vocabulary, project = load_vocabulary(), evidence.project
    for rival, gain in evidence.rivals.items():
        if rival.operator != "repair" or _ends_an_acronym(evidence.method.name, rival.position):
            continue
        word, repair = evidence.words[rival.position], rival.replacement[-1]
        if evidence.method.language == "python" and word == "a" + repair and repair[0] != "a":
            continue  # The asynchronous twin of a method, as with aclose.
        features = (
            gain,
            evidence.fit + gain - evidence.reading.common_fit,
            *_standing(word, evidence),
            *_standing(repair, evidence),
            *_slip(word, "".join(rival.replacement)),
            len(rival.replacement),
            _is_compound(word, vocabulary),
            _is_derived(word, vocabulary),
            split_pieces(evidence.method.name)[2 * rival.position + 1].isupper(),
            rival.position == 0,
            min(len(evidence.words), 4),
            min(2, sum(other not in vocabulary for other in evidence.words if other != word)),
            log1p(vocabulary.names.get(" ".join(evidence.words), 0)),
            log1p(vocabulary.names.get(" ".join(rival.words), 0)),
            log1p(project.words.size),
        )
        # Tests are named in sentences, so any English word is at home there.
        in_prose = evidence.method.test and vocabulary.usage(word)[3]
        yield Doubt(features, rival.words, rival, CONFIRMED * in_prose)


def _standing(word: str, evidence: Evidence) -> tuple[float, ...]:
    files, packages, names, english = load_vocabulary().usage(word)
    elsewhere = evidence.project.words.count_apart_from(word, evidence.words)
    return (
        log1p(files),
        log1p(packages),
        log1p(names),
        english,
        log1p(min(elsewhere, 200)),
        word in evidence.context,
    )


def _slip(word: str, repair: str) -> tuple[float, ...]:
    """The kind of edit. Abbreviations drop ends and vowels; typos strike anywhere."""
    at = Prefix.similarity(word, repair)
    return (
        min(len(word), 9),
        len(word) <= 3,
        OSA.distance(word, repair),
        len(word) < len(repair),
        len(word) > len(repair),
        sorted(word) == sorted(repair),
        at == 0,
        at >= max(len(word), len(repair)) - 1,
        len(word) < len(repair) and repair[at] in "aeiou",
        word[-1].isdigit(),
        not word.isalpha(),
    )


def _is_compound(word: str, vocabulary: Vocabulary) -> bool:
    """Such as readline."""

    def is_common(part: str) -> bool:
        return vocabulary.usage(part)[2] >= (20 if len(part) > 2 else 200)

    return any(is_common(word[:at]) and is_common(word[at:]) for at in range(2, len(word)))


def _is_derived(word: str, vocabulary: Vocabulary) -> bool:
    """Such as unparse, hashable or canceller: good English that no dictionary lists."""
    bare = {word, *(word.removeprefix(prefix) for prefix in _PREFIXES)}
    stems = set()
    for each, ending in product(bare, _ENDINGS):
        if (stem := each.removesuffix(ending)) != each:
            stems.add(stem)
            if ending[0] in "aeio":
                stems |= {stem + "e", stem[:-1] if stem[-1:] == stem[-2:-1] else stem}
    return any(len(stem) > 2 and stem in vocabulary.common_english for stem in (bare | stems) - {word})


def _ends_an_acronym(name: str, position: int) -> bool:
    """RSAkey splits as RS and Akey, which is no typo."""
    pieces = split_pieces(name)
    if position == 0 or pieces[2 * position] or not pieces[2 * position - 1].isupper():
        return False
    return pieces[2 * position + 1][1:] in load_vocabulary().common_english


def has_plain_typo(evidence: Evidence) -> bool:
    """A long word that is found nowhere else, one edit from a word that the project uses.

    Well-kept code has enough of these to teach a classifier that they are fine.
    """
    vocabulary, project = load_vocabulary(), evidence.project.words
    return any(
        len(word := evidence.words[doubt.rival.position]) >= 6
        and word not in vocabulary
        and project.count(word) < 10 <= project.count(doubt.rival.replacement[0])
        and word[0] == doubt.rival.replacement[0][0]
        and OSA.distance(word, doubt.rival.replacement[0]) == 1
        and not (_is_compound(word, vocabulary) or _is_derived(word, vocabulary))
        for doubt in _find_doubts(evidence)
        if doubt.rival
    )


def _explain(evidence: Evidence, doubt: Doubt) -> str:
    assert doubt.rival is not None
    word, repair = evidence.words[doubt.rival.position], " ".join(doubt.rival.replacement)
    return f"'{word}' looks like a misspelling of '{repair}'."


TYPO = Check("typo", "typo", 0.0012, _find_doubts, _explain)
