"""Says what kind of value a declared return type holds."""

import re
from functools import lru_cache

from radarcli.syntax.languages.table import words

UNKNOWN = frozenset({"unknown"})

_INTEGERS = words("""
    int long short unsigned byte sbyte uint ulong ushort size_t ssize_t usize isize Integer Long Short bigint
    BigInteger i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 int8 int16 int32 int64 uint8 uint16 uint32 uint64
    Int16 Int32 Int64
""")
_KINDS = {
    "nothing": words("void Void None null undefined"),
    "boolean": words("bool boolean Boolean _Bool BOOL gboolean true false True False TypeGuard TypeIs"),
    "number": _INTEGERS
    | words("float double decimal number Float Double BigDecimal f32 f64 float32 float64"),
    "string": words("str string String string_view wstring CharSequence LiteralString"),
    "collection": words("""
        list dict set frozenset deque defaultdict List Dict Set FrozenSet OrderedDict Sequence Mapping
        MutableMapping MutableSequence Collection ArrayList LinkedList Map HashMap TreeMap HashSet TreeSet
        SortedSet SortedMap Array ReadonlyArray ReadonlySet ReadonlyMap array Vec VecDeque BTreeMap BTreeSet
        vector map unordered_map unordered_set Dictionary IList ICollection IDictionary ISet IReadOnlyList
        IReadOnlyCollection IReadOnlyDictionary ImmutableList ImmutableSet ImmutableMap ImmutableArray
    """),
}
_KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names}
_OPTIONAL = words("Optional Option optional Nullable")
_TRANSPARENT = words("Promise PromiseLike Task ValueTask Awaitable CompletableFuture Annotated Readonly")

_LONGEST_TYPE = 300
_QUALIFIERS = re.compile(r"\A(?:&(?:'\w+ )?|(?:const|mut|readonly|ref|signed)\s+)+|(?:\s*const)?\s*&+\Z")
_NAMED = re.compile(r"(?:\w*(?:\.|::|\\))*(\w+)\s*(?:[<\[](.*)[>\]])?", re.DOTALL)
_ARRAY = re.compile(r"[\w.]+(?:<.*>)?(?:\[,*\])+|\[\w*\].+|map\[.+|\[[^,]+;.+\]", re.DOTALL)
_BYTES = re.compile(r"\[\w*\]byte|byte\[\]|Vec<u8>|\[u8(?:;.*)?\]|char\[\]")
_C_STRING = re.compile(r"char(?: const)? \*")
_PREDICATE = re.compile(r"[\w$]+ is .+", re.DOTALL)
_GO_RESULTS = re.compile(r"\(\s*(?:\w+\s+)?([^,]+?)\s*(?:,\s*(?:\w+\s+)?error\s*)?\)")


@lru_cache(maxsize=4096)
def declared_kinds(written: str, language: str) -> frozenset[str]:
    if len(written) > _LONGEST_TYPE:
        return UNKNOWN
    written = _QUALIFIERS.sub("", written.strip())
    if language == "python":
        written = written.strip("'\"")
    if _PREDICATE.fullmatch(written):
        return frozenset({"boolean"})
    if "=>" in written or _BYTES.fullmatch(written):
        return UNKNOWN
    if len(options := _split(written, "|")) > 1:
        return _union(options, language)
    if written.startswith("?") or written.endswith("?"):
        return _optional(written.strip("?"), language)
    if written == "()" or (language == "csharp" and written in ("Task", "ValueTask")):
        return frozenset({"nothing"})
    if language == "go" and (results := _GO_RESULTS.fullmatch(written)):
        return declared_kinds(results[1], language)
    if _C_STRING.fullmatch(written):
        return frozenset({"string"})
    if _ARRAY.fullmatch(written) or (language == "rust" and written.startswith("[")):
        return frozenset({"collection"})
    if named := _NAMED.fullmatch(written):
        return _named_kinds(named[1], _split(named[2] or "", ","), language)
    return UNKNOWN


def _named_kinds(name: str, arguments: list[str], language: str) -> frozenset[str]:
    if arguments:
        if name in _OPTIONAL:
            return _optional(arguments[0], language)
        if name in _TRANSPARENT:
            return declared_kinds(arguments[0], language)
        if name == "Result" and language == "rust":
            # Result<()> is not "nothing": success or failure is its answer.
            return declared_kinds(arguments[0], language) - {"nothing"} or UNKNOWN
        if name == "Union":
            return _union(arguments, language)
        if name in ("tuple", "Tuple") and arguments[-1] == "...":
            return frozenset({"collection"})
    if name in _INTEGERS and language in ("c", "cpp"):
        return UNKNOWN  # As often a truth value or a status as a number.
    return frozenset({_KIND_OF.get(name, "unknown")})


def _optional(written: str, language: str) -> frozenset[str]:
    kinds = declared_kinds(written, language)
    return UNKNOWN if kinds == {"nothing"} else kinds | {"nothing"}


def _union(options: list[str], language: str) -> frozenset[str]:
    return frozenset(kind for option in options for kind in declared_kinds(option, language))


def _split(written: str, separator: str) -> list[str]:
    """Splits outside brackets."""
    parts, depth, start = [], 0, 0
    for index, character in enumerate(written):
        depth += (character in "<[({") - (character in ">])}")
        if character == separator and depth == 0:
            parts.append(written[start:index])
            start = index + 1
    return [part.strip() for part in (*parts, written[start:]) if part.strip()]
