"""Bodies that do nothing yet, and so say nothing about their name."""

import re

from radarcli.syntax.records import Method

_COMMENT = re.compile(r"^[ \t]*(?://|#).*|[ \t](?://|# ).*|/\*(?s:.*?)\*/", re.MULTILINE)
_STUB = re.compile(
    r"""| pass | \.\.\. | return(?:[ ](?:None|null|nil|nullptr|undefined|NotImplemented))?
    | (?:raise|throw|panic)\b[^;\n]*
      (?i:not[ ]?(?:yet[ ])?(?:implemented|supported)|unsupported|unimplemented)[^;]*
    | (?:todo|unimpl\w*|unreachable|unsupported)!?\(.*\)""",
    re.VERBOSE,
)


def statements(method: Method) -> str:
    """The body without its comments, its braces and its last semicolon."""
    return _COMMENT.sub("", method.body).strip().removeprefix("{").removesuffix("}").strip().rstrip(";")


def is_stub(method: Method) -> bool:
    return len(method.body) < 600 and bool(_STUB.fullmatch(statements(method)))
