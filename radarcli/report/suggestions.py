"""Suggested names for people."""

import sys
import textwrap

from radarcli.report.sanitize import sanitize
from radarcli.suggest.answers import Answer

_DESCRIPTION_WIDTH = 96


def print_answer(answer: Answer) -> None:
    width = max(len(name) for name, _ in answer.suggestions)
    lines = []
    for rank, (name, score) in enumerate(answer.suggestions, 1):
        confidence = f"{score:.0%}" if score >= 0.01 else "<1%"
        note = "  (its name now)" if name == answer.present else ""
        lines.append(f"{rank}. {name:{width}}  {confidence:>4}{note}")
    if answer.examples:
        lines += ["", "Informed by:"]
    for example in answer.examples:
        library = f"{example.library} library, " if example.library else ""
        lines.append(f"  {example.name} ({library}{example.path}:{example.line})")
        lines.append(f"    {textwrap.shorten(example.description, _DESCRIPTION_WIDTH, placeholder=' ...')}")
    print("\n".join(sanitize(line, sys.stdout) for line in lines))
