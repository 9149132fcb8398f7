import random

import pytest

from radarcli.naming.lexicon import OPPOSITES, invent_vague_name, is_vague
from radarcli.naming.perturb import SPELLING_OPERATORS, deletions, look_alikes, perturb, swaps
from radarcli.naming.vocabulary import load_vocabulary


def test_the_papers_operators():
    assert deletions("str") == ["tr", "sr", "st"]
    assert swaps("add") == ["dad"]
    assert look_alikes("load") == ["1oad", "l0ad", "ioad"]
    assert look_alikes("to") == ["2"]
    assert look_alikes("4") == ["for"]


@pytest.mark.parametrize("operator", SPELLING_OPERATORS.values())
def test_every_operator_changes_its_input(operator):
    made = {word: operator(word) for word in load_vocabulary().words[:500]}
    assert sum(map(bool, made.values())) > 400
    assert not any(word in others for word, others in made.items())


def test_a_name_meets_every_kind_of_rival_and_each_differs_in_one_word():
    words = ("decode", "dict", "to", "str")
    rivals = perturb(words, load_vocabulary())
    assert {rival.operator for rival in rivals} == {"delete", "swap", "look-alike", "neighbour", "opposite"}
    assert all(sum(a != b for a, b in zip(words, rival.words, strict=True)) == 1 for rival in rivals)
    assert ("encode", "dict", "to", "str") in [rival.words for rival in rivals]


def test_five_neighbours_from_the_shipped_vectors():
    neighbours = load_vocabulary().neighbours("config")
    assert len(set(neighbours) - {"config"}) == 5
    assert "configuration" in neighbours
    assert load_vocabulary().neighbours("zzqx") == ()


def test_opposites_go_both_ways():
    assert all(word in OPPOSITES[other] for word, others in OPPOSITES.items() for other in others)


def test_invented_vague_names_are_vague_and_real_names_are_not():
    rng = random.Random(0)
    assert all(is_vague(invent_vague_name(rng)) for _ in range(500))
    assert not is_vague(("process", "refund"))
