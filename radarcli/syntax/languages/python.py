"""Python."""

from radarcli.syntax.languages.table import (
    ABSTRACT,
    CONSTRUCTOR,
    DISPATCH,
    ENTRY_POINT,
    FRAMEWORK,
    MAGIC,
    OVERRIDE,
    Convention,
    Language,
    any_of,
    words,
)

_RESERVED = words("""
    False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield
    abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex
    delattr dict dir divmod enumerate eval exec filter float format frozenset getattr globals hasattr hash
    help hex id input int isinstance issubclass iter len list locals map max memoryview min next object oct
    open ord pow print property range repr reversed round set setattr slice sorted staticmethod str sum super
    tuple type vars zip
""")
_TEST_HOOKS = any_of("""
    (setUp|tearDown)(Class|Module|TestData)? async(SetUp|TearDown) runTest load_tests pytest_.+
    (setup|teardown)_(module|class|method|function)
""")

PYTHON = Language(
    name="python",
    extensions=(".py", ".pyi", ".pyw"),
    casing="snake",
    reserved=_RESERVED,
    comment="#",
    grammar="tree_sitter_python:language",
    queries=("python",),
    test_marks=r"@pytest\.(mark|fixture)\b",
    conventions=(
        Convention(CONSTRUCTOR, name="__init__|__new__"),
        Convention(MAGIC, name="__.+__|_missing_|_generate_next_value_|_repr_[a-z]+_"),
        Convention(OVERRIDE, decorator="overrides?"),
        Convention(ABSTRACT, decorator="abstract(class|static)?(method|property)"),
        Convention("interface member", name="[^_].*", owner="Protocol"),
        Convention("overload", decorator="overload"),
        Convention("property setter", decorator="setter|deleter"),
        Convention(ENTRY_POINT, name="main"),
        Convention(DISPATCH, name="do_[A-Z]+|(visit|depart|leave)_[A-Z].*|generic_visit", owner=".+"),
        Convention(DISPATCH, name="(visit|depart|leave)_?.+", owner=".*(Visitor|Transformer|Translator)"),
        Convention(
            DISPATCH, name="(do|help|complete)_.+|default|emptyline|(pre|post)(cmd|loop)", owner=".*Cmd"
        ),
        Convention(
            DISPATCH, name=".+_(open|request|response)|http_error_.+", owner="BaseHandler|HTTP.*Handler"
        ),
        Convention(FRAMEWORK, name=_TEST_HOOKS),
        Convention(FRAMEWORK, name="run", owner="Thread|Process|QThread|QRunnable"),
        Convention(FRAMEWORK, name="forward", owner="Module|.*Model"),
        Convention(FRAMEWORK, name="default", owner="JSONEncoder"),
        Convention(FRAMEWORK, name="emit|format|filter", owner="(Stream)?Handler|Formatter|Filter"),
        Convention(FRAMEWORK, name="handle_.+", owner="HTMLParser"),
        Convention(FRAMEWORK, name="handle|add_arguments", owner="BaseCommand"),
        Convention(FRAMEWORK, name="[a-z][A-Za-z]*Event", owner="Q[A-Z].*"),
        Convention(
            FRAMEWORK,
            name="get|post|put|patch|delete|head|options|get_queryset|get_context_data|form_(in)?valid",
            owner=".*(View|ViewSet|Resource|RequestHandler)",
        ),
    ),
)
