"""`radar names scan` and `radar models` as users run them, on the real default models."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from importlib.metadata import distribution

import pytest

from radarcli.cache import DATABASE_NAME

SHOP = """\
    # 設定 🎉
    def load_setings(path):
        with open(path) as stream:
            return json.load(stream)


    def count_open_orders(orders):
        return sum(1 for order in orders if order.is_open)


    class Cart:
        def __len__(self):
            return len(self.items)
    """
SCAN = ("names", "scan", "--all", "--format", "json")


@pytest.fixture(autouse=True)
def _pulled(models):
    pass


@pytest.fixture
def library(tmp_path):
    """A real package of several hundred methods."""
    return shutil.copytree(distribution("rich").locate_file("rich"), tmp_path / "rich")


def test_the_json_contract_offline_and_then_without_torch(radar, write):
    write("src/shop.py", SHOP)
    write("src/blob.py", b"\0\1\2")
    first = radar(*SCAN, "src", HF_HUB_OFFLINE="1")
    report = json.loads(first.stdout)
    assert (first.returncode, first.stderr) == (1, "")
    assert (report["version"], report["methods"]) == (1, 3)
    (finding,) = report["findings"]
    assert [finding[key] for key in ("path", "line", "column", "name", "rule")] == [
        *("src/shop.py", 2, 5, "load_setings", "typo")
    ]
    assert finding["suggestions"][0] == "load_settings"
    assert [entry["path"] for entry in report["skipped"]] == ["src/blob.py"]
    scores = {row["name"]: row["score"] for row in report["scores"]}
    assert len(scores) == 3
    assert 0 <= scores["load_setings"] == finding["score"] < 1 < 20 < scores["count_open_orders"] <= 100

    again = radar(*SCAN, "src", PYTHONPROFILEIMPORTTIME="1")
    assert again.stdout == first.stdout
    assert "torch" not in again.stderr


def test_the_text_report_and_a_clean_exit(radar, write):
    write("shop.py", SHOP)
    assert "def load_setings(path):" in radar("names", "scan").stdout
    write("shop.py", SHOP.replace("setings", "settings"))
    done = radar("names", "scan")
    assert (done.returncode, done.stdout) == (0, "Checked 3 methods in 1 file: no findings.\n")


def test_help_imports_no_model_library(radar):
    imports = radar("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in imports
    assert "numpy" not in imports


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, ["absent"], "absent: No such file"),
        ({"a.py": b"\0\1"}, ["a.py"], "binary"),
        ({"a.py": b"x = 1\n" * 1_000_000}, ["a.py"], "cannot scan a.py"),
        ({}, ["--model", "nonsense"], "unknown model 'nonsense'"),
        ({}, ["--device", "tpu"], "unknown device 'tpu'"),
        ({"radar.toml": "exlude = []"}, [], "did you mean 'exclude'"),
        ({"radar.toml": "encoder-weights = 'gone'"}, [], "radar train fit"),
    ],
)
def test_bad_input_gets_one_line(radar, write, files, arguments, cause):
    for name, content in files.items():
        write(name, content)
    done = radar("names", "scan", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_file_scores_the_same_alone_as_in_its_project(scan, library, tmp_path, monkeypatch):
    def scores(only, cache):
        monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / cache))
        result = scan({"radar.toml": ""}, only, every_score=True, invent_names=False)
        assert len(result.findings) <= 0.01 * result.methods
        return [row for row in result.scores if row.path == "rich/text.py"]

    assert scores("rich/text.py", "one") == scores("rich", "other") != []


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("    ", "\t").encode(),
        lambda text: text.encode("cp1252"),
    ],
)
def test_a_file_as_people_save_it(scan, write, save):
    text = write("a.py", SHOP.replace("# 設定 🎉", "import json  # café\n")).read_text("utf-8")
    assert scan({}, every_score=True).scores == scan({"a.py": save(text)}, every_score=True).scores


def test_deep_asks_the_language_model_about_every_judged_method(scan, models, monkeypatch, tmp_path):
    asked, score = [], models.namer.score
    monkeypatch.setattr(models.namer, "score", lambda pairs: asked.append(pairs) or score(pairs))
    monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / "cache"))
    plain = scan({"a.py": SHOP})
    assert asked == []
    assert scan({}, deep=True).findings == plain.findings
    assert [pairs[0][1] for pairs in asked] == [" load setings\n", " count open orders\n"]


def test_concurrent_scans_rebuild_a_corrupt_cache(write, tmp_path):
    write("shop.py", SHOP)
    write(f"cache/{DATABASE_NAME}", b"not a database" * 100)
    environment = os.environ | {"RADAR_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "radarcli", *SCAN]
    runs = [
        subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) for _ in range(2)
    ]
    first, second = (json.loads(run.communicate()[0]) for run in runs)
    assert first == second
    assert len(first["findings"]) == 1


def test_ctrl_c_keeps_the_progress(library, scan, models, monkeypatch, tmp_path):
    monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / "cache"))
    database = tmp_path / "cache" / DATABASE_NAME
    run = subprocess.Popen(
        [sys.executable, "-m", "radarcli", *SCAN, library],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def count_entries():
        try:
            return (
                sqlite3.connect(f"file:{database}?mode=ro", uri=True)
                .execute("SELECT count(*) FROM entries")
                .fetchone()[0]
            )
        except sqlite3.OperationalError:
            return 0

    while count_entries() < 300 and run.poll() is None:
        time.sleep(0.02)
    run.send_signal(signal.SIGINT)
    assert (run.communicate()[1], run.returncode) == ("", 130)

    embedded, embed = [], models.encoder.embed_code
    monkeypatch.setattr(
        models.encoder, "embed_code", lambda texts, **_: embedded.extend(texts) or embed(texts)
    )
    result = scan({}, "rich", every_score=True, invent_names=False)
    assert 0 < len(embedded) < result.methods - 200


def test_models_are_listed_and_pulled(radar):
    assert radar("models", "pull", HF_HUB_OFFLINE="1").returncode == 0
    listing = radar("models", "list").stdout
    assert listing.count("on this machine") == 3
    assert "status   calibrated" in listing
