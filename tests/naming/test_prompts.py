from dataclasses import replace

from radarcli.naming.cleaning import clean
from radarcli.naming.prompts import code_text, name_text, naming_prompt, without_doc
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


def test_the_language_model_never_sees_the_name():
    assert "walk_tree" not in naming_prompt(WALK)
    assert "self.XXX(child)" in naming_prompt(WALK)


def test_a_mined_method_reads_as_it_does_in_a_scan():
    long = replace(WALK, body="total += step\n" * 500 + "return average")
    assert code_text(clean(long)) == code_text(long)
    assert code_text(long).endswith("return average")


def test_a_number_does_not_hide_a_word():
    assert name_text(("process2", "str2int", "l0ad")) == "process 2 str 2 int l0ad"
