"""`radar suggest` as users run it, on the real default models."""

import json

import pytest

DOC = "Check whether a number is prime."


def test_a_description_gets_five_names_and_the_same_again_without_torch(radar, models):
    done = radar("suggest", "--doc", DOC, "--format", "json")
    answer = json.loads(done.stdout)
    names, scores = zip(*((each["name"], each["score"]) for each in answer["suggestions"]), strict=True)
    assert (done.returncode, done.stderr, answer["version"]) == (0, "", 1)
    assert (names[0], len(set(names))) == ("is_prime", 5)
    assert list(scores) == sorted(scores, reverse=True)
    assert 0.3 < sum(scores) < 1
    assert {each["library"] for each in answer["examples"]} == {"python"}

    piped = radar("suggest", "--doc", "-", stdin=f"\ufeff/** {DOC} */\r\n", PYTHONPROFILEIMPORTTIME="1")
    assert piped.stdout.startswith("1. is_prime ")
    assert f"  {answer['examples'][0]['name']} (python library, " in piped.stdout
    assert " torch\n" not in piped.stderr


def test_the_language_is_the_repositorys(radar, write, models):
    write(
        "A.java",
        "class A {\n/** Check whether a number is even. */\nboolean isEven(int n) { return n % 2 == 0; }\n}",
    )
    assert radar("suggest", "--doc", DOC, "--params", "(int n)").stdout.startswith("1. isPrime ")


def test_a_method_gets_names_and_its_file_stays(radar, write, models):
    content = b"\xef\xbb\xbf# caf\xe9\r\ndef is_even(number):\r\n    return number % 2 == 0\r\n"
    path = write("a b.py", content)
    first = radar("suggest", "a b.py:3").stdout.splitlines()[0]
    assert first.startswith("1. is_even ")
    assert first.endswith("(its name now)")
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give either"),
        (["a.py:1", "--doc", DOC], "give either"),
        (["a.py:1", "--lang", "go"], "leave out --lang"),
        (["--doc", " "], "has no words"),
        (["--doc", "-"], "longer than 10,000 characters"),
        (["--doc", DOC, "--lang", "cobol"], "unknown language 'cobol'"),
        (["count the lines"], "not FILE:LINE"),
    ],
)
def test_bad_input_gets_one_clear_line(radar, arguments, message):
    done = radar("suggest", *arguments, stdin="word " * 100_000)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
