import textwrap

import pytest

from radarcli.progress import SILENT
from radarcli.renaming.plans import plan_rename
from radarcli.scan.places import Place


@pytest.fixture
def plan(write, tmp_path, monkeypatch):
    """Plans to rename the first OURS of the first file. OURS and UNSURE are written as `old`."""
    monkeypatch.chdir(tmp_path)
    write("radar.toml", "")

    def run(files, old="load_all", new="read_all"):
        for name, text in files.items():
            write(name, text.replace("OURS", old).replace("UNSURE", old))
        name, text = next(iter(files.items()))
        return plan_rename(Place(tmp_path / name, text[: text.index("OURS")].count("\n") + 1), new, SILENT)

    return run


@pytest.fixture
def check(plan):
    """Each OURS is renamed, each UNSURE is left to the user, and nothing else is touched."""

    def run(files, old="load_all", new="read_all"):
        made = plan(files, old, new)
        for accepted, unsure in (((), old), (made.doubts, new)):
            after = {patch.path: patch.after.decode() for patch in made.make_patches(accepted)}
            for name, text in files.items():
                before = textwrap.dedent(text).replace("OURS", old).replace("UNSURE", old)
                expected = textwrap.dedent(text).replace("OURS", new).replace("UNSURE", unsure)
                assert after.get(name, before) == expected
        assert all(doubt.splice for doubt in made.doubts)
        return made

    return run
