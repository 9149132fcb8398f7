"""Unpacking, mining and reading back, on archives that are already in the downloads folder."""

import hashlib
import io
import json
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from dataclasses import replace
from importlib import metadata

import pytest

from radarcli.errors import RadarError
from radarcli.progress import SILENT, Progress
from radarcli.training.corpus import build_corpus, read_corpus, read_manifest, read_tokens
from radarcli.training.download import Downloader
from radarcli.training.mining import mine_corpus
from radarcli.training.packages import Package, PackageList
from radarcli.training.unpack import unpack

SHARED = "def count_words(text):\n    return len(text.split())\n"
DOOR = '''class Door(Base):
    def __init__(self):
        self.state = State()

    def open_door(self, key):
        """Turn the ``key``.

        :param key: any key
        """
        return self.lock.turn(key)
'''
JAVA = "class Till {\n  int addTax(int net) { return net + tax(net); }\n}\n"


class Notices(Progress):
    def __init__(self):
        self.lines = []

    def notice(self, text):
        self.lines.append(text)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "corpus/downloads").mkdir(parents=True)
    return tmp_path / "corpus"


def pinned(archive, origin, **fields):
    sha256 = hashlib.sha256(archive.read_bytes()).hexdigest()
    return Package(archive.stem, "1.0", "MIT", origin, file=archive.name, sha256=sha256, **fields)


def tarball(folder, name, files, links=(), **fields):
    archive = folder / "downloads" / f"{name}.tgz"
    with tarfile.open(archive, "w:gz") as tar:
        for path, target in links:
            link = tarfile.TarInfo(path)
            link.type, link.linkname = tarfile.SYMTYPE, target
            tar.addfile(link)
        for path, text in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return pinned(archive, "debian-source", **fields)


def wheel(folder, name, files, **fields):
    archive = folder / "downloads" / f"{name}.whl"
    with zipfile.ZipFile(archive, "w") as output:
        for path, text in files.items():
            output.writestr(path, text)
    return pinned(archive, "pip", **fields)


