"""The shape of a language's table."""

from dataclasses import dataclass
from typing import Literal

CONSTRUCTOR = "constructor"
ABSTRACT = "abstract member"
DISPATCH = "dispatch name"
ENTRY_POINT = "entry point"
FOREIGN = "foreign function"
FRAMEWORK = "framework name"
MAGIC = "magic method"
OVERRIDE = "override"
STANDARD = "standard method"


@dataclass(frozen=True, slots=True)
class Convention:
    """Exempts the methods that meet all its conditions. Each is a regular expression for a whole string."""

    reason: str
    name: str = ""
    owner: str = ""
    """Matches the method's type or one of that type's bases; a free function has neither."""
    decorator: str = ""
    """Matches the last part of a decorator's dotted name."""
    parameters: str = ""


@dataclass(frozen=True, slots=True)
class Language:
    name: str
    extensions: tuple[str, ...]
    casing: Literal["snake", "camel", "pascal"]
    """The usual casing of method names."""
    reserved: frozenset[str]
    """Keywords, and the builtins that a new function name must not shadow."""
    comment: str
    """The line-comment marker."""
    grammar: str
    """The function that gives the tree-sitter grammar, as module:function."""
    queries: tuple[str, ...]
    """The query files beside this one, without their extension."""
    conventions: tuple[Convention, ...] = ()
    overridable: frozenset[str] = frozenset()
    """Reserved names that a method may be written for, though none should be renamed to them."""
    test_marks: str = ""
    """A regular expression for the start of a decorator, as written, that marks a test or a group of them."""
    default_return: Literal["statements", "last expression", "nothing"] = "statements"
    """What tells the result of a function that declares no return type."""
    family: str = ""
    """The language whose functions this one can call as its own, if there is one."""
    c_family: bool = False
    """Has declarators and macros, and uses integers as truth values."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(text: str) -> str:
    """A regular expression that matches any of the space-separated expressions."""
    return "|".join(text.split())
