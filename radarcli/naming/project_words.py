"""A project's own vocabulary, so that its jargon is not "corrected"."""

from collections import defaultdict
from collections.abc import Iterable

from radarcli.naming.perturb import Words
from radarcli.syntax.identifiers import split_words


class ProjectWords:
    """Counts distinct identifiers, not uses: a misspelled name is misspelled at every call."""

    def __init__(self, tokens: Iterable[str]) -> None:
        self._holders: dict[str, list[Words]] = defaultdict(list)
        for phrase in {split_words(token) for token in set(tokens)}:
            for word in set(phrase):
                self._holders[word].append(phrase)

    def __len__(self) -> int:
        return len(self._holders)

    def count(self, word: str) -> int:
        return len(self._holders.get(word, ()))

    def count_apart_from(self, word: str, name: Words) -> int:
        """Leaving out the name and identifiers built on it, such as test_load_setings."""
        holders = self._holders.get(word, ())
        if len(holders) > 30 or len(name) == 1:
            return max(0, len(holders) - 1)
        spelled = f" {' '.join(name)} "
        return sum(spelled not in f" {' '.join(phrase)} " for phrase in holders)
