import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from radarcli.editing.splices import Patch, Splice, format_patches, splice
from radarcli.syntax.text import normalise

LINES = st.lists(st.sampled_from([b"a", "é字".encode(), b"\xe9", b"\n", b"\r\n", b" "])).map(b"".join)
PIECES = [
    b"a",
    b"\xe9",
    b"\n",
    b"\n",
    b"\r\n",
    b"\r",
    b"\f",
    b" ",
    b"\t",
    b"-- ",
    b"++ ",
    b"@@ ",
    b"\\ ",
    b"\xef\xbb\xbf",
]
FILES = st.lists(st.sampled_from(PIECES), max_size=40).map(b"".join)


@given(st.sampled_from([b"", b"\xef\xbb\xbf"]), LINES, LINES, LINES)
def test_bytes_outside_a_splice_stay(mark, before, old, after):
    start = len(normalise(before))
    edited = splice(mark + before + old + after, [Splice(start, start + len(normalise(old)), b"new")])
    assert edited == mark + before + b"new" + after


@settings(max_examples=60)
@given(FILES, FILES)
def test_any_patch_and_its_reverse_restore_the_bytes(before, after):
    assume(before != after)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "a.py")).write_bytes(before)
        for step in (patch := Patch("a.py", before, after), patch.reverse()):
            command = ["git", "apply", "--whitespace=nowarn"]
            subprocess.run(command, input=format_patches([step]), cwd=folder, check=True)
            assert file.read_bytes() == step.after


def test_new_lines_end_as_their_neighbour_does():
    splices = [Splice(4, 5, b"z\nz"), Splice(0, 1, b"x\nx"), Splice(2, 3, b"y\ny")]
    assert splice(b"a\r\nb\nc", splices) == b"x\r\nx\r\ny\ny\nz\r\nz"


@pytest.mark.parametrize("name", ["a.py", 'é [x] "q"\t\\.py'])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"a\r\nb\r\n", b"a\r\nc\r\n"),
        (b"\xe9\nb", b"\xe9\nb\nc"),
        (b"a\rb\r", b"a\rc\r"),
        (b"-- a\n\f\n", b"\f\n"),
    ],
)
def test_git_applies_a_patch_and_its_reverse(write, tmp_path, name, before, after):
    file, patch = write(name, before), Patch(name, before, after)
    for step in (patch, patch.reverse()):
        subprocess.run(["git", "apply"], input=format_patches([step]), cwd=tmp_path, check=True)
        assert file.read_bytes() == step.after
