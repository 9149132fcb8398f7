"""`radar train edits` and `radar eval edits`, and what is learned, through the real commands."""

import io
import json

import pytest

from radarcli.progress import SILENT
from radarcli.training.edit_courses import mine_history

NAMES = ["apple", "bread", "cheese", "date", "egg", "fig", "grape", "honey", "ice", "jam", "kale", "lime"]
CHANGES = {"double it": "size * 2", "make it negative": "-size"}


def write_function(name, result="size"):
    return f"def {name}(size):\n    print(size)\n    return {result}\n"


@pytest.fixture
def history(git, write):
    git("init")
    for name in NAMES:
        for message, result in CHANGES.items():
            write(f"{name}{len(message)}.py", write_function(name))
            git("add", ".")
            git("commit", "-m", "Start")
            write(f"{name}{len(message)}.py", write_function(name, result))
            git("commit", "-am", f"{message}\n\nAn explanation.")


@pytest.fixture
def plbart(tmp_path_factory):
    """With PLBART's own kind of tokenizer, which loses whitespace."""
    import sentencepiece
    import torch
    import transformers

    folder, model = tmp_path_factory.mktemp("plbart"), io.BytesIO()
    text = [*map(write_function, NAMES), *CHANGES, *CHANGES.values(), "NEW_LINE INDENT SPACE"]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(text * 5), model_writer=model, model_type="bpe", vocab_size=110, minloglevel=2
    )
    (folder / "sentencepiece.bpe.model").write_bytes(model.getvalue())
    tokenizer = transformers.PLBartTokenizer(str(folder / "sentencepiece.bpe.model"))
    tokenizer.save_pretrained(folder)
    sides = {"layers": 1, "attention_heads": 4, "ffn_dim": 128}
    shape = {f"{side}_{key}": value for side in ("encoder", "decoder") for key, value in sides.items()}
    torch.manual_seed(0)
    config = transformers.PLBartConfig(
        vocab_size=max(tokenizer.get_vocab().values()) + 1, d_model=64, init_std=0.1, **shape
    )
    transformers.PLBartForConditionalGeneration(config).save_pretrained(folder)
    return folder


def test_history_gives_the_smallest_subtree_and_the_subject(history, tmp_path):
    lessons = list(mine_history(tmp_path, 100, SILENT))
    assert len(lessons) == len(NAMES) * len(CHANGES)
    ((request, answer),) = lessons[0]
    assert request == ("python", "return size", "make it negative", write_function("lime").rstrip())
    assert answer == "return -size"


def test_a_tiny_plbart_learns_what_each_message_asks(radar, history, plbart, write, device):
    options = ("--epochs", 60, "--batch", 4, "--learning-rate", 3e-3, "--device", device.type)
    trained = radar("train", "edits", ".", "--editor", plbart, "--out", "out", *options)
    assert "Validation loss fell" in trained.stderr
    write("radar.toml", f'editor = "{plbart}"\neditor-weights = "out"')
    for message, result in CHANGES.items():
        file = write("new.py", write_function("fig"))
        assert radar("edit", "new.py:3", "-m", message, "--apply", RADAR_EDITOR="").returncode == 0
        assert file.read_text() == write_function("fig", result)


def test_the_small_editor_goes_on_from_its_shipped_weights(radar, history, models, tmp_path):
    done = radar("train", "edits", ".", "--out", "out", "--commits", 26, "--batch", 6)
    assert done.returncode == 0
    card = (tmp_path / "out/editor.md").read_text()
    assert "model-written examples" in " ".join(card.split())
    assert f"edits from the history of {tmp_path.name}" in " ".join(card.split())


def test_too_little_history(radar, history):
    assert (
        "training needs 10 edits, not 2" in radar("train", "edits", ".", "--out", "o", "--commits", 4).stderr
    )


def test_a_set_is_scored_by_its_tests_with_each_input_left_out(radar, write, models):
    case = {"language": "python", "file": "a.py", "source": write_function("f", "min(size, 3)"), "line": 3}
    case |= {"message": "use max instead of min", "reference": "", "test": "assert f(5) == 5 and f(1) == 3"}
    write("cases.jsonl", "\n".join(map(json.dumps, [case, case | {"test": "assert False"}])))
    (table,) = json.loads(radar("eval", "edits", "cases.jsonl", "--ablation", "--format", "json").stdout)[
        "sets"
    ]
    assert list(table["measured"]) == [
        "all inputs",
        "no message",
        "no context",
        "no place",
        "whole method only",
    ]
    assert (table["measured"]["all inputs"]["top_one"], table["measured"]["all inputs"]["offered"]) == (
        50,
        100,
    )


def test_an_encoder_decoder_can_be_a_victim(radar, write, plbart):
    write("a.py", "def count_open_rows(rows):\n    return len(rows)\n")
    done = radar("names", "attack", "a.py:1", "--victim", plbart)
    assert "(19 bodies generated)" in done.stdout
