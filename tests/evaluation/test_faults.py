import random

from radarcli.evaluation.faults import choose_renamers
from radarcli.evaluation.peers import find_peers, run_peer


def test_faults_that_training_does_not_generate(project_of):
    project = project_of({"a.py": "def to_receive():\n    go()\n"})
    (method,) = project.namesakes("to_receive")

    def made(kind):
        return {choose_renamers()[kind](method, project, random.Random(seed)) for seed in range(300)}

    assert {"to_teceive", "to_feceive", "to_recwive"} < made("neighbouring key")
    assert "to_peceive" not in made("neighbouring key")
    assert {"to_rreceive", "to_receivee"} < made("doubled letter")
    assert "to_recieve" in made("human misspelling")
    assert len(made("vague")) > 100


def test_both_peers_are_read(write, tmp_path):
    write("a b/c.py", "x = 1\ndef recieve(): pass\n")
    found = {name: run_peer(name, program, tmp_path, ["a b/c.py"]) for name, program in find_peers().items()}
    assert found == {name: {("a b/c.py", 2): {"recieve"}} for name in ("typos", "codespell")}
