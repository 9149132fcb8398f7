import math

import pytest

from radarcli.naming.memory import Memory
from radarcli.naming.retrieval import Example, Index, Mix, choose_mix
from radarcli.naming.similarity import bleu, rouge

FILE, SOCKET, USER = (
    Example("close the file", "close_file"),
    Example("close the socket", "close_socket"),
    Example("find a user", "find_user"),
)


def test_the_cosine_is_of_tf_idf_vectors():
    shared, rare = math.log(4 / 3) + 1, math.log(4 / 2) + 1
    alike = 2 * shared**2 / (2 * shared**2 + rare**2)
    assert Index([FILE, SOCKET, USER]).compare("close the file") == pytest.approx([1, alike, 0])


def test_bleu_and_rouge():
    short, long = ["get", "user"], ["get", "user", "name"]
    assert bleu(long, long) == rouge(long, long) == 1
    assert bleu(short, long) == pytest.approx(math.exp(1 - 3 / 2))
    assert bleu(long, short) == pytest.approx((2 / 3 * 2 / 3 * 1 / 2) ** 0.25)
    assert rouge(short, long) == pytest.approx(0.8)
    assert bleu([], long) == rouge([], long) == bleu(["set"], long) == 0


def test_word_order_decides_among_the_top_k():
    backwards, forwards = Example("text to number", "parse"), Example("number to text quickly", "show")
    index = Index([backwards, forwards])
    assert index.retrieve("number to text", Mix(1, 0.5), 1) == [backwards]
    assert index.retrieve("number to text", Mix(2, 0.5), 1) == [forwards]


def test_the_papers_settings():
    assert (choose_mix("java"), choose_mix("python")) == (Mix(9, 0.6), Mix(3, 0.1))


def test_hidden_and_unrelated_examples_are_left_out():
    assert Index([FILE, SOCKET, USER]).retrieve("close the file", Mix(3, 0.1), 3, [FILE]) == [SOCKET]
    assert Index([]).retrieve("close the file", Mix(3, 0.1), 3) == []


def test_libraries_only_fill_what_the_project_lacks():
    foreign = Example("close the file", "shut", library="os")
    opened = []

    def libraries():
        opened.append(True)
        return Index([foreign])

    memory = Memory("python", Index([SOCKET, USER]), libraries)
    assert memory.recall("close the file", 1) == (SOCKET,)
    assert not opened
    assert memory.recall("close the file", 2) == (foreign, SOCKET)
