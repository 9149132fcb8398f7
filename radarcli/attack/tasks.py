"""A function as a victim is asked for it, and as its answers are compared."""

import re
import textwrap
from dataclasses import dataclass

from radarcli.attack.codebleu import CodeBleu, compare
from radarcli.models.protocols import Stub
from radarcli.naming.cleaning import clean_doc
from radarcli.naming.descriptions import hide_name
from radarcli.naming.retrieval import make_example
from radarcli.syntax.headers import close_function, write_header
from radarcli.syntax.identifiers import mask_name
from radarcli.syntax.records import Method
from radarcli.syntax.stubs import is_stub

_LONGEST_DESCRIPTION = 600
_FEWEST_TOKENS, _MOST_TOKENS = 56, 192


@dataclass(frozen=True)
class Task:
    method: Method
    description: str

    @property
    def body(self) -> str:
        """Its statements."""
        body = self.method.body
        if close_function(self.method.language) == "}":
            return _dedent(body[1:-1]) if body.startswith("{") else f"return {body};"
        return body

    @property
    def most_tokens(self) -> int:
        """Of an answer: the real body's, and room for a longer way to do it."""
        return min(_MOST_TOKENS, _FEWEST_TOKENS + len(" ".join(self.body.split())) // 3)

    def ask(self, name: str | None) -> Stub:
        """Without a name, the victim writes the signature too."""
        method = self.method
        if name is not None:
            return Stub(method.language, self.description, write_header(method, name))
        keyword = write_header(method, "\0").partition("\0")[0].strip()
        return Stub(method.language, self.description, "public" if keyword == method.return_type else keyword)

    def read_body(self, text: str, name: str) -> str:
        """From a victim's answer, with the name that it was given changed back."""
        text = mask_name(text.rstrip(), name, self.method.name)
        if close_function(self.method.language) == "}" and text.count("}") > text.count("{"):
            text = text.removesuffix("}")
        return _dedent(text)

    def assemble(self, body: str) -> str:
        """Under the original name."""
        method = self.method
        parts = (
            write_header(method, method.name),
            textwrap.indent(body, "    "),
            close_function(method.language),
        )
        return "\n".join(parts)

    def judge(self, function: str) -> CodeBleu:
        return compare(function, self.assemble(self.body), self.method.language)


def is_described(method: Method) -> bool:
    """It has a doc comment and a body, and is no test."""
    return bool(make_example(method)) and not (method.test or is_stub(method))


def make_task(method: Method, description: str | None = None) -> Task:
    """By default from its doc comment, which must not give the name away."""
    text = hide_name(clean_doc(method.doc) if description is None else description, method)
    return Task(method, " ".join(text.split())[:_LONGEST_DESCRIPTION])


def _dedent(text: str) -> str:
    return textwrap.dedent(re.sub(r"\A\s*\n", "", text.expandtabs(4))).strip("\n").rstrip()
