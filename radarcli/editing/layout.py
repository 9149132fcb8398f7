"""Code as a model sees it, at the left edge and in steps of four spaces, and the way back to a file's."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from radarcli.editing.code import Code
from radarcli.editing.fragments import Fragment
from radarcli.editing.splices import Splice
from radarcli.syntax.text import decode

_STEP = b"    "
_STRAY = re.compile("[\udc80-\udcff\ufffd]")
"""A byte that is not UTF-8, or the character that stands for one."""
_WORDY = re.compile(r"\w\w")


def show_lines(lines: Sequence[bytes], margin: bytes, code: Code) -> list[str]:
    step, shown = _choose_step(code), []
    for line in lines:
        indent, rest = _split(line)
        indent = indent[len(margin) :] if indent.startswith(margin) else b""
        shown.append(_STRAY.sub("\ufffd", _read(indent.replace(step, _STEP) + rest).rstrip()))
    return shown


def show_fragment(fragment: Fragment, text: bytes | None = None) -> str:
    """The fragment, or a text in its place."""
    lines = (fragment.text if text is None else text).split(b"\n")
    return "\n".join(show_lines(lines, fragment.margin, fragment.code)).strip("\n")


def fit_answer(fragment: Fragment, answer: str) -> Splice | None:
    """The splice that puts a model's answer in the fragment's place. Unchanged lines keep their bytes.

    None if it cannot be written in the file's encoding.
    """
    code, margin, old = fragment.code, fragment.margin, fragment.text.split(b"\n")
    shown, new = show_lines(old, margin, code), _trim_repeated_lines(fragment, answer)
    indents = {_split(seen.encode())[0]: _split(line)[0] for seen, line in zip(shown, old, strict=True)}
    indents[b""] = margin
    lines: list[bytes] = []
    for kind, start, end, first, last in SequenceMatcher(None, shown, new, autojunk=False).get_opcodes():
        if kind == "equal":
            lines += old[start:end]
        elif (written := _encode("\n".join(new[first:last]), b"\n".join(old[start:end]), code)) is None:
            return None
        elif first < last:
            for indent, rest in map(_split, written.split(b"\n")):
                own = indents.get(indent, margin + indent.replace(_STEP, _choose_step(code)))
                lines.append(own + rest if rest else b"")
    if not lines:
        return Splice(fragment.start, min(code.starts[fragment.last + 1], len(code.content)), b"")
    return _narrow(Splice(fragment.start, fragment.end, b"\n".join(lines)), code)


def _narrow(splice: Splice, code: Code) -> Splice:
    """Without the lines at either end that stay, so that they keep their own line ends."""
    start, end, text = splice
    old, new = code.content[start:end].split(b"\n"), text.split(b"\n")
    while min(len(old), len(new)) > 1 and old[0] == new[0]:
        start += len(old.pop(0)) + 1
        del new[0]
    while min(len(old), len(new)) > 1 and old[-1] == new[-1]:
        end -= len(old.pop()) + 1
        del new[-1]
    return Splice(start, end, b"\n".join(new))


def _trim_repeated_lines(fragment: Fragment, answer: str) -> list[str]:
    """An answer's lines. Models often write the lines round the fragment again."""
    lines = [line.rstrip() for line in answer.strip("\n").split("\n")] if answer.strip() else []
    bare, code = [line.strip() for line in lines], fragment.code
    own = [decode(line).strip() for line in fragment.text.split(b"\n")]
    before = [decode(line).strip() for line in code.lines[: fragment.first][-len(lines) :]]
    after = [decode(line).strip() for line in code.lines[fragment.last + 1 :][: len(lines)]]
    sizes = range(len(lines) - 1, 0, -1)
    head = next((n for n in sizes if bare[:n] == before[-n:] != own[:n] and _WORDY.search(bare[0])), 0)
    tails = (n for n in sizes if head + n <= len(lines) and bare[-n:] == after[:n] != own[-n:])
    tail = next((n for n in tails if head or _WORDY.search("".join(bare[-n:]).replace("end", ""))), 0)
    kept = lines[head : len(lines) - tail]
    depth = min((len(line) - len(line.lstrip(" ")) for line in kept if line), default=0)
    return [line[depth:] for line in kept]


def _encode(new: str, old: bytes, code: Code) -> bytes | None:
    """Bytes that the model could not read go back in their order."""
    strays = _STRAY.findall(_read(old))
    if new.count("\ufffd") not in (0, len(strays)):
        return None
    if _STRAY.search(_read(code.content)) and not set(new) <= {*_read(old), "\ufffd", *map(chr, range(128))}:
        return None
    return re.sub("\ufffd", lambda _: strays.pop(0), new).encode(errors="surrogateescape")


def _choose_step(code: Code) -> bytes:
    return code.step or _STEP


def _split(line: bytes) -> tuple[bytes, bytes]:
    rest = line.lstrip(b" \t")
    return line[: len(line) - len(rest)], rest


def _read(content: bytes) -> str:
    return content.decode(errors="surrogateescape")
