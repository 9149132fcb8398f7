"""radar server start | stop | status"""

from contextlib import suppress

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress, print_notice
from radarcli.config import choose_settings
from radarcli.errors import RadarError
from radarcli.progress import SILENT
from radarcli.report.sanitize import sanitize

app = typer.Typer(no_args_is_help=True, help="Control the background server that keeps the models loaded.")


@app.command("start")
def start_server(
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Start it now, and load the encoder and the namer. Other commands start it when they need it."""
    from radarcli.cache import Cache
    from radarcli.models.toolbox import Toolbox
    from radarcli.scan.fitting import Fitter
    from radarcli.server.client import NoServerError, ask_server, is_wanted

    progress, settings = TerminalProgress(), choose_settings(device=device, encoder=encoder, namer=namer)
    if not is_wanted():
        raise RadarError("RADAR_NO_SERVER is set; unset it to use a server")
    try:
        list(ask_server("list_models", (), progress, start=True, patience=30))
    except NoServerError as error:
        raise RadarError(
            "cannot start a server, so commands will run in their own process; "
            "it needs Unix sockets, and a `server` folder in radar's cache that only you can enter"
        ) from error
    (models := Toolbox(settings, progress, shared=True)).load()
    with Cache(progress) as cache:
        Fitter(models, cache).prepare()
    progress.notice("The server is running.")


@app.command("stop")
def stop_servers() -> None:
    """Stop it, and free its memory."""
    from radarcli.server.lifetime import list_servers, stop_server

    for path in (servers := list_servers()):
        stop_server(path)
    print_notice("The server has stopped." if servers else "No server is running.")


@app.command("status")
def show_status() -> None:
    """Show whether it is running, and which models it holds."""
    from radarcli.server.client import NoServerError, ask_server
    from radarcli.server.lifetime import list_servers

    for path, process in (servers := list_servers()).items():
        lines = ["busy"]
        with suppress(NoServerError):
            held = ask_server("list_models", (), SILENT, start=False, patience=2, path=path)
            lines = [f"{role:8} {folder} (device {device})" for role, folder, _, device in held]
        print(*map(sanitize, [f"running: process {process}, socket {path}", *lines]), sep="\n  ")
    if not servers:
        print("stopped")
