"""What a resolver says about the places where a name is written."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from tree_sitter import Node

from radarcli.editing.code import Code
from radarcli.editing.splices import Splice
from radarcli.syntax.records import Method


class Reference(Enum):
    ours = auto()
    other = auto()
    unknown = auto()


class Doubt(NamedTuple):
    """A place that only the user can decide about."""

    code: Code
    offset: int
    reason: str
    splice: Splice | None
    """What renaming it would be. Some places can only be warned of."""

    @property
    def line(self) -> int:
        return self.code.row(self.offset) + 1


@dataclass
class Family:
    """The definitions that must keep sharing a name."""

    methods: list[Method]
    is_member: bool
    imposed: str = ""
    """Why code outside the project chooses the name."""
    doubts: list[Doubt] = field(default_factory=list)
    unseen: list[str] = field(default_factory=list)
    """Its classes' bases that cannot be read."""


class Resolver(Protocol):
    family: Family

    def resolve(self, code: Code, node: Node) -> Reference:
        """For a name in code that is spelled as the family's."""
        ...

    def resolve_string(self, code: Code, node: Node) -> Reference: ...

    def find_clash(self, new: str, renamed: list[tuple[Code, Node]]) -> str:
        """Why the new name would change what some code means; or nothing."""
        ...


def weigh_targets(ours: list[bool]) -> Reference:
    """For a use, from whether each definition that it may reach is of the family."""
    if not ours or any(ours) != all(ours):
        return Reference.unknown
    return Reference.ours if ours[0] else Reference.other
