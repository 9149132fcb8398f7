"""Rust."""

from radarcli.syntax.languages.table import CONSTRUCTOR, ENTRY_POINT, FOREIGN, Convention, Language, words

_RESERVED = words("""
    Self abstract as async await become box break const continue crate do dyn else enum extern false final fn
    for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super
    trait true try type typeof unsafe unsized use virtual where while yield
    drop
""")

RUST = Language(
    name="rust",
    extensions=(".rs",),
    casing="snake",
    reserved=_RESERVED,
    comment="//",
    grammar="tree_sitter_rust:language",
    queries=("rust",),
    test_marks=r"#\[((\w+::)*(\w*test|test_case|bench)\b|cfg\((all\()?test\b)",
    default_return="nothing",
    conventions=(
        Convention(CONSTRUCTOR, name="new", owner=".+"),
        Convention(ENTRY_POINT, name="main"),
        Convention(FOREIGN, decorator="no_mangle"),
    ),
)
