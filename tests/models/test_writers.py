import pytest
import torch

from radarcli.models.causal import Causal
from radarcli.models.causal_writer import CausalWriter
from radarcli.models.protocols import Stub
from radarcli.models.stubs import drop_opening, find_end, write_prompt

PYTHON, JAVA = Stub("python", "Add one.", "def inc(a):"), Stub("java", "Add one.", "int inc(int a) {")


def test_bodies_written_together_are_those_of_plain_generation(tiny, device):
    network = Causal(tiny["causal"], torch.float32).to(device)
    writer, stubs = CausalWriter(network), [PYTHON, PYTHON._replace(opening="def other(a):"), JAVA, PYTHON]
    expected = []
    for prompt in (network.encode(write_prompt(each)) for each in stubs):
        given = torch.tensor([prompt], device=device)
        row = network.model.generate(
            given, do_sample=False, max_new_tokens=12, suppress_tokens=writer.banned
        )[0]
        text = network.tokenizer.decode(row[len(prompt) :].tolist()).removesuffix("</s>")
        expected.append(text[: find_end(text)])
    assert writer.write_bodies(stubs, 12) == expected
    assert writer.write_starts(stubs) == writer.write_bodies([JAVA._replace(opening="x"), *stubs], 7)[1:]
    writer.write_starts(stubs)
    assert writer.write_bodies(stubs[1:3], 12) == expected[1:3]


@pytest.mark.parametrize(
    ("stub", "reply", "rest"),
    [
        (PYTHON, "import x\n# inc(a)\ndef inc(a) -> int:\n    return a\n\nprint(inc(1))", "\n    return a\n"),
        (PYTHON, "return a", "\n    return a"),
        (JAVA, "// Add one.\npublic int inc(int a) {\n  return a;\n}", "\n  return a;"),
        (JAVA, "class A {\n  int inc(int a) {\n    return a;\n  }\n  void b() {}\n}", "\n  return a;"),
        (JAVA, "int inc ( int a ) { return a ; }", " return a ; }"),
        (PYTHON._replace(opening="def"), "def g(b):\n    return b", " g(b):\n    return b"),
    ],
)
def test_a_whole_function_is_cut_to_its_body(stub, reply, rest):
    assert drop_opening(reply, stub) == rest
