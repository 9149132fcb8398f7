"""Builds methods from scopes, in the same way for every language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from radarcli.syntax.declarators import read_declarator
from radarcli.syntax.exemptions import imposed_by_convention
from radarcli.syntax.languages import LANGUAGES
from radarcli.syntax.languages.table import OVERRIDE, words
from radarcli.syntax.paths import holds_only_declarations, is_test_path
from radarcli.syntax.preambles import Preamble, Preambles, comment_text, decorator_name, docstring_text
from radarcli.syntax.records import Method, Source
from radarcli.syntax.returns import ways_out
from radarcli.syntax.scopes import Outline, Scope
from radarcli.syntax.signatures import Signature, read_signature
from radarcli.syntax.text import Text, bare_type

# In a file with errors, `if (x) {` can pass for a definition.
_CONTROL_WORDS = words("if else for foreach while switch catch function return sizeof using lock")
_INHERITED_DOC = re.compile(r"(?:\{?@|<)inheritdoc\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Context:
    """What a scope passes on to the definitions directly inside it."""

    owner: str = ""
    bases: tuple[str, ...] = ()
    is_type: bool = False
    nested: bool = False
    test: bool = False
    exempt: str = ""


class Extractor:
    def __init__(self, source: Source, text: Text, outline: Outline, *, has_errors: bool) -> None:
        self._source = source
        self._language = LANGUAGES[source.language]
        self._text = text
        self._scopes = outline.scopes
        self._preambles = Preambles(text, outline.leads)
        self._declarations_only = holds_only_declarations(source.path)
        self._has_errors = has_errors
        doubtful = has_errors or self._language.c_family
        self._not_names = _CONTROL_WORDS & self._language.reserved if doubtful else frozenset()
        self._bases_of = {
            self._name(scope): self._bases(scope) for scope in self._scopes if "base" in scope.marks
        }

    def methods(self) -> Iterator[Method]:
        contexts: dict[Scope | None, _Context] = {None: _Context(test=is_test_path(self._source.path))}
        for scope in self._scopes:
            around = contexts[scope.parent]
            if scope.kind in ("class", "module"):
                contexts[scope] = self._type_context(scope, around)
            elif signature := self._signature(scope):
                if self._language.c_family and not around.is_type:
                    around = contexts[None]  # Only braces that #if leaves unbalanced make it seem nested.
                method = self._method(scope, signature, around)
                contexts[scope] = _Context(owner=method.name, nested=True, test=method.test)
                yield method
            else:
                contexts[scope] = _Context(owner=around.owner, nested=True, test=around.test)

    def _signature(self, scope: Scope) -> Signature | None:
        if scope.kind == "lambda":
            return None
        signature = (read_declarator if self._language.c_family else read_signature)(scope, self._text)
        return signature if signature and signature.name not in self._not_names else None

    def _name(self, scope: Scope) -> str:
        return bare_type(self._text.of(scope.part("name")))

    def _bases(self, scope: Scope) -> tuple[str, ...]:
        nodes = scope.head.get("extends", []) + scope.marks.get("base", [])
        names = (bare_type(self._text.of(node)) for node in nodes if not node.is_extra)
        return tuple(dict.fromkeys(filter(None, names)))

    def _type_context(self, scope: Scope, around: _Context) -> _Context:
        bases = self._bases(scope)
        preamble = self._preambles.of(scope.start, (scope.part("name") or scope.node).start_byte)
        return _Context(
            owner=self._name(scope) or around.owner,
            bases=bases,
            is_type=scope.kind == "class",
            nested=around.nested,
            test=around.test or self._marks_test(preamble) or "TestCase" in bases,
            exempt=scope.exempt,
        )

    def _marks_test(self, preamble: Preamble) -> bool:
        marks = self._language.test_marks
        return bool(marks) and any(re.match(marks, written) for written in preamble.decorators)

    def _method(self, scope: Scope, signature: Signature, around: _Context) -> Method:
        text, name = self._text, signature.name_node
        if signature.receiver:
            bases = self._bases_of.get(signature.receiver, ())
            around = replace(around, owner=signature.receiver, bases=bases, is_type=True)
        preamble = self._preambles.of(scope.start, name.start_byte)
        decorators = tuple(map(decorator_name, preamble.decorators))
        docstring = scope.marks.get("docstring")
        doc = docstring_text(docstring[0], text) if docstring else comment_text(preamble.comments)
        return Method(
            path=self._source.path,
            language=self._source.language,
            name=signature.name,
            line=name.start_point.row + 1,
            column=text.column(name.start_byte),
            end_line=scope.node.end_point.row + 1,
            owner=around.owner,
            bases=around.bases,
            decorators=decorators,
            parameters=signature.parameters,
            return_type=signature.return_type,
            doc=doc,
            body="" if self._declarations_only else self._body(scope),
            returns=ways_out(scope, signature.return_type, self._language, text, has_errors=self._has_errors),
            nested=around.nested,
            test=around.test or self._marks_test(preamble),
            exempt=self._exempt(scope, signature, around, decorators, doc),
        )

    def _body(self, scope: Scope) -> str:
        text, body = self._text, scope.node.child_by_field_name("body")
        if body is None:
            return ""
        start = body.start_byte
        if docstring := scope.marks.get("docstring"):
            rest = text.content[docstring[0].end_byte : body.end_byte]
            start = body.end_byte - len(rest.lstrip(b"; \t\f\n"))
        elif not text.content.startswith(b"{", start):
            start = self._preambles.before_comments(start)
        margin = text.indent(start if text.starts_line(start) else scope.start)
        return text.between(start, body.end_byte).replace("\n" + margin, "\n").rstrip()

    def _exempt(
        self, scope: Scope, signature: Signature, around: _Context, decorators: tuple[str, ...], doc: str
    ) -> str:
        if self._declarations_only:
            return "declaration"
        types = (around.owner, *around.bases) if around.is_type else ()
        calls_super = any(
            bare_type(self._text.of(node)) == signature.name for node in scope.marks.get("super", [])
        )
        return (
            signature.exempt
            or imposed_by_convention(
                self._language.name, signature.name, types, decorators, signature.parameters
            )
            or scope.exempt
            or around.exempt
            or (OVERRIDE if calls_super or _INHERITED_DOC.match(doc) else "")
        )
