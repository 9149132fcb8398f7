"""The paper's filters H3 to H5: cuts a method's doc and body down to what teaches its name."""

import re
from dataclasses import replace

from radarcli.syntax.records import Method

DOC_WORDS = 50
BODY_CHARACTERS = 1500
_END_CHARACTERS = 400

URL = re.compile(r"""\b(?:https?|ftp)://[^\s"'`<>)}\\]+""")
LEADING_RETURN = re.compile(r"\A\s*(?:@returns?(?:\s+\{.*\})?|:returns?:)")
END_OF_DESCRIPTION = re.compile(
    r"""^[ \t]*(?:
        @\w+ | >>> | ``` | \.\.[ ]\w[\w-]*:: | \#+[ ]\w+$ | <(?:param|returns|exception)\b
        | [-* ]*Copyright\b | (?:pyrefly|type|pyright):[ ]ignore | pylint: | noqa\b | eslint- | go:\w
        | :(?:param|arg|type|returns?|rtype|raises?|ivar|var)\b[^`]
        | (?:Args|Arguments|Parameters|Returns|Yields|Raises|Examples?|Explanation|Notes?|See[ ]Also):?[ ]*$
    )""",
    re.MULTILINE | re.VERBOSE,
)
INLINE_TAG = re.compile(r"(?:\{@\w+\s*\#?|\b[A-Z]\{)([^{}]*)\}")
"""Javadoc's {@code x} and epytext's C{x}."""
MARKUP = re.compile(
    r"</?(?:p|b|i|a|br|em|tt|ul|ol|li|pre|code|strong|summary|remarks|P|B|BR|CODE)(?:\s[^<>]*)?/?>"
    r"|(?::\w+)+:`[~.]*|`|\*\*|[-=~]{3,}|\]\([^()]*\)|\[(?=[^\[\]]*\]\()"
)


def clean(method: Method) -> Method:
    return replace(
        method, doc=clean_doc(method.doc[:BODY_CHARACTERS]), body=_shorten(URL.sub("", method.body))
    )


def clean_doc(doc: str) -> str:
    """The opening description as plain words: no parameter lists, examples, links or markup."""
    description = END_OF_DESCRIPTION.split(LEADING_RETURN.sub("Returns", doc), maxsplit=1)[0]
    plain = URL.sub("", MARKUP.sub("", INLINE_TAG.sub(r"\1", description)))
    return " ".join(plain.split()[:DOC_WORDS])


def _shorten(body: str) -> str:
    """Cut out the middle: a body's end tells what it returns."""
    if len(body) <= BODY_CHARACTERS:
        return body
    return f"{body[: BODY_CHARACTERS - _END_CHARACTERS - 1]}\n{body[-_END_CHARACTERS:]}"
