import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from radarcli.syntax.identifiers import (
    casing_of,
    join_words,
    mask_name,
    replace_word,
    restyle,
    split_pieces,
    split_words,
)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sha256", "sha256"),
        ("to_utf8", "to utf8"),
        ("HTTPServer", "http server"),
        ("_private", "private"),
        ("parseURLs", "parse urls"),
        ("toUTF8String", "to utf8 string"),
        ("getAName", "get a name"),
        ("valid?", "valid"),
        ("größeBerechnen", "größe berechnen"),
        ("__", ""),
    ],
)
def test_split(name, words):
    assert split_words(name) == tuple(words.split())


@given(st.text() | st.text("aB_1$é"))
def test_splitting_loses_nothing(name):
    assert "".join(split_pieces(name)) == name


@given(
    st.lists(st.from_regex(r"[a-z]{2,6}[0-9]{0,2}", fullmatch=True), min_size=1),
    st.sampled_from(["snake", "camel", "pascal"]),
)
def test_joined_words_split_into_the_same(words, casing):
    assert split_words(join_words(words, casing)) == tuple(words)


@pytest.mark.parametrize(
    ("name", "casing"), [("a_b", "snake"), ("getX", "camel"), ("Get", "pascal"), ("get", None), ("_", None)]
)
def test_casing(name, casing):
    assert casing_of(name) == casing


@pytest.mark.parametrize(
    ("like", "usual", "expected"),
    [
        ("do_it", "camel", "parse_url"),
        ("doIt", "snake", "parseUrl"),
        ("Do", "snake", "ParseUrl"),
        ("do", "snake", "parse_url"),
        ("do", "pascal", "parseUrl"),  # Go: an unexported name stays unexported.
        ("__do", "snake", "__parse_url"),
        ("#do", "camel", "#parseUrl"),
        ("do!", "snake", "parse_url!"),
        ("prase__url", "snake", "parse__url"),
        ("praseURL", "camel", "parseURL"),
    ],
)
def test_restyle(like, usual, expected):
    assert restyle(("parse", "url"), like, usual) == expected


def test_replace_word_keeps_the_rest():
    assert replace_word("_getHTTP_Setings", 2, "settings") == "_getHTTP_Settings"
    assert replace_word("getHTPP", 1, "http") == "getHTTP"


@given(st.text("ab_ .", max_size=12), st.sampled_from(["a", "ab", "aa", "a_"]))
def test_masking_replaces_whole_uses_only(text, name):
    assert mask_name(text, name, "#") == re.sub(rf"\b{name}\b", "#", text)
