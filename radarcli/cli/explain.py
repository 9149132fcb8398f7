"""radar names explain"""

from typing import Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress
from radarcli.config import choose_settings


def explain_score(
    place: Annotated[str, typer.Argument(metavar="FILE:LINE", help="A method, as a finding names it.")],
    output: common.FormatOption = common.Format.text,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Show why a method's name scored as it did."""
    from radarcli.cache import Cache
    from radarcli.models.toolbox import Toolbox
    from radarcli.report.explanations import format_explanation, print_explanation
    from radarcli.scan.explaining import explain_name
    from radarcli.scan.places import read_place
    from radarcli.scan.verdicts import Cascade, Options

    target, progress = read_place(place), TerminalProgress()
    settings = choose_settings([target.path], device=device, encoder=encoder, namer=namer)
    models = Toolbox(settings, progress, shared=True)
    calibration = common.ensure_calibration(models, progress)
    with Cache(progress) as cache:
        cascade = Cascade(settings, Options(every_score=True), models, calibration, cache)
        explanation = explain_name(target, cascade, progress)
    if output is common.Format.json:
        print(format_explanation(explanation))
    else:
        print_explanation(explanation)
