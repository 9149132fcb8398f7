"""How a question is put to a namer, and how it answers. Training and inference both go through here."""

from collections.abc import Iterator
from typing import Protocol

from radarcli.errors import RadarError
from radarcli.models.protocols import BLANK
from radarcli.models.toolbox import Toolbox
from radarcli.naming.perturb import Words
from radarcli.naming.questions import HIDDEN, Question
from radarcli.syntax.identifiers import join_words, split_words
from radarcli.syntax.languages import LANGUAGES

PHRASING_VERSION = 1
"""Raise it when any text below changes: weights and calibrations depend on it."""
EXAMPLES = 4
_EXAMPLE_WORDS = 24
_QUESTION_WORDS = 56
_WITH_BODY_WORDS = 28


class Phrasing(Protocol):
    spaced: bool
    """Whether an answer is lower-case words, each after a space, rather than one identifier."""

    def prompt(self, question: Question) -> str: ...

    def answer(self, words: Words, language: str) -> str:
        """With its closing mark, without which a shorter name would always be likelier."""
        ...


class Lines:
    """For trained causal models: a line an example, the nearest last, and + on those of this project.

    Spaced words are the same tokens in a name as in its description, and half as many as in snake case.
    """

    spaced = True

    def prompt(self, question: Question) -> str:
        return "".join(self.turns(question))

    def answer(self, words: Words, language: str) -> str:
        return f" {' '.join(words)}\n"

    def turns(self, question: Question) -> Iterator[str]:
        """The prompt's parts. Every second one is an example's name, which training also learns from."""
        opening = f"{question.language}\n"
        for example in reversed(question.examples):
            mark = "-" if example.library else "+"
            yield f"{opening}{mark}{_spaced(example.description, _EXAMPLE_WORDS)} ="
            yield self.answer(split_words(example.name), question.language)
            opening = ""
        if question.neighbours:
            opening += f"beside {', '.join(map(' '.join, question.neighbours))}\n"
        yield f"{opening}+{_state(question)} ="


class Tags:
    """For trained encoder-decoders: the paper's prompt, with the tag round each example."""

    spaced = True

    def prompt(self, question: Question) -> str:
        examples = (
            f"<e> FD:{_spaced(each.description, _EXAMPLE_WORDS)},"
            f" name: {' '.join(split_words(each.name))} </e>"
            for each in reversed(question.examples)
        )
        return " ".join(examples) + _state(question)

    def answer(self, words: Words, language: str) -> str:
        return f" {' '.join(words)}"


class Comments:
    """For untrained causal models, which know source code and no prompt of ours."""

    spaced = False

    def prompt(self, question: Question) -> str:
        shown = [
            f"//{_spaced(each.description, _EXAMPLE_WORDS)}\n{_ASKING}"
            + self.answer(split_words(each.name), question.language)
            + "\n\n"
            for each in reversed(question.examples)
        ]
        if question.owner:
            shown.append(f"class {question.owner}\n")
        if question.description:
            shown.append(f"//{_spaced(question.description, _QUESTION_WORDS)}\n")
        if question.parameters is not None:
            shown.append(f"function {HIDDEN}{_signature(question)}: {question.body}\n")
        return "".join(shown) + _ASKING

    def answer(self, words: Words, language: str) -> str:
        return f"{_spell(words, language)}`"


class Blank:
    """For an untrained UniXcoder, which fills in a blank in code."""

    spaced = False

    def prompt(self, question: Question) -> str:
        comment = LANGUAGES[question.language].comment
        keyword = "def" if comment == "#" else question.returned or "function"
        doc = f"{comment} {question.description}\n" if question.description else ""
        return (
            f"{doc}{keyword} {BLANK}({question.parameters or ''}){':' * (keyword == 'def')} {question.body}"
        )

    def answer(self, words: Words, language: str) -> str:
        return _spell(words, language)


_ASKING = f"// A descriptive name for the function {HIDDEN} is `"


def choose_phrasing(*, trained: bool, two_way: bool) -> Phrasing:
    if trained:
        return Tags() if two_way else Lines()
    return Blank() if two_way else Comments()


def find_phrasing(models: Toolbox) -> Phrasing:
    if models.namer_card.get("prompt", PHRASING_VERSION) > PHRASING_VERSION:
        raise RadarError(f"{models.namer_weights} was made by a newer radar; upgrade radar")
    return choose_phrasing(trained=bool(models.namer_card), two_way=models.namer_is_two_way)


def count_examples(models: Toolbox) -> int:
    """As many as the namer was trained with."""
    count: int = models.namer_card.get("examples", EXAMPLES)
    return count


def _state(question: Question) -> str:
    if not question.body:
        known = question.parameters is not None
        return _spaced(question.description, _QUESTION_WORDS) + (f" {_signature(question)}" if known else "")
    owner = f"{question.owner}." if question.owner else ""
    description = _spaced(question.description, _WITH_BODY_WORDS)
    return f"{description}\n{owner}{HIDDEN}{_signature(question)}: {question.body}\n{HIDDEN}"


def _signature(question: Question) -> str:
    return f"({question.parameters})" + (f" -> {question.returned}" if question.returned else "")


def _spaced(description: str, limit: int) -> str:
    return "".join(f" {word[:40]}" for word in description.split()[:limit])


def _spell(words: Words, language: str) -> str:
    return join_words(words, "snake" if LANGUAGES[language].casing == "snake" else "camel")
