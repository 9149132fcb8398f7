"""`radar train`, `radar models calibrate` and `radar eval` as users run them, on real code."""

import json
import os
import shutil
import socket
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import torch

from radarcli.naming.vocabulary import load_vocabulary

TYPO = "def load_setings(path):\n    return json.loads(path.read_text())\n"


@pytest.fixture
def library(tmp_path):
    def copy(name):
        return shutil.copytree(distribution(name).locate_file(name), tmp_path / name).name

    return copy


def test_words_are_trained_from_a_mined_repository(radar, library, tmp_path):
    pytest.importorskip("gensim")
    assert "rich" in radar("train", "corpus", library("rich"), "--no-listed", "--corpus", "corpus").stdout
    for out in ("first", "second"):
        assert radar("train", "words", "--corpus", "corpus", "--out", out).returncode == 0
    first, second = (tmp_path / out / "words.safetensors" for out in ("first", "second"))
    assert first.read_bytes() == second.read_bytes()
    assert len(load_vocabulary(first).neighbours("render")) == 5


def test_own_weights_are_trained_named_in_the_settings_and_calibrated(
    radar, library, write, tmp_path, models
):
    trained = radar("train", "fit", library("jinja2"), "--out", "weights", "--epochs", "1", "--batch", "32")
    assert "Validation loss fell" in trained.stderr
    card = (tmp_path / "weights/encoder.md").read_text()
    assert all(fact in card for fact in (models.encoder_id.revision, "jinja2", "radar train fit"))

    write("radar.toml", "encoder-weights = 'weights'")
    assert "not calibrated" in radar("models", "list").stdout
    assert "needs 1,000 methods" in radar("models", "calibrate", write("small/a.py", TYPO).parent).stderr
    assert (
        radar("models", "calibrate", library("fsspec"), library("click"), "--out", "weights").returncode == 0
    )
    done = radar("names", "scan", "small", "--format", "json")
    assert done.stderr == ""
    assert json.loads(done.stdout)["findings"][0]["suggestions"][0] == "load_settings"


def test_an_unknown_model_is_calibrated_once_before_it_is_used(radar, write, tiny):
    write("a.py", TYPO)
    command = ("names", "scan", "--encoder", tiny["encoder"], "--namer", tiny["causal"])
    first, second = radar(*command), radar(*command)
    assert "not calibrated yet" in first.stderr
    assert "load_settings" in first.stdout
    assert (second.stdout, second.stderr) == (first.stdout, "")


def test_two_processes_share_the_training(library, tiny, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["fit", library("jinja2"), "--encoder", tiny["encoder"], "--out", "weights", "--device", "cpu"]
    options += ["--epochs", "2", "--batch", "16", "--learning-rate", "0.01"]
    launch = [
        sys.executable,
        "-m",
        "accelerate.commands.launch",
        "--cpu",
        "--num_processes=2",
        "--num_machines=2",
    ]
    launch += ["--main_process_ip=127.0.0.1", f"--main_process_port={port}"]
    runs = [
        subprocess.Popen(
            [*launch, f"--machine_rank={rank}", "-m", "radarcli", "train", *options],
            cwd=tmp_path,
            env=os.environ | {"RANK": str(rank), "WORLD_SIZE": "2", "OMP_NUM_THREADS": "1"},
            stderr=subprocess.PIPE,
            text=True,
        )
        for rank in range(2)
    ]
    first, second = (run.communicate(timeout=300)[1] for run in runs)
    assert [run.returncode for run in runs] == [0, 0], first + second
    assert "Validation loss fell" in first
    assert "Validation loss" not in second
    assert "2 x CPU" in (tmp_path / "weights/encoder.md").read_text()
    assert torch.load(tmp_path / "weights/checkpoint.pt")["identity"][-1] == 2


def test_too_little_code_to_train_on(radar, write):
    done = radar("train", "fit", write("small/a.py", TYPO).parent, "--out", "weights")
    assert done.returncode == 2
    assert "name more code" in done.stderr


def test_eval_scan_plants_every_kind_and_leaves_the_code_alone(radar, library, tmp_path, models):
    folder = tmp_path / library("jinja2")
    before = {path: path.read_bytes() for path in folder.rglob("*.py")}
    report = json.loads(radar("eval", "scan", "jinja2", "--faults", "8", "--format", "json").stdout)
    assert before == {path: path.read_bytes() for path in folder.rglob("*.py")}
    assert (
        report["untouched"]["flagged"]["radar"]
        == len(report["false_alarms"])
        < 0.01 * report["untouched"]["total"]
    )
    assert len(report["planted"]) == 10
    assert all(kind["total"] >= 8 for kind in report["planted"].values())
    typos = report["planted"]["all one-letter typos"]
    assert typos["flagged"]["radar"] >= 0.75 * typos["total"] > typos["flagged"]["typos"] > 0
    assert "untouched code" in radar("eval", "scan", "jinja2", "--faults", "8").stdout
