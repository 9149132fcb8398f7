"""C and C++."""

from dataclasses import replace

from radarcli.syntax.languages.table import (
    DISPATCH,
    ENTRY_POINT,
    FOREIGN,
    FRAMEWORK,
    STANDARD,
    Convention,
    Language,
    any_of,
    words,
)

_RESERVED = words("""
    alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern
    false float for goto if inline int long nullptr register restrict return short signed sizeof static
    static_assert struct switch thread_local true typedef typeof union unsigned void volatile while
    abort abs assert calloc close exit fclose fopen fprintf free getenv malloc memcmp memcpy memmove memset
    open printf puts qsort rand read realloc remove rename signal snprintf sprintf strcat strcmp strcpy strlen
    system time write
""")
_CPP_KEYWORDS = words("""
    and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield compl concept
    const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new
    noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires static_cast
    template this throw try typeid typename using virtual wchar_t xor xor_eq
""")
_STANDARD = any_of("""
    c?r?(begin|end) swap what await_(ready|suspend|resume) (initial|final)_suspend get_return_object
    return_(void|value) yield_value unhandled_exception
""")

C = Language(
    name="c",
    extensions=(".c",),
    casing="snake",
    reserved=_RESERVED,
    comment="//",
    grammar="tree_sitter_c:language",
    queries=("c",),
    c_family=True,
    conventions=(
        Convention(ENTRY_POINT, name="(w|_t)?main|w?WinMain|DllMain|_start|LLVMFuzzer.+"),
        Convention(FOREIGN, name="Java_.+|JNI_On(Load|Unload)|PyInit_.+|luaopen_.+|Init_.+"),
        Convention(FRAMEWORK, name="setUp|tearDown"),
    ),
)

CPP = replace(
    C,
    name="cpp",
    family="c",
    extensions=(".cpp", ".cc", ".cxx", ".c++", ".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".ipp", ".tpp"),
    reserved=_RESERVED | _CPP_KEYWORDS,
    grammar="tree_sitter_cpp:language",
    queries=("c", "cpp"),
    conventions=(
        *C.conventions,
        Convention(STANDARD, name=_STANDARD),
        Convention(DISPATCH, name="([vV]isit|Traverse).*", owner=".*[vV]isitor.*"),
        Convention(FRAMEWORK, name="(SetUp|TearDown)(TestSuite|TestCase)?|PrintTo"),
    ),
)
