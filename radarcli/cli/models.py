"""radar models list | pull | calibrate"""

from pathlib import Path
from typing import Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress
from radarcli.config import choose_settings
from radarcli.report.sanitize import sanitize

app = typer.Typer(no_args_is_help=True, help="List, download and calibrate models.")


@app.command("list")
def list_models(editor: common.EditorOption = None) -> None:
    """Show the models that the settings name, and whether they are on this machine."""
    from radarcli.models.catalog import ALIASES
    from radarcli.models.editors import describe_editor
    from radarcli.models.hub import find_model
    from radarcli.models.toolbox import Toolbox
    from radarcli.scan.calibration import find_calibration

    models = Toolbox(settings := choose_settings(editor=editor))
    roles = {"encoder": models.encoder_id, "namer": models.namer_id}
    for (role, model), weights in zip(
        roles.items(), (models.encoder_weights, models.namer_weights), strict=True
    ):
        state = "on this machine" if find_model(model) else "not downloaded"
        print(sanitize(f"{role:8} {model.name}{'' if model.local else '@' + model.revision[:12]}: {state}"))
        print(sanitize(f"weights  {weights or 'none'}"))
    if all(map(find_model, roles.values())):
        print(f"status   {'calibrated' if find_calibration(models) else 'not calibrated'}")
    print(sanitize(f"editor   {describe_editor(settings)}"))
    print(f"aliases  {', '.join(ALIASES)}")


@app.command("pull")
def pull_models(
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
    editor: Annotated[str | None, typer.Option(envvar="RADAR_EDITOR", help="An alias or a hub id.")] = None,
) -> None:
    """Download the models now, so that nothing needs the network later."""
    from radarcli.models.editors import pull_editor
    from radarcli.models.toolbox import Toolbox

    progress = TerminalProgress()
    settings = choose_settings(encoder=encoder, namer=namer, editor=editor)
    Toolbox(settings, progress).pull()
    pull_editor(settings, progress)
    progress.notice("The models are on this machine.")


@app.command("calibrate")
def calibrate_models(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Well-kept projects that training did not see.")
    ] = None,
    corpus: Annotated[Path | None, typer.Option(help="Use this corpus's calibration packages.")] = None,
    out: Annotated[Path | None, typer.Option(help="The folder of your weights, to share it.")] = None,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Fit the checks and their thresholds to the models. Without code, it uses radar's dependencies."""
    from radarcli.models.toolbox import Toolbox
    from radarcli.scan.calibration import CALIBRATION_FILE, cached_calibration_path
    from radarcli.training import calibrate, clean_code

    progress = TerminalProgress()
    models = Toolbox(choose_settings(device=device, encoder=encoder, namer=namer), progress)
    named = [*(paths or ()), *(clean_code.calibration_roots(corpus) if corpus else ())]
    projects = [clean_code.read_tree(root) for root in named] or clean_code.read_installed()
    calibration = calibrate.calibrate(
        projects, calibrate.THOROUGH if named else calibrate.QUICK, models, progress
    )
    path = out / CALIBRATION_FILE if out else cached_calibration_path(calibration.fingerprint)
    calibration.save(path)
    progress.notice(f"Saved {path}")
