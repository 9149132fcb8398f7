import os
import subprocess
import sys
from pathlib import Path

import pytest

from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.scan.reading import display_path, open_projects
from radarcli.syntax.limits import MAX_FILE_BYTES


def write(*names, text="def run(): pass\n"):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def snapshots_of(*names, exclude=()):
    return open_projects([Path(name) for name in names], Settings(exclude=exclude, folder=Path.cwd()))


def scan(*names, exclude=()):
    """The display paths that are selected, and the reason for each that is skipped."""
    snapshots = snapshots_of(*names, exclude=exclude)
    selected = sorted(display_path(each.root, path) for each in snapshots for path in each.selected)
    return selected, {entry.path: entry.reason for each in snapshots for entry in each.skipped}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


@pytest.fixture(params=["git", "marker", "refused by git"])
def project(request, folder):
    """Each way of listing a project must give the same answers."""
    if request.param == "git":
        git("init")
    else:
        write("go.mod" if request.param == "marker" else ".git", text="")
    return folder


def test_one_file_brings_its_whole_project(project, monkeypatch):
    write("src/b.py", "src/a.go", "src2/c.py", "notes.txt", "vendor/v.py")
    monkeypatch.chdir("src2")
    (snapshot,) = snapshots_of("../src/b.py")
    assert (snapshot.root, snapshot.selected, snapshot.skipped) == (project, {"src/b.py"}, ())
    assert [(each.path, each.language) for each in snapshot.sources] == [
        ("src/a.go", "go"),
        ("src/b.py", "python"),
        ("src2/c.py", "python"),
    ]
    assert scan("../src") == (["../src/a.go", "../src/b.py"], {})


def test_gitignore_files_nest(project):
    write(".gitignore", text="\ufeff*.js\r\n/top.py\r\nout/\r\n!out/kept.py\r\n!\r\n[z-a]\r\nend\\")
    write("src/.gitignore", text="!kept.js\nlocal.py")
    write("a.js", "top.py", "local.py", "out/kept.py", "src/kept.js", "src/top.py", "src/deep/local.py")
    assert scan(".") == (["local.py", "src/kept.js", "src/top.py"], {})


def test_foreign_code_is_listed_once_with_a_reason(project):
    write("a.py", "a_pb2.py", "web/node_modules/x/a.js", "web/node_modules/b.js", "e/pyvenv.cfg", "e/a.py")
    write("huge.py", text="#" * (MAX_FILE_BYTES + 1))
    selected, skipped = scan(".")
    assert selected == ["a.py"]
    assert "larger than" in skipped.pop("huge.py")
    assert skipped == {
        "a_pb2.py": "generated code",
        "e": "a virtual environment",
        "web/node_modules": "vendored code",
    }


def test_named_paths_override_gitignore_and_vendoring_and_count_once(project):
    write(".gitignore", text="scratch.py\nout/")
    write("a.py", "scratch.py", "out/o.py", "vendor/lib/v.py")
    assert scan("scratch.py") == (["scratch.py"], {})
    everything = scan(".", "a.py", "./a.py", "scratch.py", "out", "vendor", "vendor/lib", "vendor/lib/v.py")
    assert everything == (["a.py", "out/o.py", "scratch.py", "vendor/lib/v.py"], {})


def test_naming_one_vendored_file_leaves_the_rest_skipped(project):
    write("a.py", "vendor/lib/v.py", "vendor/w.py")
    assert scan(".", "vendor/w.py") == (["a.py", "vendor/w.py"], {"vendor": "vendored code"})


def test_excludes_hold_for_named_paths(project):
    write("a.py", "old/b.py", "src/c_test.py", "src/old/d.py")
    exclude = ("/old/", "*_test.py")
    assert scan(".", exclude=exclude) == (["a.py", "src/old/d.py"], {})
    assert scan("old/b.py", exclude=exclude) == ([], {"old/b.py": "excluded in the settings"})


def test_links(project):
    write("z.py", "lib/l.py", "../outside.py", "script")
    links = {"a.py": "z.py", "out.py": "../outside.py", "gone.py": "x", "loop": ".", "s.py": "script"}
    for name, target in links.items():
        Path(name).symlink_to(target)
    assert scan(".") == (
        ["lib/l.py", "s.py", "z.py"],
        {
            "a.py": "the same file as z.py",
            "gone.py": "a broken link",
            "loop": "a link to a folder",
            "out.py": "a link that leads out of the project",
        },
    )
    assert scan("a.py", "z.py") == (["z.py"], {})


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse undecodable names")
def test_odd_paths_survive(project):
    names = sorted([os.fsdecode(b"caf\xe9/a.py"), "[red] 名前\n.py"])
    write(*names)
    assert scan(".") == scan(*names) == (names, {})


def test_an_unreadable_file_is_skipped(project, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    write("a.py")
    monkeypatch.setattr("radarcli.scan.reading.open", refuse, raising=False)
    assert scan(".") == ([], {"a.py": "cannot be read (Permission denied)"})


def test_submodules_and_deleted_files():
    write("../library/l.py", "a.py", "deleted.py")
    git("-C", "../library", "init")
    git("-C", "../library", "add", ".")
    git("-C", "../library", "commit", "-m", "Start")
    git("init")
    git("-c", "protocol.file.allow=always", "submodule", "add", str(Path("../library").resolve()), "sub")
    git("add", ".")
    Path("deleted.py").unlink()
    assert scan(".") == (["a.py"], {"sub": "a separate git repository"})
    assert scan(".", "sub") == (["a.py", "sub/l.py"], {})


def test_an_installed_package_is_its_own_project(project):
    write("a.py", ".venv/pyvenv.cfg", ".venv/site-packages/p/x.py", ".venv/site-packages/q/y.py")
    (snapshot,) = snapshots_of(".venv/site-packages/p")
    assert (snapshot.root, len(snapshot.sources)) == (project / ".venv/site-packages/p", 1)


def test_a_loose_files_project_is_its_folder_and_never_home(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder))
    git("init")
    write("package.json", "home.py", "loose/a.py", "loose/b.py", "loose/deep/c.py")
    (snapshot,) = snapshots_of("loose/a.py")
    assert (snapshot.root, [each.path for each in snapshot.sources]) == (folder / "loose", ["a.py", "b.py"])


def test_an_empty_folder_gives_an_empty_snapshot():
    assert [each.sources for each in snapshots_of(".")] == [()]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("absent.py", "No such file or directory; check the path"),
        ("notes.txt", "not a supported file type; .*python"),
        ("huge.py", "larger than .*; name a folder"),
        ("pipe.py", "not a regular file; name a folder"),
    ],
)
def test_nothing_to_scan_is_an_error(project, name, expected):
    write("notes.txt")
    write("huge.py", text="#" * (MAX_FILE_BYTES + 1))
    os.mkfifo("pipe.py")
    with pytest.raises(RadarError, match=f"cannot scan {name}: {expected}"):
        scan(name)


def test_an_unsupported_file_beside_a_source_is_only_skipped(project):
    write("a.py", "notes.txt")
    assert scan("a.py", "notes.txt") == (["a.py"], {"notes.txt": "not a supported file type"})
