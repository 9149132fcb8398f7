"""Java."""

from radarcli.syntax.languages.table import (
    DISPATCH,
    ENTRY_POINT,
    FRAMEWORK,
    OVERRIDE,
    STANDARD,
    Convention,
    Language,
    any_of,
    words,
)

_RESERVED = words("""
    abstract assert boolean break byte case catch char class const continue default do double else enum
    extends false final finally float for goto if implements import instanceof int interface long native new
    null package private protected public return short static strictfp super switch synchronized this throw
    throws transient true try void volatile while yield
    clone equals finalize getClass hashCode notify notifyAll toString wait
""")
_STANDARD = any_of("""
    toString equals hashCode clone finalize compareTo readObject readObjectNoData writeObject readResolve
    writeReplace readExternal writeExternal
""")

JAVA = Language(
    name="java",
    extensions=(".java",),
    casing="camel",
    reserved=_RESERVED,
    overridable=words("clone equals hashCode toString"),
    comment="//",
    grammar="tree_sitter_java:language",
    queries=("java",),
    test_marks=r"@([\w.]+\.)?(\w*Test|TestFactory|(Before|After)(Each|All|Class))\b",
    conventions=(
        Convention(OVERRIDE, decorator="Override"),
        Convention(ENTRY_POINT, name="main|premain|agentmain"),
        Convention(STANDARD, name=_STANDARD),
        Convention(
            STANDARD, name="run|call|close|compare", owner="Runnable|Thread|Callable|.*Closeable|Comparator"
        ),
        Convention(STANDARD, name="iterator|hasNext|next|remove", owner="Iterable|Iterator"),
        Convention(DISPATCH, name="(visit|enter|exit)([A-Z].*)?", owner=".*(Visitor|Scanner|BaseListener).*"),
        Convention(
            DISPATCH, name="do(Get|Post|Put|Delete|Head|Options|Trace|Filter)", owner=".*(Servlet|Filter)"
        ),
        Convention(FRAMEWORK, name="setUp|tearDown"),
    ),
)
