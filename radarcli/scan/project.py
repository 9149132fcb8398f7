"""What a whole project says about its methods: who overrides whom, and which names are in use."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import ClassVar

from radarcli.cache import digest
from radarcli.naming.project_words import ProjectWords
from radarcli.naming.repair import Repairer
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.syntax.identifiers import casing_of, split_words
from radarcli.syntax.languages import LANGUAGES, family_of
from radarcli.syntax.records import Method, ParsedFile

LONGEST_NAME = 24
"""In sub-words."""
_FOREIGN_FILE = 0.25
_IMPOSED_BY_A_BASE = 3
"""This many subclasses of one outside class that define a name show that the base asks for it."""


class Project:
    _latest: ClassVar[tuple[dict[str, ParsedFile], ProjectWords]] = {}, ProjectWords(())

    def __init__(self, files: Sequence[ParsedFile]) -> None:
        self.files = {file.path: file for file in files}
        self._by_name: dict[str, list[Method]] = defaultdict(list)
        self._bases: dict[str, set[str]] = defaultdict(set)
        for file in files:
            for method in file.methods:
                self._by_name[method.name].append(method)
                if not method.nested:
                    self._bases[method.owner].update(method.bases)
        self._ancestors = cache(self._find_ancestors)
        self._owners = cache(self._find_owners)
        self._foreign_share = cache(self._find_foreign_share)
        self._imposing = cache(self._find_imposing)
        self.count_homes = cache(self._count_homes)
        self._word_facts = cache(self._describe_word)

    @cached_property
    def words(self) -> ProjectWords:
        """The server meets one project again and again, so it counts only the files that differ."""
        earlier, words = Project._latest
        removed, added = (
            [file.tokens for path, file in these.items() if those.get(path) is not file]
            for these, those in ((earlier, self.files), (self.files, earlier))
        )
        if len(removed) + len(added) < len(self.files):
            words = words.after_change(chain.from_iterable(removed), chain.from_iterable(added))
        else:
            words = ProjectWords(token for file in self.files.values() for token in file.tokens)
        Project._latest = self.files, words
        return words

    @cached_property
    def repairer(self) -> Repairer:
        return Repairer(load_vocabulary(), self.words)

    def namesakes(self, name: str) -> Sequence[Method]:
        return self._by_name.get(name, ())

    def describe(self, file: ParsedFile) -> tuple[object, ...]:
        """All that the checks learn of its names from other files. Its verdicts are kept under this."""
        facts = [
            (self.exemption(each), self.has_unseen_base(each), self.count_homes(each.name))
            for each in file.methods
        ]
        words = {
            word for each in file.methods for word in split_words(each.name)[:LONGEST_NAME] or [each.name]
        }
        return self.words.size, facts, [*map(self._word_facts, sorted(words))]

    def _describe_word(self, word: str) -> str:
        return digest(ascii(self.repairer.describe(word))).hex()

    def _count_homes(self, name: str) -> int:
        """The files that define the name, up to 20."""
        return len({other.path for other in self.namesakes(name)[:20]})

    def exemption(self, method: Method) -> str:
        """Why the name is not judged, usually because its author cannot choose it; or nothing."""
        if method.exempt:
            return method.exempt
        if not split_words(method.name) or "\ufffd" in method.name:
            return "has no words"
        if len(split_words(method.name)) > LONGEST_NAME or len(method.name) > 200:
            return "too long to judge"
        if self._is_foreign(method):
            return "not in English"
        if method.nested or not method.owner or len(self._by_name[method.name]) == 1:
            return ""
        if self._ancestors(method.bases, method.owner) & self._owners(method.name):
            return "overrides a method"
        if self._imposing(method.name).intersection(method.bases or ("",)):
            return "implements an interface"
        return ""

    def has_unseen_base(self, method: Method) -> bool:
        """Its class extends one from outside the project, which may be where the name comes from."""
        return not method.nested and not self._ancestors(method.bases, method.owner) <= self._bases.keys()

    def is_taken(self, name: str, method: Method) -> bool:
        """Would the method, so named, meet another method in its scope or its class's hierarchy?"""
        return name in LANGUAGES[method.language].reserved or any(
            self._share_scope(method, other) for other in self.namesakes(name)
        )

    def casing(self, method: Method) -> str:
        """The file's usual casing, or else the language's."""
        shown = Counter(filter(None, (casing_of(other.name) for other in self.files[method.path].methods)))
        return shown.most_common(1)[0][0] if shown else LANGUAGES[method.language].casing

    def _is_foreign(self, method: Method) -> bool:
        """One odd letter may be a typo, and so may an odd word in an English file."""
        if sum(not letter.isascii() for letter in method.name) > 1:
            return True
        vocabulary = load_vocabulary()
        unknown = any(word.isalpha() and word not in vocabulary for word in split_words(method.name))
        return unknown and self._foreign_share(method.path) > _FOREIGN_FILE

    def _find_foreign_share(self, path: str) -> float:
        """Of the file's longer words, leaving out its method names so that typos do not count."""
        file, vocabulary = self.files[path], load_vocabulary()
        tokens = {token for token in file.tokens if len(token) < 40} - {
            method.name for method in file.methods
        }
        words = {word for token in tokens for word in split_words(token) if len(word) > 3 and word.isalpha()}
        return sum(word.isascii() and word not in vocabulary for word in words) / (len(words) + 5)

    def _share_scope(self, method: Method, other: Method) -> bool:
        if family_of(other.language) != family_of(method.language):
            return False
        if other.owner != method.owner:
            return (
                (other.path == method.path and (not other.owner or other.nested or method.nested))
                or other.owner in self._ancestors(method.bases, method.owner)
                or method.owner in self._ancestors(other.bases, other.owner)
            )
        if other.path == method.path or method.language in ("c", "cpp", "csharp", "php", "ruby"):
            return True
        spans_files = method.language == "go" or (method.language == "rust" and bool(method.owner))
        return spans_files and posixpath.dirname(other.path) == posixpath.dirname(method.path)

    def _find_ancestors(self, bases: Iterable[str], owner: str) -> frozenset[str]:
        found: set[str] = set()
        waiting = list(bases)
        while waiting:
            if (base := waiting.pop()) not in found:
                found.add(base)
                waiting += self._bases.get(base, ())
        return frozenset(found - {owner, "object", "ABC", "Generic"})

    def _find_owners(self, name: str) -> frozenset[str]:
        return frozenset(method.owner for method in self._members(name))

    def _find_imposing(self, name: str) -> frozenset[str]:
        """Outside bases that ask for the name; "" stands for Go's interfaces, which types never name."""
        heirs = {(base, method.owner) for method in self._members(name) for base in self._unseen(method)}
        bases = {
            base for base, count in Counter(base for base, _ in heirs).items() if count >= _IMPOSED_BY_A_BASE
        }
        if any(method.language == "go" and not method.body for method in self._members(name)):
            bases.add("")
        return frozenset(bases)

    def _unseen(self, method: Method) -> Iterator[str]:
        inherited = self._ancestors(method.bases, method.owner)
        return (base for base in method.bases if base in inherited and base not in self._bases)

    def _members(self, name: str) -> Iterator[Method]:
        return (method for method in self._by_name[name] if method.owner and not method.nested)
