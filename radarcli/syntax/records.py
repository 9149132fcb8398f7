"""What the parser reads and what it finds."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    path: str
    """Relative to the project's root, with forward slashes."""
    language: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Method:
    """A named function of any kind. Its text has LF line ends, whatever the file has."""

    path: str
    language: str
    name: str
    line: int
    column: int
    """Of the name; both count from 1, and columns count characters."""
    end_line: int
    owner: str = ""
    """The nearest class, struct, receiver, module or enclosing function."""
    bases: tuple[str, ...] = ()
    """What the owner extends or implements, as bare type names."""
    decorators: tuple[str, ...] = ()
    """Decorators, annotations and attributes, as dotted names without arguments."""
    parameters: str = ""
    """As written, without the brackets."""
    return_type: str = ""
    doc: str = ""
    """The doc comment or docstring, without its markers."""
    body: str = ""
    """As written and dedented, with its braces and without the docstring; empty for a declaration."""
    returns: tuple[str, ...] = ()
    """The sorted, distinct ways out, from the declared type or else from the method's own statements:
    nothing, boolean, number, string, collection, unknown, yields; and raises, from the statements alone."""
    nested: bool = False
    """Defined inside another function."""
    test: bool = False
    """Part of a test suite, by its path or by its marks."""
    exempt: str = ""
    """Why the author cannot choose this name; empty when they can."""


@dataclass(frozen=True, slots=True)
class ParsedFile:
    path: str
    language: str
    methods: tuple[Method, ...]
    """In source order."""
    tokens: tuple[str, ...]
    """Every distinct identifier-shaped run of characters, comments and strings included."""
    error_line: int = 0
    """The line of the first syntax error, or 0."""
