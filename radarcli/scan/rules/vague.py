"""vague: the name would suit any method."""

from collections.abc import Iterator
from math import log1p

from radarcli.naming.lexicon import FILLERS, PLACEHOLDERS, VAGUE_NOUNS, VAGUE_VERBS, is_vague, without_number
from radarcli.scan.evidence import Evidence
from radarcli.scan.rules.check import CONFIRMED, Check, Doubt

BAD = (
    ("a.py", "def do_stuff(orders):\n    return sum(order.price * order.quantity for order in orders)\n"),
    ("a.js", "function process2(email) {\n  return email.trim().toLowerCase();\n}\n"),
    ("a.rs", "fn foo(path: &Path) -> io::Result<String> {\n    fs::read_to_string(path)\n}\n"),
)
GOOD = (
    (
        "a.py",
        "class Worker(Thread):\n    def run(self):\n        self.queue.get()()\n",
    ),
    ("test_a.py", "def foo(x):\n    return x + 1\n"),
)


def _find_doubts(evidence: Evidence) -> Iterator[Doubt]:
    if evidence.method.test:  # Placeholders are at home in tests.
        return
    words = [without_number(word) for word in evidence.words]
    features = (
        *evidence.features,
        evidence.reading.vague_likeness,
        evidence.reading.vague_likeness - evidence.reading.common_likeness,
        *(sum(word in kind for word in words) / len(words) for kind in (VAGUE_VERBS, VAGUE_NOUNS, FILLERS)),
        any(word in PLACEHOLDERS and not evidence.mentions(word) for word in words),
        evidence.words[-1][-1].isdigit(),
        log1p(min(len("".join(words)), 12)),
    )
    # The lists cannot hold every vague word, so one word from outside them is allowed.
    if sum(not is_vague((word,)) for word in words) <= 1:
        yield Doubt(
            (*features, is_vague(evidence.words)),
            evidence.neighbourhood.best_name,
            discount=CONFIRMED * evidence.recurs,
        )


def _explain(evidence: Evidence, _doubt: Doubt) -> str:
    return f"'{evidence.method.name}' does not say what the method does."


VAGUE = Check("vague", "vague", 0.0006, _find_doubts, _explain)
