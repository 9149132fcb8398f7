"""The attacks that the paper compares, as recipes over the same parts, within the same budget of bodies."""

import random
import re
from collections.abc import Callable, Sequence
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from radarcli.attack.searches import BUDGET, find_worst, search_by_starts, search_genetically
from radarcli.attack.spaces import Space, make_radar_space, make_space
from radarcli.attack.trials import Outcome, Trial
from radarcli.errors import RadarError
from radarcli.models.protocols import Embedder
from radarcli.naming.perturb import neighbouring_keys, swaps
from radarcli.naming.prompts import name_text
from radarcli.naming.vocabulary import load_vocabulary
from radarcli.syntax.identifiers import casing_of, join_words, replace_word, split_words

_ACCENT_WORDS = 2
_START_WORDS = 4
_NEAR_WORDS, _KEPT_WORDS = 15, 5


class Attack(NamedTuple):
    run: Callable[[Trial, random.Random, Embedder], Outcome]
    stand_in: str = ""
    """What takes the place of a model that the original uses."""


def _foo(trial: Trial, _rng: random.Random, _encoder: Embedder) -> Outcome:
    return find_worst(trial, ["foo"])


def _random(trial: Trial, rng: random.Random, _encoder: Embedder) -> Outcome:
    return find_worst(trial, ["".join(rng.choices(ascii_lowercase, k=8))])


def _recode(trial: Trial, rng: random.Random, _encoder: Embedder) -> Outcome:
    """The worst of its six rules for names."""
    name = trial.task.method.name
    words = split_words(name)
    word = words[at := rng.randrange(len(words))]
    inflected = [word.removesuffix("s") if word.endswith("s") else word + "s"]
    kinds = (neighbouring_keys(word), swaps(word), inflected, load_vocabulary().neighbours(word)[:1])
    names = [replace_word(name, at, rng.choice(each)) for each in kinds if each]
    names.append(join_words(words, "snake" if casing_of(name) == "camel" else "camel"))
    names.append("".join(each.upper() if rng.random() < 0.35 else each for each in name))
    return find_worst(trial, filter(str.isidentifier, names))


def _accent(trial: Trial, _rng: random.Random, _encoder: Embedder) -> Outcome:
    """The nearest words in place of the most important ones."""
    space = make_space(trial.task.method, lambda _, word: load_vocabulary().neighbours(word))
    return _search_greedily(trial, space, _ACCENT_WORDS)[0]


def _alert(trial: Trial, rng: random.Random, encoder: Embedder) -> Outcome:
    """Words that keep the name's meaning; a greedy search, and then a genetic one from its result."""
    words = split_words(trial.task.method.name)

    def propose(at: int, word: str) -> list[str]:
        near = load_vocabulary().neighbours(word, _NEAR_WORDS)
        texts = [name_text((*words[:at], each, *words[at + 1 :])) for each in (word, *near)]
        own, *others = encoder.embed_names(texts, hasty=True)
        likeness = {each: float((vector * own).sum()) for each, vector in zip(near, others, strict=True)}
        return sorted(near, key=lambda each: -likeness[each])[:_KEPT_WORDS]

    space = make_space(trial.task.method, propose)
    greedy, genes = _search_greedily(trial, space, _ACCENT_WORDS)
    genetic = search_genetically(trial, space, rng, BUDGET - _ACCENT_WORDS * _KEPT_WORDS, [genes])
    return min(greedy, genetic, key=lambda each: each.score.total)


def _genetic(trial: Trial, rng: random.Random, _encoder: Embedder) -> Outcome:
    """Near words that are natural in names, and a genetic search."""
    vocabulary = load_vocabulary()

    def propose(_at: int, word: str) -> list[str]:
        return sorted(vocabulary.neighbours(word, 8), key=lambda each: -vocabulary.usage(each)[2])[:4]

    return search_genetically(trial, make_space(trial.task.method, propose), rng, BUDGET)


def _radar(trial: Trial, rng: random.Random, _encoder: Embedder) -> Outcome:
    return search_by_starts(trial, make_radar_space(trial.task.method, rng), rng)


def _rank_by_harm(trial: Trial, names: Sequence[str]) -> list[str]:
    """The most harmful first. A victim without likelihoods leaves them as they are."""
    (clean,) = trial.try_names([trial.task.method.name])
    likelihoods = dict(zip(names, trial.score_start(names, _find_start(clean.body)), strict=True))
    return sorted(names, key=likelihoods.__getitem__)


def _find_start(body: str) -> str:
    ends = [each.end() for each in islice(re.finditer(r"\w+", body), _START_WORDS)]
    return "\n    " + body[: max(ends, default=20)].replace("\n", "\n    ")


def _search_greedily(trial: Trial, space: Space, count: int) -> tuple[Outcome, tuple[int, ...]]:
    """One sub-word after another. A word is important if the victim is lost without it."""
    places = {replace_word(space.name, at, "unk"): at for at, own in enumerate(space.choices) if own[1:]}
    genes, best = (0,) * len(space.choices), None
    for at in [places[name] for name in _rank_by_harm(trial, [*places])[:count]]:
        options = ((*genes[:at], gene, *genes[at + 1 :]) for gene in range(1, len(space.choices[at])))
        named = {space.spell(each): each for each in options}
        worst = find_worst(trial, named)
        if best is None or worst.score.total < best.score.total:
            genes, best = named.get(worst.name, genes), worst
    return best or find_worst(trial, []), genes


ATTACKS = {
    "Foo": Attack(_foo),
    "Random": Attack(_random),
    "ReCode": Attack(_recode, "radar's word2vec for WordNet"),
    "ACCENT": Attack(_accent),
    "ALERT": Attack(_alert, "radar's word2vec and fit encoder for CodeBERT"),
    "Genetic": Attack(
        _genetic, "radar's word2vec for GloVe, and words' counts in names for a language model"
    ),
    "RADAR-Attack": Attack(_radar),
}


def choose_attacks(typed: Sequence[str]) -> list[str]:
    """Their titles; all if none is typed."""
    titles = {title.lower().removesuffix("-attack"): title for title in ATTACKS}
    wanted = {each.lower().removesuffix("-attack") for each in typed}
    if unknown := sorted(wanted - titles.keys()):
        raise RadarError(f"unknown attack '{unknown[0][:40]}'; use {', '.join(titles)}")
    return [title for key, title in titles.items() if key in wanted or not wanted]
