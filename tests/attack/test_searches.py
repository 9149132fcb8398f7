"""The searches, on a made-up victim that writes the right body only while it sees enough of the name."""

import random
from collections import Counter

import numpy as np
import pytest

from radarcli.attack.baselines import ATTACKS, choose_attacks
from radarcli.attack.searches import BUDGET, search_by_starts, search_genetically
from radarcli.attack.spaces import make_radar_space
from radarcli.attack.tasks import make_task
from radarcli.attack.trials import Trial
from radarcli.cache import Cache
from radarcli.errors import RadarError
from radarcli.models.victims import Victim
from radarcli.syntax.languages import LANGUAGES

CODE = '''\
def load_user_list(path):
    """Read the users, as load_user_list does."""
    rows = read(path)
    return rows
'''


class Writer:
    def __init__(self):
        self.asked = Counter()

    def write_bodies(self, stubs, _most):
        self.asked.update(stubs)
        return [
            "\n    rows = read(path)\n    return rows" if self._knows(each) else "\n    pass"
            for each in stubs
        ]

    def write_starts(self, stubs):
        return ["rows" if self._knows(each) else "pass" for each in stubs]

    def score_start(self, stubs, _text):
        return [float(self._knows(each)) for each in stubs]

    def _knows(self, stub):
        return "load" in stub.opening or "user" in stub.opening


class Encoder:
    def embed_names(self, texts, **_):
        return np.array([[len(each)] for each in texts])


@pytest.fixture
def task(project_of):
    return make_task(project_of({"a.py": CODE}).files["a.py"].methods[0])


@pytest.fixture
def run(task, tmp_path, monkeypatch):
    monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / "cache"))

    def search(way, writer, seed=0, fingerprint="made up"):
        with Cache() as cache:
            trial, rng = Trial(task, Victim(writer, "", fingerprint), cache), random.Random(seed)
            if isinstance(way, str):
                return ATTACKS[way].run(trial, rng, Encoder()), trial
            return way(trial, make_radar_space(task.method, rng), rng), trial

    return search


@pytest.mark.parametrize("search", [search_by_starts, search_genetically])
def test_a_search_finds_the_harm_repeats_and_generates_nothing_twice(run, search):
    writer = Writer()
    first, second = run(search, writer), run(search, writer)
    assert first[0].body == "pass"
    assert (first[0], [*first[1].outcomes]) == (second[0], [*second[1].outcomes])
    assert set(writer.asked.values()) == {1}
    assert [*run(search, writer, seed=1)[1].outcomes] != [*first[1].outcomes]


def test_the_one_name_that_starts_differently_gets_a_body(run):
    class Stubborn(Writer):
        def write_starts(self, stubs):
            self.odd = stubs[-1]
            return super().write_starts(stubs)

        def _knows(self, stub):
            return stub != self.odd

    assert run(search_by_starts, Stubborn())[0].body == "pass"


def test_a_servers_answers_are_not_kept(run):
    writer = Writer()
    for _ in range(2):
        run(search_by_starts, writer, fingerprint="")
    assert set(writer.asked.values()) == {2}


@pytest.mark.parametrize("title", ATTACKS)
def test_every_attack_changes_the_name_within_the_budget(run, title):
    outcome, trial = run(title, Writer())
    assert outcome.name.isidentifier()
    assert outcome.name != "load_user_list"
    assert 0 < len(trial.outcomes.keys() - {"load_user_list"}) <= BUDGET


@pytest.mark.parametrize("name", ["is_", "lo", "x", "getHTTPUrl2", "__iff", "größe_1", "a_b_c_d_e_f_g_h_i_j"])
def test_every_name_of_a_space_is_valid(project_of, name):
    method = project_of({"a.py": f"def {name}(): return 1"}).files["a.py"].methods[0]
    for rng in map(random.Random, range(20)):
        space = make_radar_space(method, rng)
        spelled = space.spell(space.draw(rng))
        assert spelled.isidentifier()
        assert spelled not in LANGUAGES["python"].reserved


def test_the_description_hides_the_name_and_a_rename_costs_nothing(task):
    assert task.ask("x").description == "Read the users, as this does."
    assert task.read_body("\n    return lod(path) + lode", "lod") == "return load_user_list(path) + lode"


@pytest.mark.parametrize(
    ("file", "code", "opening"),
    [
        ("A.java", "class A { public int size(int a) {\n\treturn a;\n} }", "int f(int a) {"),
        ("a.ts", "const size = (a: number): number => a", "function f(a: number): number {"),
        ("a.go", "package a\nfunc (s S) size(a int) int {\n\treturn a\n}", "func f(a int) int {"),
        ("a.rb", "def size(a)\n  return a\nend", "def f(a)"),
    ],
)
def test_the_real_body_scores_in_full(project_of, file, code, opening):
    task = make_task(project_of({file: code}).files[file].methods[0])
    assert task.ask("f").opening == opening
    assert task.judge(task.assemble(task.read_body(f"\n  {task.body}", "f"))).total == pytest.approx(1)


def test_attacks_are_chosen_by_name():
    assert choose_attacks(["radar", "FOO"]) == ["Foo", "RADAR-Attack"]
    with pytest.raises(RadarError, match="use foo, random"):
        choose_attacks(["other"])
