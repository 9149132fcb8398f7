"""PHP."""

from radarcli.syntax.languages.table import (
    CONSTRUCTOR,
    DISPATCH,
    ENTRY_POINT,
    FRAMEWORK,
    MAGIC,
    OVERRIDE,
    STANDARD,
    Convention,
    Language,
    words,
)

_RESERVED = words("""
    abstract and array as break callable case catch class clone const continue declare default die do echo
    else elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends final finally fn
    for foreach function global goto if implements include include_once instanceof insteadof interface isset
    list match namespace new or print private protected public readonly require require_once return static
    switch throw trait try unset use var while xor yield
    compact copy count current date define end explode extract file hash header implode join key log max min
    next range rename reset round serialize sort sprintf strlen time trim unserialize
""")

PHP = Language(
    name="php",
    extensions=(".php",),
    casing="camel",
    reserved=_RESERVED,
    comment="//",
    grammar="tree_sitter_php:language_php",
    queries=("php",),
    test_marks=r"([\w\\]*\\)?Test\b",
    conventions=(
        Convention(CONSTRUCTOR, name="__construct"),
        Convention(MAGIC, name="__.+", owner=".+"),
        Convention(OVERRIDE, decorator="Override|ReturnTypeWillChange"),
        Convention(ENTRY_POINT, name="main"),
        Convention(STANDARD, name="offset(Exists|Get|Set|Unset)|getIterator|jsonSerialize"),
        Convention(STANDARD, name="current|key|next|rewind|valid|count", owner=".*Iterator|Countable"),
        Convention(DISPATCH, name="(visit|enter|leave)[A-Z].*", owner=".*Visitor.*"),
        Convention(FRAMEWORK, name="setUp(BeforeClass)?|tearDown(AfterClass)?|getSubscribedEvents"),
        Convention(FRAMEWORK, name="up|down", owner=".*Migration"),
        Convention(FRAMEWORK, name="boot|register", owner=".*ServiceProvider"),
        Convention(FRAMEWORK, name="handle|configure|execute", owner="Command|ShouldQueue"),
        Convention(FRAMEWORK, name="index|show|create|store|edit|update|destroy", owner=".*Controller"),
    ),
)
