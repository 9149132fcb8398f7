"""The real server's life. Each test has a cache, and so a server, of its own."""

import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import radarcli
from radarcli.errors import RadarError
from radarcli.models.shared import SharedModel
from radarcli.server import address, client, frames
from radarcli.server.lifetime import list_servers, stop_server

ASK = "from radarcli.server.client import run_job; list(run_job('list_models'))"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Its path is too long for a socket's address."""
    monkeypatch.setenv("RADAR_CACHE_DIR", str(folder := tmp_path / ("long " * 30)))
    monkeypatch.setattr(client, "_given_up", False)
    yield folder
    for path in list_servers():
        stop_server(path)


def ask(**environment):
    """The process that answers."""
    subprocess.run([sys.executable, "-P", "-c", ASK], env=os.environ | environment, check=True)
    return [*list_servers().values()]


def wait_for_its_end():
    while list_servers():
        time.sleep(0.05)


def test_start_status_and_stop(radar, models, cache):
    assert radar("server", "status").stdout == "stopped\n"
    assert radar("server", "start").returncode == 0
    status = radar("server", "status").stdout
    assert all(word in status for word in ("running", "encoder", "namer"))
    (path,) = list_servers()
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path.parent, path)] == [0o700, 0o600]
    radar("server", "stop")
    assert (radar("server", "status").stdout, path.exists()) == ("stopped\n", False)


def test_it_starts_once_and_again_over_a_stale_socket():
    (first,) = ask()
    assert ask() == [first]
    os.kill(first, signal.SIGKILL)
    wait_for_its_end()
    assert address.find_socket().exists()
    assert ask() not in ([], [first])


def test_many_clients_start_one_server():
    clients = [subprocess.Popen([sys.executable, "-c", ASK]) for _ in range(6)]
    assert [each.wait() for each in clients] == [0] * 6
    assert len(list_servers()) == 1


@pytest.mark.parametrize("variable", ["CI", "RADAR_NO_SERVER"])
def test_where_it_does_not_start(variable):
    assert ask(**{variable: "true"}) == []


def test_a_folder_that_others_can_enter_is_not_used(cache, radar):
    (cache / "server").mkdir(parents=True)
    (cache / "server").chmod(0o777)
    ask()
    assert not [*(cache / "server").iterdir()]
    assert radar("server", "start").returncode == 2


def test_it_ends_when_idle():
    ask(RADAR_SERVER_IDLE="1")
    assert [*address.find_folder().glob("*.lock")]
    wait_for_its_end()
    assert not address.find_socket().exists()


def test_it_restarts_when_radar_changes(tmp_path):
    copy = shutil.copytree(
        Path(radarcli.__file__).parent, tmp_path / "radarcli", ignore=shutil.ignore_patterns("weights")
    )
    first = ask(PYTHONPATH=str(tmp_path))
    assert ask(PYTHONPATH=str(tmp_path)) == first
    (copy / "__init__.py").write_text('__version__ = "9"\n')
    assert ask(PYTHONPATH=str(tmp_path)) not in ([], first)


def test_nonsense_does_not_end_it():
    first = ask()
    with address.connect(address.find_socket()) as connection:
        frames.send(connection, frames.REQUEST, b"\x80\x04not JSON")
    with address.connect(address.find_socket()) as connection:
        connection.settimeout(None)
        frames.send(connection, frames.REQUEST, (None, "unknown", [], None))
        assert [frames.receive(connection)[0] for _ in range(2)] == [frames.ACCEPTED, frames.FAILED]
    assert ask() == first


def test_models_answer_as_in_process_and_follow_their_files(tiny, tmp_path, device):
    from radarcli.models.loading import load_role

    folder, texts = shutil.copytree(tiny["encoder"], tmp_path / "model"), ["load user", "é \0"]
    encoder = SharedModel("encoder", folder, None, device.type)
    for name in ("encoder", "other encoder"):
        shutil.copytree(tiny[name], folder, dirs_exist_ok=True, copy_function=shutil.copy)
        assert np.array_equal(
            encoder.embed_code(texts), load_role("encoder", tiny[name], None, device.type).embed_code(texts)
        )
    assert encoder.embed_names([]).size == 0

    namer, own = (make("namer", tiny["causal"], None, device.type) for make in (SharedModel, load_role))
    for _ in range(2):  # Its weights are packed in between.
        assert namer.score([("a", " b")]) == pytest.approx(own.score([("a", " b")]), abs=0.01)
    assert len(namer.generate_names(["a"], 3, spaced=True)[0]) == 3
    with pytest.raises(RadarError, match="not a BERT-like encoder"):
        SharedModel("encoder", tiny["causal"], None, device.type).load()
    assert len(list_servers()) == 1


def test_a_call_survives_the_servers_death_and_a_long_one_lets_others_in(tiny):
    encoder, results = SharedModel("encoder", tiny["encoder"], None, "cpu"), []
    encoder.load()
    (process,) = list_servers().values()
    with address.connect(address.find_socket()) as endless:
        endless.settimeout(None)
        request = [["encoder", str(tiny["encoder"]), "", "cpu"], "embed_code", [["word " * 30] * 50_000], {}]
        frames.send(endless, frames.REQUEST, (None, "call_model", request, None))
        assert frames.receive(endless)[0] == frames.ACCEPTED
        assert len(encoder.embed_code(["quick"])) == 1
        with pytest.raises(BlockingIOError):
            endless.recv(1, socket.MSG_DONTWAIT)

    os.kill(process, signal.SIGSTOP)
    call = threading.Thread(target=lambda: results.append(encoder.embed_code(["a"])))
    call.start()
    os.kill(process, signal.SIGKILL)
    call.join()
    assert len(results) == 1
