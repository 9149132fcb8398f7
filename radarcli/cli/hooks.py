"""radar hooks install | uninstall | status"""

import os
from pathlib import Path

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress, print_notice
from radarcli.config import choose_settings
from radarcli.report.sanitize import sanitize

app = typer.Typer(no_args_is_help=True, help="Check names and look for missed places at every commit.")


@app.command("install")
def install_hooks() -> None:
    """Add radar to this repository's pre-commit and commit-msg hooks, and fetch its models."""
    from radarcli import git
    from radarcli.hooks.checking import fill_cache
    from radarcli.hooks.installing import Hooks, write_line
    from radarcli.models.editors import pull_editor
    from radarcli.models.toolbox import Toolbox

    hooks, progress = Hooks(git.find_root(Path.cwd())), TerminalProgress()
    settings = choose_settings(editor=os.environ.get("RADAR_EDITOR") or None)
    (models := Toolbox(settings, progress, shared=True)).pull()
    if settings.hook_edit:
        pull_editor(settings, progress)
    common.ensure_calibration(models, progress)
    fill_cache(models, settings, progress)
    for name in (left := [*hooks.install()]):
        print(
            sanitize(
                f"Others use {hooks.folder / name}, so radar left it alone. Have it run this shell line:"
            )
        )
        print(write_line(name).decode())
    if not left:
        print_notice(f"Installed the pre-commit and commit-msg hooks in {hooks.folder}.")


@app.command("uninstall")
def uninstall_hooks() -> None:
    """Put the hooks back as they were."""
    from radarcli import git
    from radarcli.hooks.installing import Hooks

    hooks = Hooks(git.find_root(Path.cwd()))
    for name in [*hooks.uninstall()]:
        print_notice(
            f"Others use {hooks.folder / name}, so it keeps radar's line, which now does nothing here."
        )
    print_notice("radar's hooks are uninstalled.")


@app.command("status")
def show_status() -> None:
    """Show whether each hook will run."""
    from radarcli import git
    from radarcli.hooks.installing import HOOKS, Hooks

    hooks = Hooks(git.find_root(Path.cwd()))
    python = hooks.find_interpreter()
    for name in HOOKS:
        print(f"{name:11} {'installed' if python and hooks.is_called(name) else 'not installed'}")
    print(sanitize(f"{'folder':11} {hooks.folder}"))
    if python:
        note = "" if python.exists() else " (gone; run `radar hooks install` again)"
        print(sanitize(f"{'python':11} {python}{note}"))
