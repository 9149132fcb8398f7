"""typo: a sub-word is a slip for a known word."""

from collections.abc import Iterator
from math import log1p

from rapidfuzz.distance import OSA, Prefix

from radarcli.naming.vocabulary import Vocabulary, load_vocabulary
from radarcli.scan.evidence import Evidence
from radarcli.scan.rules.check import Check, Doubt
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
    ("a.py", "def normalise_colour(value):\n    return value.strip().lower().lstrip('#')\n"),
    (
        "a.py",
        "def load_kubeconfig(path):\n    with open(path) as stream:\n        return yaml.safe_load(stream)\n",
    ),
)

_ENDINGS = ("s", "es", "d", "ed", "r", "er", "or", "ing", "able", "ify", "ize", "y")


def _find_doubts(evidence: Evidence) -> Iterator[Doubt]:
    vocabulary, project = load_vocabulary(), evidence.project
    for rival, gain in evidence.rivals.items():
        if rival.operator != "repair":
            continue
        word, repair = evidence.words[rival.position], rival.replacement[-1]
        features = (
            gain,
            evidence.fit + gain - evidence.reading.common_fit,
            *_standing(word, evidence),
            *_standing(repair, evidence),
            *_slip(word, "".join(rival.replacement)),
            len(rival.replacement),
            _is_built_from_words(word, vocabulary),
            split_pieces(evidence.method.name)[2 * rival.position + 1].isupper(),
            rival.position == 0,
            min(len(evidence.words), 4),
            min(2, sum(other not in vocabulary for other in evidence.words if other != word)),
            log1p(vocabulary.names.get(" ".join(evidence.words), 0)),
            log1p(vocabulary.names.get(" ".join(rival.words), 0)),
            log1p(min(len(project.words), 5000)),
        )
        yield Doubt(features, rival.words, rival)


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


def _is_built_from_words(word: str, vocabulary: Vocabulary) -> bool:
    """Such as readline, unparse or hashable."""

    def is_common(part: str) -> bool:
        return vocabulary.usage(part)[2] >= (20 if len(part) > 2 else 200)

    return any(
        (is_common(word[:at]) or word[:at] in ("un", "re", "de", "pre", "sub", "non"))
        and (is_common(word[at:]) or word[at:] in _ENDINGS)
        for at in range(2, len(word))
    )


def _explain(evidence: Evidence, doubt: Doubt) -> str:
    assert doubt.rival is not None
    word, repair = evidence.words[doubt.rival.position], " ".join(doubt.rival.replacement)
    return f"'{word}' looks like a misspelling of '{repair}'."


TYPO = Check("typo", "typo", 0.0008, _find_doubts, _explain)
