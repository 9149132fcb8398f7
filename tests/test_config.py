import pytest

from radarcli.config import Settings, load_settings
from radarcli.errors import RadarError


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project/.git").mkdir(parents=True)
    (tmp_path / "project/src").mkdir()
    return tmp_path / "project"


def test_settings_above_the_repository_do_not_apply(project):
    (project.parent / "radar.toml").write_text('device = "cpu"')
    assert load_settings(project / "src") == Settings()


def test_nearest_file_with_settings_wins(project):
    (project / "pyproject.toml").write_text('[tool.radar]\nallow-words = ["teh"]\nallow_names = ["foo"]')
    (project / "src/pyproject.toml").write_text("[tool.other]")
    (project / "src/a.py").touch()
    expected = Settings(allow_words=("teh",), allow_names=("foo",), folder=project)
    assert load_settings(project / "src/a.py") == expected

    (project / "radar.toml").write_bytes(b'\xef\xbb\xbfversion = 1\r\ndevice = "cuda:1"\r\n')
    assert load_settings(project / "src") == Settings(device="cuda:1", folder=project)


def test_local_models_resolve_against_the_file(project):
    (project / "radar.toml").write_text('encoder = "../m"\nencoder-weights = "w"\nnamer = "org/model"')
    settings = load_settings(project / "src")
    assert settings.encoder == str(project.parent / "m")
    assert settings.encoder_weights == str(project / "w")
    assert settings.namer == "org/model"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"exclud = []", "did you mean 'exclude'"),
        (b"hook-block = 1", "true or false"),
        (b"hook-timeout = 0", "up to 3600 seconds"),
        (b"zzz = 1", "use one of exclude, allow-words"),
        (b'folder = "x"', "unknown setting 'folder'"),
        (b'"a\\nb" = 1', "unknown setting"),
        (b"[tool.radar]", "no table header"),
        (b'exclude = "a"', "list of strings"),
        (b"exclude = [1]", "list of strings"),
        (b"namer = 3", "write a string"),
        (b'namer = ""', "write a string"),
        (b'device = "gpu"', "use auto, cpu"),
        (b"allow-words = []\nallow_words = []", "set twice"),
        (b"later = 1\nversion = 2", "upgrade radar"),
        (b"version = true", "write version = 1"),
        (b"exclude = [", "not valid TOML"),
        ("exclude = []".encode("utf-16"), "not valid TOML"),
    ],
)
def test_a_mistake_gets_one_line_with_the_file_and_a_remedy(project, content, expected):
    (project / "radar.toml").write_bytes(content)
    with pytest.raises(RadarError, match=expected) as raised:
        load_settings(project)
    assert str(raised.value).startswith(str(project / "radar.toml"))
    assert "\n" not in str(raised.value)


def test_tool_radar_must_be_a_table(project):
    (project / "pyproject.toml").write_text("[tool]\nradar = 1")
    with pytest.raises(RadarError, match="not a table"):
        load_settings(project)
