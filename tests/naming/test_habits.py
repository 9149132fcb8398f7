from radarcli.naming.habits import Habits

FETCHING = Habits(["fetch_user", "fetchOrder", "load_cfg", "save_cfg", "delete_user"])


def test_a_word_gives_way_to_the_projects_synonym():
    assert FETCHING.translate(("retrieve", "configuration")) == ("fetch", "cfg")


def test_a_general_word_stays():
    assert FETCHING.translate(("get", "area")) == ("get", "area")


def test_one_use_is_no_habit():
    assert FETCHING.translate(("remove", "order")) == ("remove", "order")


def test_a_word_that_the_project_also_uses_stays():
    assert Habits(["fetch_a", "fetch_b", "retrieve_c"]).translate(("retrieve",)) == ("retrieve",)


def test_a_hidden_name_leaves_no_trace():
    habits, name = Habits(["fetch_user", "fetch_user", "fetch_order"]), ("fetch", "user")
    assert (habits.without(name).count("fetch"), habits.without(name).defines(name)) == (1, False)
    assert (habits.without(name, 1).count("fetch"), habits.without(name, 1).defines(name)) == (2, True)
    assert habits.count("user") == 1


def test_acronyms_are_spelled_as_in_the_project():
    habits = Habits(["parseURL", "openURL", "toUrl", "userId", "MAX_SIZE"])
    assert habits.spell_acronyms("getUrlSizeById") == "getURLSizeById"
    assert habits.spell_acronyms("urlOf") == "urlOf"
    assert habits.spell_acronyms("get_url") == "get_url"
