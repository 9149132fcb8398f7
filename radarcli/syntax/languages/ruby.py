"""Ruby."""

from radarcli.syntax.languages.table import (
    CONSTRUCTOR,
    DISPATCH,
    ENTRY_POINT,
    FRAMEWORK,
    MAGIC,
    STANDARD,
    Convention,
    Language,
    any_of,
    words,
)

_RESERVED = words("""
    BEGIN END alias and begin break case class def defined? do else elsif end ensure false for if in module
    next nil not or redo rescue retry return self super then true undef unless until when while yield
    binding catch clone dup eval exit extend fail format freeze hash inspect lambda load loop method object_id
    open print proc puts raise rand require send sleep system tap throw warn
""")
_STANDARD = any_of(r"""
    to_(s|str|a|ary|h|hash|i|int|f|r|c|sym|proc|io|path|json|param) as_json inspect pretty_print hash eql\?
    each call coerce deconstruct(_keys)? marshal_(dump|load) encode_with init_with
""")
_HOOKS = any_of(r"""
    (method|const)_missing respond_to(_missing)?\? included extended prepended inherited append_features
    (singleton_)?method_(added|removed|undefined)
""")

RUBY = Language(
    name="ruby",
    extensions=(".rb", ".rake"),
    casing="snake",
    reserved=_RESERVED,
    overridable=words("hash inspect"),
    comment="#",
    grammar="tree_sitter_ruby:language",
    queries=("ruby",),
    default_return="last expression",
    conventions=(
        Convention(CONSTRUCTOR, name="initialize(_copy|_clone|_dup)?|new"),
        Convention(MAGIC, name=_HOOKS),
        Convention(STANDARD, name=_STANDARD),
        Convention(ENTRY_POINT, name="main"),
        Convention(DISPATCH, name="visit_[A-Z].*"),
        Convention(DISPATCH, name="(visit|on)_.+", owner=".*(Visitor|Processor|Cop|Ripper)"),
        Convention(FRAMEWORK, name="setup|teardown", owner=".*Test.*"),
        Convention(FRAMEWORK, name="index|show|create|edit|update|destroy", owner=".*Controller"),
        Convention(FRAMEWORK, name="change|up|down", owner="Migration"),
        Convention(FRAMEWORK, name="perform", owner=".*(Job|Worker)"),
    ),
)
