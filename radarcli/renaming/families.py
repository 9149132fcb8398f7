"""The definitions that must be renamed together, for every language but Python."""

import re

from tree_sitter import Node

from radarcli.editing.code import Code, climb
from radarcli.renaming.declarations import Declarations, Definition, Type
from radarcli.renaming.modules import is_exported_in_place
from radarcli.renaming.namespaces import find_namespace
from radarcli.renaming.uses import Doubt, Family
from radarcli.renaming.variables import find_declaration, find_scope
from radarcli.syntax.languages.table import OVERRIDE
from radarcli.syntax.records import Method
from radarcli.syntax.text import bare_type, decode

_OVERRIDING = (OVERRIDE, "trait member")
_WITHOUT_CALLBACKS = re.compile(
    r"Object|Serializable|Cloneable|Comparable|RandomAccess|\w*(?:Exception|Error)|I?Disposable|(?:Auto)?Closeable"
    r"|Iterable|IEquatable|IComparable|Runnable|EventEmitter|EventTarget"
)
"""Outside bases that call no method of an heir, but for standard ones which no rename accepts."""


class Kin:
    def __init__(self, declarations: Declarations, method: Method) -> None:
        self._declared, self._space, self._name = declarations, declarations.space, method.name
        namesakes = declarations.definitions(method.name)
        self._first = first = next(each for each in namesakes if each.method == method)
        self._types: list[Type] = []
        """Those that have a member of the family, their own or inherited."""
        if is_member := self._is_member(first):
            self.members = self._gather(namesakes)
        else:
            self.members = [each for each in namesakes if self._find_home(each) == self._find_home(first)]
        self.family = Family([each.method for each in self.members], is_member)
        self.is_exported = not method.nested and b"export" in first.code.content
        self.extends_outside_types = any(_extends_outside_types(each) for each in self.members)
        if is_member:
            self._check_outside(namesakes)

    def is_seen_from(self, definition: Definition, code: Code) -> bool:
        """Whether a file could call it by its plain name."""
        if self._is_member(definition) or definition.method.nested:
            return False
        return definition.code is code or not _is_file_local(definition)

    def find_holder(self, name: str) -> tuple[Code, Node] | None:
        """What already has this name, among the family's classes or in its namespace."""
        relatives = {each for owner in self._types for each in self._declared.list_ancestors(owner)}
        for other in self._declared.definitions(name):
            if other.owner in relatives or (
                not self.family.is_member and self._find_home(other) == self._find_home(self._first)
            ):
                return other.code, other.name
        if self._space.language in ("java", "php"):  # Their fields have a namespace of their own.
            return None
        for code, block, _ in (part for each in relatives for part in each.parts):
            for node in self._space.list_names(code, name):
                assigned = node.parent and re.match(
                    rb"this\.\w+\s*=[^=]", code.content[node.parent.start_byte :]
                )
                declared = find_declaration(node) and block in [*climb(find_scope(node))][:3]
                if block in climb(node) and (assigned or declared or _is_attribute(code, node)):
                    return code, node
        return None

    def _is_member(self, definition: Definition) -> bool:
        if self._space.language == "javascript" and not definition.owner:
            return definition.name.type != "identifier" and not is_exported_in_place(definition)
        return bool(definition.owner) or definition.node.type == "method_elem"

    def _find_home(self, definition: Definition) -> object:
        """Free functions of one name and one home are overloads, declarations or variants of each other."""
        code, node = definition.code, definition.node
        if self._is_member(definition):
            return definition
        if definition.method.nested:
            return code, find_scope(definition.name)
        local = self._space.language in ("javascript", "rust") or _is_file_local(definition)
        return code if local else None, find_namespace(code, node)

    def _gather(self, namesakes: list[Definition]) -> list[Definition]:
        """Two definitions are of one family if some class has both among itself and its ancestors."""
        members = [self._first]
        if self._space.language == "go":
            # Its types implement an interface without naming it.
            alike = [
                each for each in namesakes if self._is_member(each) and _count(each) == _count(self._first)
            ]
            members = alike if any(each.node.type == "method_elem" for each in alike) else members
        for member in members:
            for heir in self._declared.list_descendants(member.owner) if member.owner else ():
                if heir not in self._types:
                    self._types.append(heir)
                    line = self._declared.list_ancestors(heir)
                    members += [each for each in namesakes if each.owner in line and each not in members]
        return members

    def _check_outside(self, namesakes: list[Definition]) -> None:
        for member in self.members:
            line = self._declared.list_ancestors(member.owner) if member.owner else []
            inherited = any(
                each.owner in line[1:] and _count(each) == _count(member) for each in self.members
            )
            listed = member.owner and member.owner.node.child_by_field_name("parameters")
            if listed and re.search(
                rb"\b%s\s*[,)]" % re.escape(self._name.encode()), member.code.text(listed)
            ):
                self.family.imposed = "it is the accessor of a record's component"
            declares = member.owner and member.owner.node.type == "trait_item"
            if member.method.exempt in _OVERRIDING and not (inherited or declares):
                place = self._space.show(member.code, member.name.start_byte)
                self.family.imposed = f"{place} overrides a method from outside the project"
            elif not inherited and self._space.language not in ("go", "rust"):
                self._doubt_bases(member, line)
        for other in namesakes if self._space.language == "javascript" else ():
            stands_in = (
                not other.owner
                or other.method.exempt == "interface member"
                or bool(self._declared.parents(other.owner)[1])
            )
            if other not in self.members and self._is_member(other) and stands_in:
                reason = "a namesake that may stand in for it"
                self.family.doubts.append(Doubt(other.code, other.name.start_byte, reason, None))

    def _doubt_bases(self, member: Definition, line: list[Type]) -> None:
        """A file that marks its overrides would have marked this one."""
        own = (
            re.search(rb"\b(?:private|static)\b|#", _read_header(member))
            or b"@Override" in member.code.content
        )
        for code, base in (each for owner in line for each in self._declared.parents(owner)[1]):
            if not _WITHOUT_CALLBACKS.fullmatch(name := bare_type(decode(code.text(base)))):
                self.family.unseen.append(name)
                reason = f"{name} is outside the project, and may call this name"
                self.family.doubts += [] if own else [Doubt(code, base.start_byte, reason, None)]


def _read_header(definition: Definition) -> bytes:
    return definition.code.content[definition.node.start_byte : definition.name.start_byte + 1]


def _is_file_local(definition: Definition) -> bool:
    is_source = definition.method.language in ("c", "cpp") and not re.search(
        r"\.h\w*$", definition.method.path
    )
    return is_source and bool(re.search(rb"\bstatic\b", _read_header(definition)))


def _extends_outside_types(definition: Definition) -> bool:
    """As Rust's traits and C#'s extension methods can, and as Ruby's and JavaScript's patches do."""
    method = definition.method
    return (
        method.exempt == "trait member" or method.parameters.startswith("this ") or method.language == "ruby"
    )


def _is_attribute(code: Code, node: Node) -> bool:
    return node.type == "field_identifier" and bool(node.parent and "declara" in node.parent.type)


def _count(definition: Definition) -> int:
    """Its parameters. Languages without overloads may give an override any number."""
    listed = definition.node.child_by_field_name("parameters")
    if definition.method.language not in ("java", "csharp", "go") or not listed:
        return 0
    return (
        sum(each.type == "," for each in listed.children)
        + sum(each.type == "," for child in listed.named_children for each in child.children)
        + bool(listed.named_child_count)
    )
