import random

import pytest

from radarcli.naming.perturb import deletions
from radarcli.training.planting import SWAPPED, apply_faults, choose_faults, misspeller, plantable, reverser

FILES = {
    "store.py": """\
        def add_user(user):
            users.append(user)

        def size():
            return len(users) if add_user else 0
        """,
    "app.py": "size = add_user(my_add_user)\n",
    "test_store.py": "def test_it():\n    assert add_user(1)\n",
}


@pytest.fixture
def plant(project_of, sources_of):
    def run(renamers, wanted, files=FILES):
        project = project_of(files)
        faults = choose_faults(plantable(project, list(files)), project, renamers, wanted, random.Random(0))
        copy = apply_faults(sources_of(files), project, faults)
        return {fault.method.name: fault.name for fault in faults}, [each.content.decode() for each in copy]

    return run


def test_every_use_is_renamed_and_nothing_else(plant):
    names, (store, app, test) = plant({"opposite": reverser(first_word=True)}, {"opposite": 5})
    assert names.keys() == {"add_user"}
    assert names["add_user"] in ("remove_user", "delete_user")
    assert store.count(names["add_user"]) == 2
    assert app == f"size = {names['add_user']}(my_add_user)\n"
    assert names["add_user"] in test


def test_a_common_word_is_renamed_in_its_own_file_only(plant):
    names, (store, app, _) = plant({"delete": misspeller(deletions)}, {"delete": 5})
    assert f"def {names['size']}()" in store
    assert app.startswith("size = ")


def test_a_swap_exchanges_both_names(plant):
    names, (store, *_) = plant({}, {SWAPPED: 2})
    assert names == {"add_user": "size", "size": "add_user"}
    assert store.startswith("def size(user)")
    assert "def add_user()" in store


def test_a_fault_never_takes_a_name_in_use(plant):
    files = {"a.py": "def open_door():\n    go()\n\ndef close_door():\n    go()\n"}
    assert plant({"opposite": reverser(first_word=True)}, {"opposite": 5}, files)[0] == {}
