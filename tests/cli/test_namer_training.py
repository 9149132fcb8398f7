"""`radar train names` and `radar eval names` as users run them."""

import json

import pytest

from radarcli.models.cards import read_card

THINGS = ["cart", "order", "user", "stock", "price", "shelf", "basket", "review", "coupon", "refund", "label"]


@pytest.fixture
def shop(write):
    for thing in THINGS:
        doc = f'"""Delete the {thing} from the store."""'
        path = write(f"shop/{thing}.py", f"def zap_{thing}(key):\n    {doc}\n    del {thing}s[key]\n")
    return path.parent


@pytest.fixture
def pairs(write):
    for split, things in (("train", THINGS), ("valid", ["note", "page"]), ("test", ["invoice", "ticket"])):
        write(f"data/java/{split}.name.tgt", "".join(f"zap {thing}\n" for thing in things))
        path = write(f"data/java/{split}.nl.src", "".join(f"deletes the {thing} .\n" for thing in things))
    return path.parent


def test_the_default_namer_goes_on_learning_from_a_repository(radar, shop, write, tmp_path, models):
    trained = radar(
        "train", "names", "shop", "--out", "weights", "--size", "8", "--batch", "2", "--examples", "0"
    )
    assert "Validation loss fell" in trained.stderr
    runs = read_card(tmp_path / "weights/namer.safetensors")["runs"]
    assert runs[:-1] == models.namer_card["runs"]
    assert "radar train names shop" in (tmp_path / "weights/namer.md").read_text()
    write("radar.toml", "namer-weights = 'weights'")
    assert str(tmp_path / "weights/namer.safetensors") in radar("models", "list").stdout


def test_the_papers_settings_are_one_option_away(radar, pairs, tiny, write, tmp_path):
    options = ["--pairs", pairs, "--paper", "--model", tiny["unixcoder"]]
    options += ["--epochs", "20", "--batch", "2", "--learning-rate", "0.005"]
    assert "Validation loss fell" in radar("train", "names", *options, "--out", "weights").stderr
    assert read_card(tmp_path / "weights/namer.safetensors")["examples"] == 1
    write("radar.toml", f"namer = '{tiny['unixcoder']}'\nnamer-weights = 'weights'")
    assert "1. zap" in radar("suggest", "--doc", "Deletes the cart.", "--lang", "java").stdout


def test_too_little_to_train_on(radar, write):
    done = radar(
        "train", "names", write("small/a.py", "def add(a, b):\n    return a + b\n").parent, "--out", "w"
    )
    assert (done.returncode, "training needs 10 files" in done.stderr) == (2, True)


def test_eval_names_reads_each_kind_of_set(radar, shop, pairs, write, models):
    task = {
        "prompt": 'def is_prime(n):\n    """Tell whether n is prime.\n    >>> is_prime(2)\n    """',
        "entry_point": "is_prime",
    }
    write("HumanEval.jsonl", json.dumps(task))
    command = ("eval", "names", "data", "HumanEval.jsonl", "shop", "--size", "2", "--bodies", "--ablation")
    paper, humaneval, described, bodies = json.loads(radar(*command, "--format", "json").stdout)["sets"]
    assert [each["cases"] for each in (paper, humaneval, described, bodies)] == [2, 1, 2, 2]
    assert [each["measured"]["radar"]["top_five"] for each in (paper, humaneval, described)] == [100] * 3
    assert (
        described["measured"]["BM25"]["exact"] == described["measured"]["Namer, no retrieval"]["exact"] == 0
    )
    assert (paper["published"]["RADAR-Defense"]["exact"], described["published"]) == (47.6, {})
    text = radar("eval", "names", "data", "--size", "2").stdout
    assert all(part in text for part in ("BM25", "Paper: RADAR-Defense", "47.6%", "100,000 pairs"))
