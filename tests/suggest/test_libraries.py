import zipfile

import pytest

from radarcli.cache import Cache
from radarcli.progress import SILENT
from radarcli.suggest.libraries import Libraries

PACKAGES = ".venv/lib/python3.12/site-packages"


def define(name):
    return f'def {name}():\n    """Boil the water now."""\n'


@pytest.fixture
def names_in(tmp_path, project_of, write, monkeypatch):
    """With a standard library of one function."""
    standard = write("standard/brew.py", define("brew")).parent
    monkeypatch.setattr("radarcli.suggest.installed.sysconfig.get_path", lambda _name: standard)
    monkeypatch.setattr("radarcli.suggest.installed.shutil.which", lambda _program: None)

    def read(language, files):
        with Cache() as cache:
            index = Libraries(tmp_path, project_of(files), cache, SILENT).index(language)
        return [(example.library, example.name) for example in index.examples]

    return read


def test_packages_that_the_project_uses_come_before_the_standard_library(names_in, write):
    write(f"{PACKAGES}/kettle/core.py", define("boil"))
    write(f"{PACKAGES}/kettle/tests/helpers.py", define("fake_boil"))
    write(f"{PACKAGES}/unused/core.py", define("simmer"))
    assert names_in("python", {"a.py": "import kettle"}) == [("kettle", "boil"), ("python", "brew")]


def test_an_upgraded_package_is_read_again(names_in, write):
    for name in ("boil", "boil_water"):
        write(f"{PACKAGES}/kettle/core.py", define(name))
        assert names_in("python", {"a.py": "import kettle"})[0] == ("kettle", name)


def test_node_modules(names_in, write):
    write("node_modules/tea-pot/index.js", "/** Pour the tea out. */\nfunction pourTea() {}\n")
    assert names_in("typescript", {"a.ts": "import pot from 'tea-pot'"})[0] == ("tea-pot", "pourTea")


def test_the_jdks_sources_are_read_from_their_archive(names_in, write, monkeypatch, tmp_path):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "jdk"))
    assert names_in("java", {}) == [("python", "brew")]
    path = write("jdk/lib/src.zip", b"damaged")
    assert names_in("java", {}) == []
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "java.base/java/util/Pot.java", "class Pot {\n/** Fill the pot up. */\nvoid fill() {}\n}"
        )
    assert names_in("java", {}) == [("java", "fill")]
