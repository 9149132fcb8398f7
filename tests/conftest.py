import os
import pty
import shutil
import string
import subprocess
import sys
import textwrap
from contextlib import suppress

import hypothesis
import pytest

from radarcli.config import Settings
from radarcli.progress import SILENT
from radarcli.syntax.records import Source

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RADAR_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        # The same editor on every machine, whatever the hub gives.
        patch.setenv("RADAR_EDITOR", "smollm2")
        # Commands use the server, as they do for a developer.
        patch.delenv("CI", raising=False)
        patch.delenv("RADAR_NO_SERVER", raising=False)
        yield
        subprocess.run([sys.executable, "-m", "radarcli", "server", "stop"], capture_output=True, check=True)


@pytest.fixture(autouse=True)
def _no_server_left(tmp_path):
    """The server of a test that has its own cache ends with its folder."""
    yield
    shutil.rmtree(tmp_path / "cache/server", ignore_errors=True)


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    return write_file


@pytest.fixture
def radar(tmp_path):
    """Runs the real command in the test's folder.

    `limit` is for ulimit. Other keyword arguments are environment variables.
    """

    def run(*arguments, stdin="", limit="", **environment):
        command = [sys.executable, "-m", "radarcli", *map(str, arguments)]
        if limit:
            command = ["sh", "-c", f'ulimit {limit} && exec "$@"', "sh", *command]
        if any(name.startswith(("HF_", "RADAR_CACHE_DIR")) for name in environment):
            environment.setdefault("RADAR_NO_SERVER", "1")  # Or each would leave a server of its own.
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | environment, input=stdin, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        assert "internal error" not in done.stderr
        return done

    return run


@pytest.fixture
def on_terminal(tmp_path):
    """Runs the real command on a terminal where the answers are typed. Returns its status and output."""

    def run(*arguments, typed):
        ours, theirs = pty.openpty()
        command, shown = [sys.executable, "-m", "radarcli", *arguments], b""
        with subprocess.Popen(command, cwd=tmp_path, stdin=theirs, stdout=theirs, stderr=theirs) as process:
            os.close(theirs)
            os.write(ours, typed.encode() + b"\x04")
            with suppress(OSError):
                while piece := os.read(ours, 4096):
                    shown += piece
        os.close(ours)
        return process.returncode, shown.decode()

    return run


@pytest.fixture
def git(tmp_path):
    def run(*arguments, stdin=None, check=True):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
        return subprocess.run(command, cwd=tmp_path, input=stdin, check=check, capture_output=True).stdout

    return run


@pytest.fixture(scope="session")
def models():
    """The real default models."""
    from radarcli.models.toolbox import Toolbox

    toolbox = Toolbox(Settings())
    toolbox.pull()
    return toolbox


@pytest.fixture
def scan(models, write, tmp_path, monkeypatch):
    """Writes files and scans them in this process, with the real default models."""
    from radarcli.scan.calibration import find_calibration
    from radarcli.scan.reading import open_projects
    from radarcli.scan.scanner import Scanner
    from radarcli.scan.verdicts import Options

    monkeypatch.chdir(tmp_path)

    def run(files, only=".", settings=None, **options):
        for name, content in files.items():
            write(name, content)
        settings = settings or Settings()
        scanner = Scanner(settings, Options(**options), models, find_calibration(models), SILENT)
        return scanner.scan(open_projects([tmp_path / only], settings))

    return run


@pytest.fixture
def sources_of():
    from radarcli.syntax.languages import language_of

    return lambda files: [
        Source(path, language_of(path).name, textwrap.dedent(text).encode()) for path, text in files.items()
    ]


@pytest.fixture
def project_of(sources_of):
    from radarcli.scan.project import Project
    from radarcli.syntax.methods import parse_source

    return lambda files: Project([parse_source(source) for source in sources_of(files)])


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Folders of small models of each kind with random weights, which need no hub."""
    import torch
    import transformers
    from tokenizers import Tokenizer, decoders, pre_tokenizers, processors
    from tokenizers.models import BPE

    merges = [("Ġ", letter) for letter in string.ascii_lowercase]
    letters = ["<s>", "<pad>", "</s>", *sorted(pre_tokenizers.ByteLevel.alphabet()), *map("".join, merges)]
    tokenizer = Tokenizer(BPE({letter: number for number, letter in enumerate(letters)}, merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)])
    tokenizer.decoder = decoders.ByteLevel()
    shape = {
        "vocab_size": len(letters),
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 3,
        "num_attention_heads": 2,
        "initializer_range": 0.1,
    }
    torch.manual_seed(0)
    built = {
        "encoder": transformers.BertModel(transformers.BertConfig(**shape)),
        "other encoder": transformers.BertModel(transformers.BertConfig(**shape)),
        "causal": transformers.LlamaForCausalLM(transformers.LlamaConfig(**shape)),
        "unixcoder": transformers.RobertaModel(transformers.RobertaConfig(**shape)),
    }
    folders = {}
    for name, model in built.items():
        folders[name] = tmp_path_factory.mktemp("model")
        model.save_pretrained(folders[name])
        tokenizer.save(str(folders[name] / "tokenizer.json"))
    return folders


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    import torch

    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a CUDA device")
    return torch.device(request.param)
