"""Go."""

from radarcli.syntax.languages.table import (
    DISPATCH,
    ENTRY_POINT,
    FRAMEWORK,
    STANDARD,
    Convention,
    Language,
    any_of,
    words,
)

_RESERVED = words("""
    break case chan const continue default defer else fallthrough for func go goto if import interface map
    package range return select struct switch type var
    any append bool byte cap clear close comparable complex copy delete error false float32 float64 imag init
    int int8 int16 int32 int64 iota len make max min new nil panic print println real recover rune string true
    uint uint8 uint16 uint32 uint64 uintptr
""")
_STANDARD = any_of("""
    String GoString Error Unwrap Is As Len Less Swap ServeHTTP RoundTrip Close LogValue
    (Marshal|Unmarshal)(JSON|Text|Binary|XML|YAML|TOML) Gob(En|De)code
""")

GO = Language(
    name="go",
    extensions=(".go",),
    casing="camel",
    reserved=_RESERVED,
    comment="//",
    grammar="tree_sitter_go:language",
    queries=("go",),
    default_return="nothing",
    conventions=(
        Convention(ENTRY_POINT, name="main|init|TestMain"),
        Convention(STANDARD, name=_STANDARD, owner=".+"),
        Convention(STANDARD, name="(Read|Write)(At)?", owner=".+", parameters=r"(\w+ )?\[\]byte.*"),
        Convention(STANDARD, name="ReadFrom|WriteTo|Format", owner=".+", parameters=r"(\w+ )?(io|fmt)\..*"),
        Convention(DISPATCH, name="Visit.*", owner=".*[vV]isitor.*"),
        Convention(FRAMEWORK, name="Example.*", parameters=r"\s*"),
    ),
)
