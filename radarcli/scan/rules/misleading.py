"""misleading: the name says the opposite of the body, or describes some other body."""

import re
from collections.abc import Iterator
from math import log1p

from radarcli.naming.lexicon import OPPOSITES
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.scan.evidence import Evidence
from radarcli.scan.rules.check import CONFIRMED, Check, Doubt
from radarcli.syntax.identifiers import replace_word
from radarcli.syntax.records import Method

BAD = (
    (
        "a.py",
        "class Team:\n    def add_user(self, user):\n        self.users.remove(user)\n"
        "        del self.roles[user.id]\n",
    ),
    (
        "a.py",
        "def calculate_tax(url):\n    response = requests.get(url, timeout=10)\n"
        "    response.raise_for_status()\n    return response.json()\n",
    ),
)
GOOD = (
    (
        "a.py",
        "class Team:\n    def add_user(self, user):\n        self.invited.remove(user)\n"
        "        self.users.append(user)\n",
    ),
)


_UNFAMILIAR = {"c": 1.5, "cpp": 1.5, "csharp": 0.5, "php": 0.5, "ruby": 1.0}
"""Discounts for the languages that the corpus all but lacks, where the encoder is wrong more often."""
_LATER_WORD = 3.0
"""Past the verb, such words are mostly parts of terms: resident set, wire format."""


def _find_opposites(evidence: Evidence) -> Iterator[Doubt]:
    if evidence.mute or evidence.method.test:  # A test of adding may well remove.
        return
    vocabulary = load_vocabulary()
    for rival, gain in evidence.rivals.items():
        if rival.operator == "opposite" and gain > 0:
            word, opposite = evidence.words[rival.position], rival.replacement[0]
            if word == "get" and _has_result(evidence.method):
                continue
            supported = any(map(evidence.mentions, OPPOSITES[opposite]))
            features = (
                *evidence.features,
                supported,
                not supported and any(map(evidence.mentions, OPPOSITES[word])),
                gain,
                evidence.fit + gain - evidence.reading.common_fit,
                rival.position == 0,
                evidence.mentions(word),
                evidence.mentions(opposite),
                log1p(vocabulary.usage(word)[2]),
                log1p(vocabulary.usage(opposite)[2]),
            )
            confirmed = evidence.recurs or _has_twin(evidence, rival.position)
            discount = _discount(evidence, confirmed) + _LATER_WORD * (rival.position > 0)
            yield Doubt(features, rival.words, rival, discount)


def _discount(evidence: Evidence, confirmed: bool) -> float:
    return CONFIRMED * confirmed + _UNFAMILIAR.get(evidence.method.language, 0.0)


def _has_result(method: Method) -> bool:
    """It plainly returns a value, or has a parameter to put one in."""
    by_pointer = method.language in ("c", "cpp", "csharp") and re.search(r"\*|\bout\b", method.parameters)
    return bool(by_pointer or {"boolean", "number", "string", "collection"} & set(method.returns))


def _has_twin(evidence: Evidence, position: int) -> bool:
    """The opposite name is in use beside it: the author has told the two apart."""
    method = evidence.method
    twins = (replace_word(method.name, position, word) for word in OPPOSITES[evidence.words[position]])
    return any(other.path == method.path for twin in twins for other in evidence.project.namesakes(twin))


def _explain_opposite(evidence: Evidence, doubt: Doubt) -> str:
    assert doubt.rival is not None
    word, opposite = evidence.words[doubt.rival.position], doubt.rival.replacement[0]
    return f"The name says '{word}', but the body reads like '{opposite}'."


def _find_misfits(evidence: Evidence) -> Iterator[Doubt]:
    near = evidence.neighbourhood
    if not (evidence.mute or evidence.method.test):
        gains = (max(-0.4, near.elsewhere_gain), max(-0.8, near.swap_gain), max(-0.4, near.lesser_swap_gain))
        namesakes = evidence.project.count_homes(evidence.method.name)
        yield Doubt(
            (*evidence.features, *gains, log1p(namesakes)),
            near.best_name,
            discount=_discount(evidence, evidence.recurs),
        )


def _explain_misfit(evidence: Evidence, _doubt: Doubt) -> str:
    name, near = evidence.method.name, evidence.neighbourhood
    if near.lesser_swap_gain > 0.1:
        return f"'{name}' and '{near.swap_name}' each fit the other's body better than their own."
    return f"'{name}' does not describe what the body does."


OPPOSITE = Check("opposite", "misleading", 0.0020, _find_opposites, _explain_opposite)
MISFIT = Check("misfit", "misleading", 0.0016, _find_misfits, _explain_misfit)
