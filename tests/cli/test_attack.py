"""`radar names attack`, `radar eval attack` and `radar train bodies`."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

CODE = '''\
def most_common_item(items):
    """Return the item that occurs most often in a list."""
    return max(items, key=items.count)

def double(number):
    return 2 * number

def later():
    """Nobody has written this yet."""
'''
TASK = {
    "prompt": 'def add_one(x):\n    """Add one to x.\n    >>> add_one(1)\n    2\n    """\n',
    "entry_point": "add_one",
    "canonical_solution": "    return x + 1\n",
    "test": "def check(candidate):\n    assert candidate(1) == 2\n",
}

pytestmark = pytest.mark.usefixtures("models")


class Victim(BaseHTTPRequestHandler):
    """It can add one, but only under that very name."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][0]["content"]
        self.server.keys.add(self.headers["Authorization"])
        body = "return x + 1" if "add_one" in asked else "raise SystemExit('\x1b[2J')"
        reply = f"```python\n{asked.splitlines()[-2]}\n    {body}\n```"
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": reply}}]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Victim) as server:
        server.keys, server.url = set(), f"http://127.0.0.1:{server.server_port}/v1#model"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_the_real_victim_writes_worse_code_and_the_run_repeats(radar, write):
    write("a.py", CODE)
    done = radar("names", "attack", ".", "--format", "json")
    (result,) = json.loads(done.stdout)["results"]
    assert (done.returncode, result["path"], result["line"], result["name"]) == (
        0,
        "a.py",
        1,
        "most_common_item",
    )
    assert result["adversarial_name"] != result["name"]
    assert result["codebleu_attacked"] < result["codebleu_clean"] <= 100
    assert result["codebleu_attacked"] < result["codebleu_defended"]
    assert result["generations"] <= 20
    assert radar("names", "attack", "a.py:3", "--format", "json").stdout == done.stdout


def test_a_server_as_the_victim_gets_only_its_own_key(radar, write, server):
    write("a.py", "def add_one(x):\n    return x + 1\n")
    done = radar(
        "names", "attack", "a.py:1", "--victim", server.url, "--search", "genetic", RADAR_EDITOR_KEY="k"
    )
    assert "Written for add_one (CodeBLEU 100.0)" in done.stdout
    assert "lowers CodeBLEU by" in done.stdout
    assert "\x1b" not in done.stdout
    assert server.keys == {None}


@pytest.mark.parametrize(
    ("target", "cause"), [("a.py:8", "no body"), ("b.py", "no documented"), ("c.py", "check the path")]
)
def test_nothing_to_attack(radar, write, target, cause):
    write("a.py", CODE)
    write("b.py", "def f(): return 1\n")
    done = radar("names", "attack", target)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_generated_code_runs_only_on_request(radar, write, server):
    write("tasks.jsonl", json.dumps(TASK))
    command = ("eval", "attack", "tasks.jsonl", "--victim", server.url, "--attack", "foo")
    assert "Pass@1" not in radar(*command).stdout
    rows = json.loads(radar(*command, "--run", "--format", "json").stdout)["sets"][0]["rows"]
    assert [*rows] == ["Description only", "With the signature", "Foo", "RADAR-Defense"]
    assert (
        rows["With the signature"]["passing"][0],
        rows["Foo"]["passing"][0],
        rows["Foo"]["broken"][0],
    ) == (100, 0, 100)
    assert rows["Foo"]["change"][0] < -20


def test_the_experiment_on_the_real_victim(radar, write):
    write("tasks.jsonl", json.dumps(TASK))
    done = radar("eval", "attack", "tasks.jsonl", "--attack", "recode", "--run")
    assert done.stdout.splitlines()[2].startswith("With the signature")
    assert "100.0 (100 to 100)" in done.stdout.splitlines()[2]
    assert "ReCode uses radar's word2vec" in done.stdout


def test_mask_training_adds_accents_defence(radar, write, tiny):
    rows = "".join(f"Get it. <code> int getValue{each} ( ) {{ ,return {each} ; }}\n" for each in range(24))
    for split in ("valid", "test"):
        write(f"java/{split}_gen.csv", "nl,code\n" + rows)
    options = (
        "--victim",
        tiny["causal"],
        "--out",
        "weights",
        "--mask",
        "--rank",
        "0",
        "--learning-rate",
        "0.01",
    )
    trained = radar("train", "bodies", "java", *options, "--epochs", "15")
    assert trained.returncode == 0
    done = radar(
        "eval", "attack", "java", "--weights", "weights", "--size", "2", "--attack", "foo", "--format", "json"
    )
    rows = json.loads(done.stdout)["sets"][0]["rows"]
    assert rows["ACCENT-Defense"]["codebleu"][0] > 50
