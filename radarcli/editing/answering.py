"""From a fragment and a message to the edits worth offering, the best first."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from radarcli.editing.bindings import leaves_orphans
from radarcli.editing.code import Code, is_comment, is_leaf
from radarcli.editing.fragments import Fragment
from radarcli.editing.guards import list_guards
from radarcli.editing.layout import fit_answer, show_fragment
from radarcli.editing.proposals import Proposal, is_sound
from radarcli.editing.ranking import weigh
from radarcli.editing.resolving import resolve_names
from radarcli.editing.rewrites import list_rewrites
from radarcli.editing.sources import Neighbours
from radarcli.editing.splices import splice
from radarcli.models.protocols import Answer, Editor, EditRequest

BEAMS = 5
_MOST_HINTS = 600
_ABOUT_PROSE = re.compile(r"comment|doc|typo|todo|spell|wording|indent|format|space|\bwrap\b", re.IGNORECASE)
_BRANCHES = re.compile(r"^(?:if|while|do|(?:enhanced_)?for(?:each|_in)?)_statement|^else_clause|^for_range")
_PROSE = re.compile(rb"""["'][^"']*[a-z]{2} [a-z]{2}[^"']*["']""")
_IMPORT_LINES = re.compile(r"\A(?:\s*(?:import|from \S+ import) .*\n)+")


def propose_edits(
    fragment: Fragment, request: EditRequest, editor: Editor, neighbours: Neighbours, least: float = 0
) -> list[Proposal]:
    """It is quicker if the caller has no use for edits whose chance is under `least`."""
    answers = editor.answer(request, list_hints(fragment, request.message), BEAMS, least)
    return screen_answers(fragment, request.message, answers, neighbours)


def list_hints(fragment: Fragment, message: str) -> list[str]:
    def apply_rewrites() -> Iterator[str]:
        for start, end, text in list_rewrites(fragment, message):
            content = fragment.code.content
            yield show_fragment(
                fragment, content[fragment.start : start] + text + content[end : fragment.end]
            )

    most = min(_MOST_HINTS, 100_000 // len(fragment.text))
    return [*dict.fromkeys(islice(chain(list_guards(fragment), apply_rewrites()), most))]


def screen_answers(
    fragment: Fragment, message: str, answers: list[Answer], neighbours: Neighbours
) -> list[Proposal]:
    """Without repeats, and without whatever would break the file."""
    kept: dict[tuple[bytes, ...], Proposal] = {}
    for answer in sorted(answers, key=lambda each: -(each.likelihood or 0.0)):
        if not (checked := _check(fragment, message, answer.text, neighbours)):
            continue
        tokens, proposal = checked
        # Wordings of a new message in the code are one edit, and share its chance.
        key = tuple(b"" if _PROSE.fullmatch(each) and each not in fragment.text else each for each in tokens)
        first = kept.setdefault(key, proposal)
        if answer.likelihood is not None:
            kept[key] = replace(first, chance=min(1.0, (first.chance or 0.0) + math.exp(answer.likelihood)))
    return sorted(kept.values(), key=lambda each: -weigh(each, message))


def _check(
    fragment: Fragment, message: str, text: str, neighbours: Neighbours
) -> tuple[tuple[bytes, ...], Proposal] | None:
    """The proposal, with the tokens that tell it from others."""
    code = fragment.code
    if fragment.function and b"import " not in fragment.text:
        text = _IMPORT_LINES.sub("", text)
    if not (change := fit_answer(fragment, text)):
        return None
    edited = code.with_content(splice(code.content, [change]))
    end = fragment.end + len(edited.content) - len(code.content)
    (old, old_comments), (new, comments) = (
        _read(code, fragment.start, fragment.end),
        _read(edited, fragment.start, end),
    )
    if _ABOUT_PROSE.search(message):
        old, new = (fragment.text,), (edited.content[fragment.start : end],)
    elif new and comments < old_comments and len(new) >= len(old):
        return None
    if new == old or _only_brackets(fragment, edited, end) or leaves_orphans(code, change, [change]):
        return None
    if _is_bare_body(fragment) and not _is_one_statement(edited, fragment.start, end):
        return None
    if (imports := resolve_names(code, change, edited, message, neighbours)) is None:
        return None
    proposal = Proposal(code, change, imports)
    return (new, proposal) if is_sound(proposal, ()) else None


def _only_brackets(fragment: Fragment, edited: Code, end: int) -> bool:
    """Whether the two differ just in parentheses that change nothing."""

    def outline(code: Code, last: int) -> list[tuple[str, int]]:
        nodes = (node for node in code.walk(fragment.start, last) if node.is_named)
        return [(node.type, node.child_count) for node in nodes if not node.type.startswith("parenthesized")]

    old, new = fragment.text, edited.content[fragment.start : end]
    alike = old.count(b"(") != new.count(b"(") and old.translate(None, b"() ") == new.translate(None, b"() ")
    return alike and outline(fragment.code, fragment.end) == outline(edited, end)


def _is_bare_body(fragment: Fragment) -> bool:
    """A branch or a loop's body without braces, where a second statement or none would change the meaning."""
    return any(
        node.type.endswith("_statement") and node.parent and _BRANCHES.search(node.parent.type)
        for node in fragment.nodes[:1]
    )


def _is_one_statement(code: Code, start: int, end: int) -> bool:
    leaves = code.list_leaves(start, end) if start < end else []
    node = (
        leaves
        and code.root
        and code.root.descendant_for_byte_range(leaves[0].start_byte, leaves[-1].end_byte)
    )
    return bool(node and node.start_byte >= start)


def _read(code: Code, start: int, end: int) -> tuple[tuple[bytes, ...], int]:
    """The tokens, with Python's indentation, and the number of comments."""
    leaves = [*filter(is_leaf, code.walk(start, end))] if start < end else []
    indents = code.source.language == "python"
    # What lies between tokens counts too: some grammars leave a format string's flags there.
    tokens = (
        code.indent(leaf.start_byte) * (indents and code.starts_line(leaf.start_byte))
        + code.content[gap : leaf.end_byte].strip()
        for gap, leaf in zip([start, *(each.end_byte for each in leaves)], leaves, strict=False)
        if not is_comment(leaf)
    )
    return tuple(tokens), sum(map(is_comment, leaves))
