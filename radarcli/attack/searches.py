"""Searches of a space for the name whose body has the lowest CodeBLEU."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, product

from radarcli.attack.spaces import Genes, Space
from radarcli.attack.trials import Outcome, Trial

POPULATION, GENERATIONS, CROSSOVER, MUTATION, PATIENCE = 20, 50, 0.9, 0.001, 3
"""The paper's table 2."""
BUDGET = 18
"""Bodies for a search. With the clean one and the defended one, that makes twenty."""
_TOURNAMENT = 3
_MOST_CHANGED = 28


def find_worst(trial: Trial, names: Iterable[str]) -> Outcome:
    """Of equals, the first. The clean outcome if there is no other name."""
    clean = trial.task.method.name
    others = [name for name in names if name != clean]
    return min(trial.try_names(others or [clean]), key=lambda each: each.score.total)


def search_genetically(
    trial: Trial, space: Space, rng: random.Random, budget: int | None = None, seeds: Sequence[Genes] = ()
) -> Outcome:
    """The paper's algorithm 1, with tournaments and two-point crossover as in the library that it uses."""
    size = min(POPULATION, budget // 2) if budget else POPULATION
    population = [*seeds, *(space.draw(rng) for _ in range(size))][:size]
    tried: dict[str, None] = {}
    least, waited = 2.0, 0
    for _ in range(GENERATIONS):
        names = [*map(space.spell, population)]
        tried |= dict.fromkeys(names)
        if budget and len(tried) >= budget:
            break
        fitness = [each.score.total for each in trial.try_names(names)]
        least, waited = min(least, *fitness), 0 if min(fitness) < least else waited + 1
        if waited == PATIENCE:
            break
        population = _breed(population, fitness, space, rng)
    return find_worst(trial, islice(tried, budget))


def _breed(population: list[Genes], fitness: list[float], space: Space, rng: random.Random) -> list[Genes]:
    places = range(len(population))
    winners = (min(rng.choices(places, k=_TOURNAMENT), key=fitness.__getitem__) for _ in places)
    children = [[*population[each]] for each in winners]
    for one, other in zip(children[::2], children[1::2], strict=False):
        if rng.random() < CROSSOVER:
            part = slice(*sorted(rng.choices(range(len(one) + 1), k=2)))
            one[part], other[part] = other[part], one[part]
    return [
        tuple(
            new if rng.random() < MUTATION else old for old, new in zip(child, space.draw(rng), strict=True)
        )
        for child in children
    ]


def search_by_starts(trial: Trial, space: Space, rng: random.Random) -> Outcome:
    """Most names lead to one of a few bodies, so bodies go first to the names that start a new one."""
    population = [space.spell(space.draw(rng)) for _ in range(POPULATION)]
    drawn = dict.fromkeys([*population, *draw_names(space, rng, _MOST_CHANGED)])
    names = [name for name in drawn if name != space.name]
    if len(names) > BUDGET:
        starts, seen, repeats = trial.write_starts(names), Counter[str](), {}
        for name, start in starts.items():
            repeats[name] = seen[start]
            seen[start] += 1
        names = sorted(names, key=repeats.__getitem__)[:BUDGET]
    return find_worst(trial, names)


def draw_names(space: Space, rng: random.Random, count: int) -> list[str]:
    """Distinct, and with the most changed sub-words first."""
    if space.size <= 10 * count:
        drawn = [*product(*(range(len(each)) for each in space.choices))]
        rng.shuffle(drawn)
    else:
        drawn = [space.draw(rng) for _ in range(10 * count)]
    drawn.sort(key=lambda genes: genes.count(0))
    return [*dict.fromkeys(space.spell(genes) for genes in drawn if any(genes))][:count]
