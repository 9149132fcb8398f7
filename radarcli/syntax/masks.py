"""Hides from the grammar what would confuse it. Hidden bytes become spaces, so every offset stays valid."""

import re

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

_MACRO = rb"[A-Z][A-Z0-9]*+_[A-Z0-9_]*+\b"
_ARGUMENTS = rb"(?:\([^()\n]*\))?"
_SPECIFIERS = rb"^[ \t]*(?:(?:static|inline|extern|virtual|explicit|friend|constexpr|template ?<[^\n>]*>) +)*"
# Each pattern hides its first group.
_MACRO_PATTERNS = (
    # A #define of several lines, which the grammar leaves at its first comment
    rb"^[ \t]*(#[ \t]*define(?:.*\\\n)+.*)",
    # int WINAPI f(
    rb"(WINAPI|CALLBACK|APIENTRY|NTAPI|JNICALL)(?=\s+\w+ ?\()",
    # class LIB_EXPORT Name {
    rb"(?:class|struct) +([A-Z][A-Z0-9_]++" + _ARGUMENTS + rb")(?= +(?!final\b)\w+\s*(?:final\b|[:{]))",
    # LIB_BEGIN_NAMESPACE on a line of its own, unless it is the return type of the next line
    rb"^[ \t]*(" + _MACRO + rb")[ \t]*$(?!\s*+(?:\*? ?\w+ ?\(|[^\w/#}]))",
    # LIB_API void f(   and   LIB_INLINE Name::Name(
    _SPECIFIERS
    + rb"((?:"
    + _MACRO
    + rb" +)+)(?=\w[\w:<>, ]{0,120}[\s*&]+[\w:~]+ ?\(|(?P<owner>\w+)(?:<\w+>)?::~?(?P=owner)\()",
    # void f() LIB_NOEXCEPT {
    rb"\)(?: const)?\s+(" + _MACRO + _ARGUMENTS + rb")(?=\s*(?:\{|override\b))",
)
_PLAIN_LINES = rb"(?:(?![ \t]*#).*\n)*+"
_TWO_BRANCHES = re.compile(
    rb"^[ \t]*#[ \t]*if.*\n(%b)[ \t]*#[ \t]*else.*\n%b[ \t]*#[ \t]*endif.*" % (_PLAIN_LINES, _PLAIN_LINES),
    re.MULTILINE,
)


def blank(content: bytes) -> bytes:
    return content.translate(_SPACES)


def hide_macros(content: bytes) -> bytes:
    """Hides the C and C++ macros that stand where the grammar allows no identifier."""
    for pattern in _MACRO_PATTERNS:
        content = _hide(pattern, content)
    return _TWO_BRANCHES.sub(_one_branch_if_unbalanced, content)


def _one_branch_if_unbalanced(found: re.Match[bytes]) -> bytes:
    """Both branches of an #if may open the same block, which is then closed only once."""
    first, content = found[1], found.string
    if first.count(b"{") == first.count(b"}"):
        return found[0]
    return blank(content[found.start() : found.start(1)]) + first + blank(content[found.end(1) : found.end()])


def hide_conflict_markers(content: bytes) -> bytes:
    return _hide(rb"^((?:<{7}|\|{7}|={7}|>{7})(?: .*)?)$", content)


def _hide(pattern: bytes, content: bytes) -> bytes:
    result = bytearray(content)
    for found in re.finditer(pattern, content, re.MULTILINE):
        result[found.start(1) : found.end(1)] = blank(found[1])
    return bytes(result)
