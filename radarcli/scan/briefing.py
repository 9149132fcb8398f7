"""What a project tells the namer about a method: its examples, its habits, and which names are free."""

from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial

from radarcli.naming.descriptions import describe
from radarcli.naming.habits import Habits
from radarcli.naming.memory import Memory
from radarcli.naming.perturb import Words
from radarcli.naming.prompts import code_text, description_text
from radarcli.naming.questions import (
    EXAMPLES_WITH_BODY,
    Question,
    ask_about,
    find_neighbours,
    shorten_parameters,
)
from radarcli.naming.retrieval import Example, Index, make_example
from radarcli.naming.synthesis import Brief
from radarcli.scan.project import Project
from radarcli.syntax.bindings import binds
from radarcli.syntax.identifiers import casing_of, join_words, restyle, split_words
from radarcli.syntax.languages import LANGUAGES, family_of
from radarcli.syntax.records import Method, Source

# The server meets one project again and again, whole or with a few methods changed.
_make_example = lru_cache(maxsize=1 << 16)(make_example)
_count_habits = lru_cache(maxsize=2)(Habits)


@lru_cache(maxsize=2)
def _index_methods(methods: tuple[Method, ...]) -> Index:
    return Index(filter(None, (_make_example(each) for each in methods if each.doc)))


class Briefing:
    def __init__(
        self, project: Project, examples: int, libraries: Callable[[str], Index] | None = None
    ) -> None:
        """`examples` is how many a prompt holds; `libraries` gives a language's installed ones."""
        self._project, self._examples, self._libraries = project, examples, libraries
        self.index = cache(self._build_index)
        self._habits = cache(self._find_habits)
        self._casing = cache(self._find_casing)

    def on_description(
        self, description: str, language: str, parameters: str | None = None, cut: Example | None = None
    ) -> Brief:
        """For a method that is yet to be written. The project is read as if it lacked `cut`."""
        libraries = partial(self._libraries, language) if self._libraries else None
        memory = Memory(language, self.index(language), libraries)
        examples = memory.recall(description, self._examples, [cut])
        habits = self._habits(language)
        if cut and not cut.library:
            habits = habits.without(split_words(cut.name), 1)
        parameters = parameters and shorten_parameters(parameters)
        reserved = LANGUAGES[language].reserved - LANGUAGES[language].overridable

        def write(words: Words) -> str | None:
            name = habits.spell_acronyms(join_words(words, self._casing(language)))
            # Its scope is unknown, so it must differ from every function that no class or function holds.
            taken = name in reserved or any(
                not (other.owner or other.nested or other.test)
                and not (cut and other.path == cut.path and name == cut.name)
                and family_of(other.language) == family_of(language)
                for other in self._project.namesakes(name)
            )
            return None if taken else name

        question = Question(language, description, parameters, examples=examples)
        return Brief(question, description_text(description, parameters or ""), habits, write)

    def on_method(self, method: Method, source: Source) -> Brief:
        """Its present name is hidden throughout the project, but may be suggested."""
        own, casing = split_words(method.name), self._project.casing(method)
        habits = self._habits(method.language).without(own)
        # Test runners find tests by this word, and only the language may choose names such as __len__.
        prefix = own[:1] if method.test and own[:1] == ("test",) else ()
        like = method.name.strip("_") if method.name[:2] == method.name[-2:] == "__" else method.name

        def write(words: Words) -> str | None:
            words = words if words[: len(prefix)] == prefix else prefix + words
            if words == own:
                return method.name
            name = habits.spell_acronyms(restyle(words, like if own else "a", casing))
            return None if self._project.is_taken(name, method) or binds(source, name) else name

        examples: tuple[Example, ...] = ()
        if method.doc:
            memory = Memory(method.language, self.index(method.language))
            count = min(self._examples, EXAMPLES_WITH_BODY)
            examples = memory.recall(describe(method), count, _Named(own))
        neighbours = find_neighbours(method, self._project.files[method.path].methods)
        question = replace(ask_about(method), examples=examples, neighbours=neighbours)
        return Brief(question, code_text(method), habits, write)

    def _list_methods(self, language: str) -> tuple[Method, ...]:
        files = (
            file for file in self._project.files.values() if family_of(file.language) == family_of(language)
        )
        return tuple(method for file in files for method in file.methods if not method.test)

    def _build_index(self, language: str) -> Index:
        return _index_methods(self._list_methods(language))

    def _find_habits(self, language: str) -> Habits:
        return _count_habits(tuple(method.name for method in self._list_methods(language)))

    def _find_casing(self, language: str) -> str:
        chosen = (method.name for method in self._list_methods(language) if not method.exempt)
        shown = Counter(filter(None, map(casing_of, chosen)))
        usual = LANGUAGES[language].casing
        # A capital marks a React component, not a habit.
        if family_of(language) == "javascript":
            del shown["pascal"]
        return max([usual, *sorted(shown)], key=shown.__getitem__)


@dataclass(frozen=True)
class _Named(Container[Example | None]):
    words: Words

    def __contains__(self, example: object) -> bool:
        return isinstance(example, Example) and split_words(example.name) == self.words
