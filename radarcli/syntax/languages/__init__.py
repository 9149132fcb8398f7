"""The languages that radar reads: a table and a query file each. Importing this loads no grammar."""

from radarcli.errors import RadarError
from radarcli.syntax.languages import c, csharp, go, java, javascript, php, python, ruby, rust
from radarcli.syntax.languages.table import Language

__all__ = ["LANGUAGES", "Language", "family_of", "language_of", "read_language"]

LANGUAGES: dict[str, Language] = {
    language.name: language
    for language in (
        python.PYTHON,
        java.JAVA,
        javascript.JAVASCRIPT,
        javascript.TYPESCRIPT,
        javascript.TSX,
        go.GO,
        rust.RUST,
        csharp.CSHARP,
        c.C,
        c.CPP,
        ruby.RUBY,
        php.PHP,
    )
}

_BY_EXTENSION = {extension: language for language in LANGUAGES.values() for extension in language.extensions}


def language_of(path: str) -> Language | None:
    """The language of a file, by its extension in any case."""
    _, dot, extension = path.rpartition(".")
    return _BY_EXTENSION.get(dot + extension.lower())


def family_of(language: str) -> str:
    return LANGUAGES[language].family or language


def read_language(text: str) -> str:
    """From its name or one of its extensions, in any case."""
    name = text.strip().lower()
    name = {"c#": "csharp", "golang": "go"}.get(name, name)
    if language := LANGUAGES.get(name) or _BY_EXTENSION.get(f".{name.removeprefix('.')}"):
        return language.name
    raise RadarError(f"unknown language '{text[:40]}'; use one of {', '.join(sorted(LANGUAGES))}")
