"""The `radar` command. Each command imports its work when it runs, so `--help` stays quick."""

import gc
import os
from typing import Annotated

import typer

from radarcli import __version__
from radarcli.cli import (
    attack,
    edit,
    evaluate,
    explain,
    hooks,
    models,
    rename,
    scan,
    server,
    suggest,
    train,
    train_bodies,
    train_edits,
)
from radarcli.cli.failures import run_guarded

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
names = typer.Typer(no_args_is_help=True, help="Check method names.")
names.command("scan")(scan.scan_names)
names.command("explain")(explain.explain_score)
names.command("attack")(attack.attack_names)
names.command("rename")(rename.rename_method)
names.command("fix")(rename.fix_names)
app.add_typer(names, name="names")
app.command("suggest")(suggest.suggest_names)
app.command("edit")(edit.edit_code)
app.add_typer(hooks.app, name="hooks")
app.add_typer(server.app, name="server")
app.add_typer(models.app, name="models")
train.app.command("edits")(train_edits.train_editor)
train.app.command("bodies")(train_bodies.train_victim)
app.add_typer(train.app, name="train")
evaluate.app.command("attack")(attack.evaluate_attack)
app.add_typer(evaluate.app, name="eval")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"radar {__version__}")
        raise typer.Exit


@app.callback()
def _describe(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find method names that mislead people and code assistants, with models that run on this machine."""


def main() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # Torch and a large project make millions of lasting objects, and each collection would visit them.
    gc.set_threshold(100_000, 10, 10)
    run_guarded(lambda: app(prog_name="radar"))
