"""The namer's training examples: questions with leave-one-out retrieval, and their right answers."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from radarcli.naming.perturb import Words
from radarcli.naming.questions import (
    EXAMPLES_WITH_BODY,
    Question,
    ask_about,
    find_neighbours,
    shorten_parameters,
)
from radarcli.naming.retrieval import Example, Index, choose_mix, make_example, order_lexically
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.records import Method

_FROM_BODY = 0.4
_FROM_LIBRARIES = 0.4
"""The share of descriptions whose examples come from other packages, as they do in a young project."""
_MIXED = 0.4
"""The share of those in which the method's own file, which stands for that project, gives some too."""
_WITH_PARAMETERS = 0.3
_WITH_CONTEXT = 0.4
"""The share of bodies shown with neighbours and examples. The scan's second opinion has neither."""
_UNDOCUMENTED = 0.4
_UNDESCRIBED = 0.08
"""The share of prompts whose first example is a name alone, which teaches a name's prior."""
_LONGEST_NAME = 7


@dataclass(frozen=True, slots=True)
class Lesson:
    question: Question
    name: Words


def draw_lessons(
    methods: Sequence[tuple[str, Method]], count: int, examples: int, rng: random.Random
) -> list[Lesson]:
    """Up to `count` lessons on methods, which come with their packages. Each is used once a task."""
    teacher = _Teacher(
        [row for row in methods if len(split_words(row[1].name)) <= _LONGEST_NAME], examples, rng
    )
    lessons = [*teacher.teach_bodies(round(count * _FROM_BODY))]
    return [*lessons, *teacher.teach_descriptions(count - len(lessons))]


def pair_lessons(pairs: Sequence[Example], memory: Index, language: str, examples: int) -> list[Lesson]:
    """Lessons on bare pairs of description and name, as in the paper."""
    mix = choose_mix(language)
    return [
        Lesson(
            Question(
                language,
                pair.description,
                examples=(*memory.retrieve(pair.description, mix, examples, {pair}),),
            ),
            split_words(pair.name),
        )
        for pair in pairs
    ]


class _Teacher:
    def __init__(self, methods: Sequence[tuple[str, Method]], examples: int, rng: random.Random) -> None:
        self._methods, self._examples, self._rng = methods, examples, rng
        self._own = [make_example(method, package) for package, method in methods]
        self._files: dict[tuple[str, str], list[Method]] = defaultdict(list)
        for package, method in methods:
            self._files[package, method.path].append(method)
        self._index = cache(self._build_index)

    def teach_bodies(self, count: int) -> Iterator[Lesson]:
        for row in self._draw(range(len(self._methods)), count):
            package, method = self._methods[row]
            documented = self._rng.random() >= _UNDOCUMENTED
            question = ask_about(method if documented else replace(method, doc=""))
            if self._rng.random() < _WITH_CONTEXT:
                examples = self._retrieve(row, min(self._examples, EXAMPLES_WITH_BODY) * documented, True)
                neighbours = find_neighbours(method, self._files[package, method.path])
                question = replace(question, examples=examples, neighbours=neighbours)
            yield Lesson(question, split_words(method.name))

    def teach_descriptions(self, count: int) -> Iterator[Lesson]:
        described = {row: example for row, example in enumerate(self._own) if example}
        for row in self._draw([*described], count):
            method = self._methods[row][1]
            at_home = self._rng.random() >= _FROM_LIBRARIES
            examples = self._retrieve(row, self._examples, at_home)
            if not at_home and self._rng.random() < _MIXED:
                examples = self._mix_in_file(row, described[row], examples)
            if len(examples) > 1 and self._rng.random() < _UNDESCRIBED:
                examples = (*examples[:-1], replace(examples[-1], description="", library=""))
            parameters = (
                shorten_parameters(method.parameters) if self._rng.random() < _WITH_PARAMETERS else None
            )
            question = Question(method.language, described[row].description, parameters, examples=examples)
            yield Lesson(question, split_words(method.name))

    def _draw(self, rows: Sequence[int], count: int) -> list[int]:
        """Favour small packages, and names that are rare and that their authors chose."""
        packages = Counter(self._methods[row][0] for row in rows)
        names = Counter(self._methods[row][1].name for row in rows)

        def wait(row: int) -> float:
            package, method = self._methods[row]
            weight = (0.3 if method.exempt else 1) / (packages[package] * names[method.name]) ** 0.5
            return self._rng.expovariate(weight)

        return sorted(rows, key=wait)[:count]

    def _retrieve(self, row: int, count: int, at_home: bool) -> tuple[Example, ...]:
        if not (own := self._own[row]) or not count:
            return ()
        language = self._methods[row][1].language
        at_home = at_home or not self._index(own.library, language, False)
        index = self._index(own.library, language, at_home)
        found = index.retrieve(own.description, choose_mix(language), count, {own})
        return tuple(replace(example, library="") if at_home else example for example in found)

    def _mix_in_file(self, row: int, own: Example, foreign: tuple[Example, ...]) -> tuple[Example, ...]:
        package, method = self._methods[row]
        beside = (make_example(each) for each in self._files[package, method.path] if each is not method)
        mix = choose_mix(method.language)
        near = Index(filter(None, beside)).retrieve(own.description, mix, self._examples // 2)
        return tuple(order_lexically(own.description, [*near, *foreign][: self._examples], mix))

    def _build_index(self, package: str, language: str, at_home: bool) -> Index:
        return Index(
            example
            for example, (_, method) in zip(self._own, self._methods, strict=True)
            if example and method.language == language and (example.library == package) == at_home
        )
