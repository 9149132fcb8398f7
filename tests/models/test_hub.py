"""Downloads, through the real command, from a stand-in hub on the loopback address."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from radarcli.models.catalog import ALIASES, ModelId, identify

COMMIT = "a" * 40
FILES = {
    "config.json": b"{}",
    "tokenizer.json": b"{}",
    "model.safetensors": b"0" * 3_000_000,
    "modeling_remote.py": b"raise SystemExit",
    "pytorch_model.bin": b"pickle",
}
PULL = ("models", "pull", "--encoder", "team/model", "--namer", "team/model", "--editor", "team/model")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        if "team/model" not in self.path:
            self.send_error(404)
            return b""
        listing = {"id": "team/model", "sha": COMMIT}
        listing["siblings"] = [{"rfilename": name} for name in FILES]
        body = FILES.get(self.path.rpartition("/")[2], json.dumps(listing).encode())
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        self.wfile.write(self.server.damage(body) if self.path.endswith("safetensors") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.damage = [], bytes
        server.environment = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_ETAG_TIMEOUT": "30",
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_pull_gives_the_size_takes_only_data_and_then_leaves_the_network_alone(radar, hub, tmp_path):
    first = radar(*PULL, **hub.environment)
    assert first.returncode == 0
    assert first.stderr.splitlines() == [
        "Downloading team/model (3 MB); this happens once.",
        "The models are on this machine.",
    ]
    saved = {path.name for path in (tmp_path / "hub").glob("*/snapshots/*/*")}
    assert saved == {"config.json", "tokenizer.json", "model.safetensors"}
    hub.requests.clear()
    assert radar(*PULL, **hub.environment).returncode == 0
    assert hub.requests == []


@pytest.mark.parametrize("damage", [lambda body: body[:1000], lambda body: body.replace(b"0", b"1", 1)])
def test_a_broken_download_is_named_and_the_next_one_mends_it(radar, hub, tmp_path, damage):
    hub.damage = damage
    done = radar(*PULL, **hub.environment)
    assert done.returncode == 2
    assert done.stderr.splitlines()[1:] == [done.stderr.splitlines()[-1]]
    assert "team/model" in done.stderr
    assert "radar models pull" in done.stderr
    hub.damage = bytes
    assert radar(*PULL, **hub.environment).returncode == 0
    assert (
        next((tmp_path / "hub").glob("*/snapshots/*/*.safetensors")).read_bytes()
        == FILES["model.safetensors"]
    )


def test_a_disk_that_fills_is_named(radar, hub):
    done = radar(*PULL, limit="-f 1000", **hub.environment)
    assert done.returncode == 2
    assert done.stderr.splitlines()[1:] == [
        "radar: cannot save model team/model: File too large; set HF_HOME to a folder with room"
    ]
    assert radar(*PULL, **hub.environment).returncode == 0


def test_a_model_that_the_hub_lacks(radar, hub):
    done = radar("models", "pull", "--encoder", "team/absent", **hub.environment)
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert "does not give model team/absent (HTTP 404)" in done.stderr


def test_no_network_and_no_model(radar, hub, write):
    write("a.py", "def count_unseen_rows(rows):\n    return len(rows)\n")
    hub.shutdown()
    hub.server_close()
    done = radar("names", "scan", **hub.environment)
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert "cannot be downloaded" in done.stderr
    assert "radar models pull" in done.stderr


def test_known_models_are_pinned_under_either_name():
    assert all(identify(model.name) == model for model in ALIASES.values())
    assert [alias for alias, model in ALIASES.items() if len(model.revision) != 40] == [
        *("unixcoder", "qwen-0.5b", "qwen-1.5b", "plbart", "codet5")
    ]
    assert identify("team/model@v2") == ModelId("team/model", "v2")
