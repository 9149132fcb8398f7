import pytest

from radarcli.naming.project_words import ProjectWords
from radarcli.naming.repair import Repairer
from radarcli.naming.vocabulary import load_vocabulary


def repairs(word, tokens=(), context=()):
    rivals = Repairer(load_vocabulary(), ProjectWords(tokens)).repair((word,), set(context))
    return [" ".join(rival.words) for rival in rivals]


@pytest.mark.parametrize(
    ("typo", "word"),
    [
        ("setings", "settings"),
        ("recieve", "receive"),
        ("parrse", "parse"),
        ("s0rt", "sort"),
        ("cinfig", "config"),
        ("definatly", "definitely"),
        ("get1ist", "get list"),
        ("getser", "get user"),
        ("l\u043ead", "load"),
    ],
)
def test_repairs(typo, word):
    assert word in repairs(typo, context=word.split())


@pytest.mark.parametrize(
    ("british", "american"),
    [("normalise", "normalize"), ("colour", "color"), ("centre", "center"), ("cancelled", "canceled")],
)
def test_another_dialect_is_no_typo(british, american):
    assert american not in repairs(british, context=[american])


def test_a_number_is_no_typo():
    assert repairs("process2", context=["process"]) == repairs("method5", context=["methods"]) == []


def test_a_prefixed_word_is_no_typo():
    assert "unlock" not in repairs("rdunlock", context=["unlock"])


def test_a_projects_jargon_can_be_the_repair():
    assert repairs("zorblx") == []
    assert repairs("zorblx", tokens=["zorblax_id", "makeZorblax", "ZORBLAX_LIMIT"]) == ["zorblax"]


def test_identifiers_built_on_a_name_do_not_vouch_for_its_spelling():
    words = ProjectWords(["load_setings", "test_load_setings", "LoadSetings", "setings_path"])
    assert words.count_apart_from("setings", ("load", "setings")) == 1
