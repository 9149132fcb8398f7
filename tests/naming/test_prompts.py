from dataclasses import replace

import pytest

from radarcli.naming.cleaning import clean
from radarcli.naming.phrasing import Blank, Comments, Lines, Tags
from radarcli.naming.prompts import code_text, name_text, without_doc
from radarcli.naming.questions import Question, ask_about
from radarcli.naming.retrieval import Example
from radarcli.syntax.records import Method

WALK = Method(
    path="a.py",
    language="python",
    name="walk_tree",
    line=1,
    column=5,
    end_line=4,
    owner="TreeIndex",
    parameters="self, rootNode",
    doc="walk_tree visits | all.\n\nArgs:\n    rootNode: https://example.org",
    body="for child in rootNode:\n    self.walk_tree(child)",
)


def test_the_encoder_reads_sub_words_with_the_name_masked():
    assert code_text(WALK) == "tree index | root node |  | # visits all | for child in root node # child"
    assert without_doc(code_text(WALK)) == code_text(replace(WALK, doc=""))


@pytest.mark.parametrize("phrasing", [Lines(), Tags(), Comments(), Blank()])
def test_the_namer_never_sees_the_name(phrasing):
    prompt = phrasing.prompt(ask_about(WALK))
    assert "walk" not in prompt
    assert "self.XXX(child)" in prompt


ASKED = Question(
    "java",
    "close the file",
    examples=(Example("close a socket", "closeSocket"), Example("open a file", "open_file", library="os")),
)


def test_the_nearest_example_comes_last():
    assert (
        Lines().prompt(ASKED)
        == "java\n- open a file = open file\n+ close a socket = close socket\n+ close the file ="
    )


def test_an_encoder_decoder_gets_the_papers_prompt():
    prompt = Tags().prompt(replace(ASKED, examples=ASKED.examples[:1]))
    assert prompt == "<e> FD: close a socket, name: close socket </e> close the file"


def test_a_mined_method_reads_as_it_does_in_a_scan():
    long = replace(WALK, body="total += step\n" * 500 + "return average")
    assert code_text(clean(long)) == code_text(long)
    assert code_text(long).endswith("return average")


def test_a_number_does_not_hide_a_word():
    assert name_text(("process2", "str2int", "l0ad")) == "process 2 str 2 int l0ad"
