from hypothesis import given
from hypothesis import strategies as st

from radarcli.naming.project_words import ProjectWords

WORDS = ("load", "user", "all")
tokens = st.lists(st.sampled_from(["load_user", "loadUser", "load_all", "user", "all_all", "_"]))


def describe(words):
    return len(words), [(words.count(each), words.count_apart_from(each, ("load", "user"))) for each in WORDS]


@given(tokens, tokens, tokens)
def test_a_change_gives_what_counting_afresh_gives(kept, removed, added):
    before = ProjectWords(kept + removed)
    assert describe(before.after_change(removed, added)) == describe(ProjectWords(kept + added))
    assert describe(before) == describe(ProjectWords(kept + removed))
