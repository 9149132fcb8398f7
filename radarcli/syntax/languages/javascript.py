"""JavaScript, and TypeScript with and without JSX."""

from dataclasses import replace

from radarcli.syntax.languages.table import (
    CONSTRUCTOR,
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
    arguments await break case catch class const continue debugger default delete do else enum export extends
    false finally for function if implements import in instanceof interface let new null package private
    protected public return static super switch this throw true try typeof var void while with yield
    clearInterval clearTimeout console decodeURI decodeURIComponent document encodeURI encodeURIComponent eval
    exports fetch globalThis isFinite isNaN module parseFloat parseInt process queueMicrotask require
    setInterval setTimeout structuredClone undefined window
""")
_FRAMEWORK = any_of("""
    (UNSAFE_)?component(Did|Will)[A-Z].* shouldComponentUpdate getDerivedStateFrom(Props|Error)
    getSnapshotBeforeUpdate getInitialProps getServerSideProps getStatic(Props|Paths) generateStaticParams
    generateMetadata ng(On|After|Do)[A-Z].* (connected|disconnected|adopted|attributeChanged)Callback
    observedAttributes GET POST PUT PATCH DELETE HEAD OPTIONS
""")
_EVENTS = any_of("""
    abort blur change click close complete end error focus input key(down|up|press) load(end|start)? message
    mouse[a-z]+ open progress readystatechange resize scroll submit success timeout upgradeneeded
""")

JAVASCRIPT = Language(
    name="javascript",
    extensions=(".js", ".jsx", ".mjs", ".cjs"),
    casing="camel",
    reserved=_RESERVED,
    comment="//",
    grammar="tree_sitter_javascript:language",
    queries=("ecmascript", "javascript"),
    conventions=(
        Convention(CONSTRUCTOR, name="constructor"),
        Convention(ENTRY_POINT, name="main"),
        Convention(STANDARD, name="toString|toLocaleString|toJSON|valueOf"),
        Convention(STANDARD, name="then|catch|finally", owner=".+"),
        Convention(STANDARD, name="next|return|throw", owner=".*(Iterator|Generator)"),
        Convention(DISPATCH, name="(visit|enter|exit)[A-Z_].*", owner=".*([vV]isitor|Walker).*"),
        Convention(FRAMEWORK, name=f"{_FRAMEWORK}|on({_EVENTS})"),
        Convention(FRAMEWORK, name="render", owner="(Pure)?Component|LitElement"),
        Convention(
            FRAMEWORK,
            name="_(read|writev?|transform|flush|final|destroy)",
            owner="Readable|Writable|Duplex|Transform",
        ),
    ),
)

TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    family="javascript",
    extensions=(".ts", ".mts", ".cts"),
    grammar="tree_sitter_typescript:language_typescript",
    queries=("ecmascript", "typescript"),
)

TSX = replace(TYPESCRIPT, name="tsx", extensions=(".tsx",), grammar="tree_sitter_typescript:language_tsx")
