"""contract: the name promises one kind of result and the method gives another. It needs no model."""

import re

from radarcli.naming.perturb import Words
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.records import Method

BAD = (
    (
        "A.java",
        "class Queue {\n  List<Job> isReady() {\n    return List.copyOf(dueJobs);\n  }\n}\n",
    ),
    ("a.py", "def has_errors(rows):\n    return [row for row in rows if row.error]\n"),
    ("a.py", "def get_total(cart):\n    total = sum(item.price for item in cart)\n    print(total)\n"),
)
GOOD = (
    ("a.c", "void get_size(struct box *box, int *size) {\n  *size = box->size;\n}\n"),
    ("a.c", "int is_empty(struct box *box) {\n  return box->size == 0;\n}\n"),
    ("a.py", "class Shape:\n    def get_area(self):\n        raise NotImplementedError\n"),
)

_QUESTIONS = ("is", "has", "can", "should", "are")
_NOT_ANSWERS = {"collection": "a collection", "string": "a string", "yields": "a generator"}


def find_breach(method: Method) -> tuple[str, Words] | None:
    """What is wrong, and the first words that a better name must not have."""
    words, ways = split_words(method.name), set(method.returns) - {"raises"}
    if method.test or not method.body or len(words) < 2 or not ways:
        return None
    if words[0] in _QUESTIONS and ways <= _NOT_ANSWERS.keys():
        result = _NOT_ANSWERS[min(ways)]
        return f"The name asks a yes-or-no question, but the method returns {result}.", _QUESTIONS
    if words[0] == "get" and method.returns == ("nothing",) and not _may_deliver_otherwise(method):
        return "The name starts with 'get', but the method returns nothing.", ("get", *_QUESTIONS)
    return None


def _may_deliver_otherwise(method: Method) -> bool:
    """Through an output parameter, a callback, a response, or the framework that decorates it."""
    if method.decorators or re.search(r"callback|\b(?:cb|out)\b", method.parameters):
        return True
    if method.language not in ("python", "ruby"):
        return bool(method.parameters.strip()) and not _has_only_values(method.parameters)
    names = set(re.findall(r"(?:^|,)\s*(\w+)", method.parameters)) - {"self", "cls"}
    written = re.findall(
        r"\b(\w+)(?:\(|\[.*\] *\S?=|\.\w+ *\S?=[^=]|\.(?:add|append|extend|update|put|write|send))",
        method.body,
    )
    return not names.isdisjoint(written)


def _has_only_values(parameters: str) -> bool:
    value = r"(?:final |const )?(?:int|long|double|float|bool|boolean|[sS]tring|number)"
    return all(re.fullmatch(rf"{value} \w+|\w+:? {value}", each.strip()) for each in parameters.split(","))
