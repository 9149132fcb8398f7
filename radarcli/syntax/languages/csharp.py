"""C#."""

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
    abstract as base bool break byte case catch char checked class const continue decimal default delegate do
    double else enum event explicit extern false finally fixed float for foreach goto if implicit in int
    interface internal is lock long namespace new null object operator out override params private protected
    public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw
    true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while
    Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString
""")
_STANDARD = any_of("""
    ToString Equals GetHashCode CompareTo Dispose(Async)? Get(Async)?Enumerator MoveNext(Async)? GetAwaiter
    Deconstruct GetObjectData
""")

CSHARP = Language(
    name="csharp",
    extensions=(".cs",),
    casing="pascal",
    reserved=_RESERVED,
    overridable=words("Equals GetHashCode ToString"),
    comment="//",
    grammar="tree_sitter_c_sharp:language",
    queries=("csharp",),
    test_marks=r"([\w.]+\.)?(Fact|Theory|Test|TestCase|TestFixture|TestClass|(Data)?TestMethod)\b",
    conventions=(
        Convention(ENTRY_POINT, name="Main"),
        Convention(FOREIGN, decorator="DllImport|LibraryImport|UnmanagedCallersOnly"),
        Convention(STANDARD, name=_STANDARD),
        Convention(STANDARD, name="Compare|Clone", owner="IComparer|ICloneable"),
        Convention(DISPATCH, name="Visit.*", owner=".*(Visitor|Walker|Rewriter).*"),
        Convention(FRAMEWORK, name="SetUp|TearDown|InitializeComponent"),
        Convention(FRAMEWORK, name="Configure(Services)?", owner="Startup"),
        Convention(FRAMEWORK, name="Invoke(Async)?", owner=".*Middleware"),
        Convention(FRAMEWORK, name="On(Get|Post|Put|Delete).*", owner="PageModel"),
        Convention(FRAMEWORK, name="Awake|Start|Reset|(Fixed|Late)?Update|On[A-Z].*", owner="MonoBehaviour"),
    ),
)
