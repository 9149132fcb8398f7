import pytest

from radarcli.errors import RadarError
from radarcli.naming.descriptions import read_description, read_parameters


@pytest.mark.parametrize(
    "text",
    [
        "Read the user's settings file.",
        "\ufeffRead the user's\r\nsettingsFile.\r\n",
        "Read the user\u2019s\u00a0settings file",
        "/**\n * Read the user's\n * {@code settings} file.\n *\n * @param path where it is\n */",
        '"""Read the user\'s settings_file.\n\nArgs:\n    path: where\n"""',
        "/// Read the user's\n/// settings file.",
        "# Read the user's\r# settings file",
        "read the user's settings file . : param path : where",
    ],
)
def test_a_description_reads_alike_however_it_is_written(text):
    assert read_description(text) == "read the user's settings file"


@pytest.mark.parametrize("text", ["", " \n", "/** */", "?!", "123", "\udcff"])
def test_a_description_needs_words(text):
    with pytest.raises(RadarError, match="has no words"):
        read_description(text)


def test_an_enormous_description_is_refused():
    with pytest.raises(RadarError, match="10,000 characters"):
        read_description("word " * 2001)


def test_parameters_lose_their_brackets():
    assert read_parameters(" (path, size=(1, 2)) ") == "path, size=(1, 2)"
    assert read_parameters("caf\udce9") == "caf?"


def test_colour_codes_from_a_pipe_are_no_words():
    assert read_description("\x1b[1;32mCount the lines.\x1b[0m") == "count the lines"
