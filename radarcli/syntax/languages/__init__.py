"""The languages that radar reads: a table and a query file each. Importing this loads no grammar."""

from radarcli.syntax.languages import c, csharp, go, java, javascript, php, python, ruby, rust
from radarcli.syntax.languages.table import Language

__all__ = ["LANGUAGES", "Language", "language_of"]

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
