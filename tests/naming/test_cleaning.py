import pytest

from radarcli.naming.cleaning import BODY_CHARACTERS, DOC_WORDS, clean, clean_doc
from radarcli.syntax.records import Method


def cleaned_body(body):
    return clean(Method("a.py", "python", "load", 1, 5, 2, body=body)).body


@pytest.mark.parametrize(
    ("doc", "expected"),
    [
        ("", ""),
        ("-----\n *  Copyright (c) Doors Ltd.", ""),
        ("Shut it.\npylint: disable=all", "Shut it."),
        ("Open the\n  door.", "Open the door."),
        ("Closes the {@link Door}.\n<p>Gently.\n@param door which one", "Closes the Door. Gently."),
        ("@return the {@code size}", "Returns the size"),
        ("Wrap a :class:`~door.Door` in ``paper``.\n\n:param door: it", "Wrap a door.Door in paper."),
        ("Add up.\n\nParameters\n----------\nx : int", "Add up."),
        ("Add up.\n\nArgs:\n    x: a number", "Add up."),
        ("Add up.\n\n>>> add(1, 2)\n3", "Add up."),
        ("Fire the L{Deferred} with C{None}.", "Fire the Deferred with None."),
        ("See https://example.org/a?b=c and [the guide](guide.md).", "See and the guide."),
        ("True if a < b and List<String> is empty.", "True if a < b and List<String> is empty."),
        ("Returns the size.", "Returns the size."),
    ],
)
def test_a_doc_becomes_its_plain_opening_description(doc, expected):
    assert clean_doc(doc) == expected


def test_a_long_doc_is_cut_and_not_dropped():
    assert clean_doc("word " * 200).split() == ["word"] * DOC_WORDS


def test_a_long_body_is_cut_in_the_middle():
    body = cleaned_body("total += step\n" * 500)
    assert BODY_CHARACTERS - 20 < len(body) <= BODY_CHARACTERS
    assert body.startswith("total += step\n")
    assert body.rstrip().endswith("\ntotal += step")


def test_one_very_long_line_is_cut_in_the_middle():
    assert len(cleaned_body("{\n" + "x" * 5000)) == BODY_CHARACTERS


def test_links_leave_the_body_but_their_quotes_stay():
    assert cleaned_body('return get("https://example.org/a")') == 'return get("")'