def write_tree(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return root


def unpacked(folder, package):
    tree = folder / "sources" / package.name
    unpack(package, tree, Downloader(folder / "downloads", "bookworm"))
    return {path.relative_to(tree).as_posix() for path in tree.rglob("[!.]*") if path.is_file()}


def names(folder, split):
    return [(package, method.name) for package, method in read_corpus(folder, split)]


@pytest.fixture
def listing(folder):
    english = tarball(folder, "english", {"./dict/words": "door\nkey\n"}, include=("dict/words",))
    packages = (
        wheel(folder, "doors", {"doors/door.py": DOOR, "doors/text.py": SHARED, "tests/test_a.py": DOOR}),
        wheel(folder, "prose", {"prose.py": SHARED}, split="test"),
        tarball(folder, "tills", {"top/Till.java": JAVA}, split="calibration", languages=("java",)),
    )
    return PackageList("bookworm", english, packages)


def test_only_chosen_sources_and_licences_are_unpacked(folder):
    paths = ["LICENSE", "src/a.py", "src/NOTICE.txt", "src/b.go", "src/run.sh", "src/gpl/c.py", "doc/LICENSE"]
    package = tarball(
        folder, "a", {f"top/{path}": "" for path in paths}, include=("/src/",), exclude=("gpl/",)
    )
    assert unpacked(folder, package) == {"LICENSE", "src/a.py", "src/NOTICE.txt"}


def test_an_archive_cannot_write_outside_its_tree(folder, tmp_path):
    files = {"../up.py": "", str(tmp_path / "absolute.py"): "", "out/through.py": "", "fine.py": ""}
    links = [("out", str(tmp_path)), ("link.py", "fine.py")]
    assert unpacked(folder, tarball(folder, "a", files, links, flat=True)) == {"fine.py", "out/through.py"}
    assert unpacked(folder, wheel(folder, "b", files)) == {"fine.py", "out/through.py"}
    assert {path.relative_to(folder / "sources").parts[0] for path in tmp_path.rglob("*.py")} == {"a", "b"}


def test_a_tree_is_unpacked_again_only_when_its_entry_changes(folder):
    package = wheel(folder, "a", {"a.py": "", "b.py": ""})
    assert unpacked(folder, package) == {"a.py", "b.py"}
    narrower = replace(package, exclude=("b.py",))
    assert unpacked(folder, narrower) == {"a.py"}
    (folder / "downloads/a.whl").unlink()
    assert unpacked(folder, narrower) == {"a.py"}


def test_the_standard_library_is_copied_from_the_interpreter(folder, tmp_path, monkeypatch):
    library = write_tree(tmp_path / "lib", {"json/tool.py": "", "json/tool.pyc": "", "LICENSE.txt": ""})
    monkeypatch.setattr(sysconfig, "get_path", {"stdlib": str(library)}.get)
    assert unpacked(folder, Package("python", "3", "PSF-2.0", "stdlib")) == {"json/tool.py", "LICENSE.txt"}


def test_a_list_is_mined_into_splits_with_twins_left_out_of_train(folder, listing):
    built = mine_corpus(folder, listing, (), SILENT)
    assert built == read_manifest(folder)
    assert names(folder, "train") == [("doors", "open_door")]
    assert names(folder, "calibration") == [("tills", "addTax")]
    assert names(folder, "test") == [("prose", "count_words")]
    assert (folder / "english.txt").read_text() == "door\nkey\n"
    doors = next(package for package in built if package.name == "doors")
    assert (doors.languages, doors.files, doors.found, doors.methods) == (("python",), 3, 5, 1)
    ((_, method),) = read_corpus(folder, "train")
    assert (method.doc, method.bases) == ("Turn the key.", ("Base",))
    assert (doors.root / method.path).read_text() == DOOR


def test_tokens_count_files_and_ignore_the_filters(folder, listing):
    mine_corpus(folder, listing, (), SILENT)
    ((name, counts),) = read_tokens(folder, "train")
    assert (name, counts["key"], counts["count_words"]) == ("doors", 2, 1)


def test_a_corpus_is_reproducible_and_can_be_moved(folder, listing, tmp_path):
    def build():
        mine_corpus(folder, listing, (), SILENT)
        return {path: path.read_bytes() for path in [folder / "manifest.json", *folder.glob("*/*.gz")]}

    assert build() == build()
    moved = folder.rename(tmp_path / "moved")
    assert {package.root.parent for package in read_manifest(moved)} == {moved / "sources"}


def test_installed_packages_are_recorded_as_found(folder, listing):
    installed = tuple(Package(name, "0.1", "MIT", "installed") for name in ("iniconfig", "radar-absent"))
    notices = Notices()
    (package,) = mine_corpus(folder, replace(listing, packages=installed), (), notices)
    assert (package.name, package.version) == ("iniconfig", metadata.version("iniconfig"))
    assert package.methods > 0
    differs, absent = notices.lines
    assert "has 0.1" in differs
    assert "radar-absent is not installed" in absent


def test_repositories_are_mined_in_place_under_distinct_names(folder, tmp_path):
    first = write_tree(tmp_path / "a/app", {"door.py": DOOR, ".gitignore": "out.py\n", "out.py": SHARED})
    second = write_tree(tmp_path / "b", {"pom.xml": "", "app/Till.java": JAVA, "text.py": SHARED}) / "app"
    built = build_corpus(folder, listed=False, repositories=[first, second, first])
    assert [package.root for package in built] == [first, second]
    assert names(folder, "train") == [("app", "open_door"), ("app-2", "addTax")]
    assert [method.path for _, method in read_corpus(folder, "train")] == ["door.py", "Till.java"]


def test_a_corpus_inside_a_repository_stays_out_of_it(folder, listing, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    notices = Notices()
    built = mine_corpus(folder, listing, [tmp_path], notices)
    assert [package.methods for package in built] == [1, 1, 1, 0]
    assert built[-1].files == 0
    assert notices.lines == [f"{tmp_path} has no methods to learn from"]


def test_bad_arguments_are_refused(folder, tmp_path):
    with pytest.raises(RadarError, match="nothing to mine"):
        build_corpus(folder, listed=False)
    with pytest.raises(RadarError, match="not a folder"):
        build_corpus(folder, listed=False, repositories=[tmp_path / "absent"])
    (tmp_path / "file").touch()
    with pytest.raises(RadarError, match="cannot write"):
        build_corpus(tmp_path / "file", listed=False, repositories=[tmp_path])
    with pytest.raises(RadarError, match="choose from train"):
        names(folder, "validation")


@pytest.mark.parametrize("manifest", [None, "{", "[]", json.dumps({"format": 99})])
def test_an_unusable_manifest_names_the_command(folder, manifest):
    if manifest:
        (folder / "manifest.json").write_text(manifest)
    with pytest.raises(RadarError, match="radar train corpus"):
        read_manifest(folder)


def test_a_truncated_file_names_the_command(folder, listing):
    mine_corpus(folder, listing, (), SILENT)
    path = folder / "methods/doors.jsonl.gz"
    path.write_bytes(path.read_bytes()[:30])
    with pytest.raises(RadarError, match="radar train corpus"):
        names(folder, "train")


def test_reading_needs_no_parser():
    code = "import sys, radarcli.training.corpus; print({'tree_sitter', 'pathspec'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
