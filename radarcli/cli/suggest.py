"""radar suggest"""

import sys
from typing import Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress
from radarcli.errors import RadarError


def suggest_names(
    place: Annotated[
        str | None, typer.Argument(metavar="[FILE:LINE]", help="An existing method, to name afresh.")
    ] = None,
    doc: Annotated[str | None, typer.Option(help="What the method does; - reads standard input.")] = None,
    lang: Annotated[str | None, typer.Option(help="By default, the repository's main language.")] = None,
    params: Annotated[str | None, typer.Option(help='Its parameter list, such as "path, strict".')] = None,
    output: common.FormatOption = common.Format.text,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Suggest five names for a method, from a description or from its code."""
    from radarcli.server.client import run_job
    from radarcli.suggest.answers import read_answer

    if (place is None) == (doc is None):
        raise RadarError(
            'give either FILE:LINE or a description, as in --doc "Read the settings from a file"'
        )
    if place is not None and (lang, params) != (None, None):
        raise RadarError("FILE:LINE has its own language and parameters; leave out --lang and --params")
    if doc == "-":
        from radarcli.naming.descriptions import LONGEST_DESCRIPTION

        content = sys.stdin.buffer.read(4 * LONGEST_DESCRIPTION + 4) if sys.stdin else b""
        doc = content.decode("utf-8-sig", errors="replace")

    options = {"device": device, "encoder": encoder, "namer": namer}
    *_, values = run_job(
        "answer_request", options, place, doc or "", lang, params, progress=TerminalProgress()
    )
    answer = read_answer(values)
    if output is common.Format.json:
        from radarcli.report.json import format_answer

        print(format_answer(answer))
    else:
        from radarcli.report.suggestions import print_answer

        print_answer(answer)
