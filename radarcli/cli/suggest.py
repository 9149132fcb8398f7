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
    from radarcli.cache import Cache
    from radarcli.models.toolbox import Toolbox
    from radarcli.naming.descriptions import LONGEST_DESCRIPTION, read_description, read_parameters
    from radarcli.scan.places import read_place
    from radarcli.suggest.suggester import Suggester
    from radarcli.syntax.languages import read_language

    if (place is None) == (doc is None):
        raise RadarError(
            'give either FILE:LINE or a description, as in --doc "Read the settings from a file"'
        )
    if place is not None and (lang, params) != (None, None):
        raise RadarError("FILE:LINE has its own language and parameters; leave out --lang and --params")
    if doc == "-":
        content = sys.stdin.buffer.read(4 * LONGEST_DESCRIPTION + 4) if sys.stdin else b""
        doc = content.decode("utf-8-sig", errors="replace")

    target = None if place is None else read_place(place)
    progress = TerminalProgress()
    settings = common.choose_settings(
        [target.path] if target else (), device=device, encoder=encoder, namer=namer
    )
    with Cache(progress) as cache:
        suggester = Suggester(settings, Toolbox(settings, progress), cache, progress)
        if target:
            answer = suggester.name_method(target)
        else:
            language = None if lang is None else read_language(lang)
            parameters = None if params is None else read_parameters(params)
            answer = suggester.name_description(read_description(doc or ""), language, parameters)
    if output is common.Format.json:
        from radarcli.report.json import format_answer

        print(format_answer(answer))
    else:
        from radarcli.report.suggestions import print_answer

        print_answer(answer)
