"""radar train edits"""

import random
from typing import Annotated

import typer

from radarcli.cli import common, train
from radarcli.cli.terminal import TerminalProgress
from radarcli.config import choose_settings, is_url
from radarcli.errors import RadarError

_PLANTED, _RELEASED = 1800, 750


def _by_kind(meaning: str, adapter: object, whole: object, least: float = 0) -> object:
    return typer.Option(
        min=least, help=f"{meaning} Default: {adapter}; {whole} for an encoder-decoder.".strip()
    )


def train_editor(
    out: train.Out,
    repositories: train.Repositories = None,
    corpus: common.CorpusOption = None,
    commits: Annotated[int, typer.Option(min=1, help="The most to mine from each repository.")] = 5000,
    planted: Annotated[int, typer.Option(min=0, help="Faults to plant in the corpus.")] = _PLANTED,
    released: Annotated[int, typer.Option(min=0, help="Changes to take from older releases.")] = _RELEASED,
    written: Annotated[bool, typer.Option(help="With the corpus, learn the model-written examples.")] = True,
    fresh: train.Fresh = False,
    minutes: Annotated[float, typer.Option(min=0.01, help="The time budget.")] = 180,
    epochs: Annotated[int | None, _by_kind("", 1, 30, least=1)] = None,
    batch: Annotated[int | None, _by_kind("Methods a step, in each process.", 4, 16, least=1)] = None,
    learning_rate: Annotated[float | None, _by_kind("", "6e-4", "5e-5")] = None,
    rank: Annotated[int | None, _by_kind("Of fresh weights; 0 trains the whole model.", 16, 0)] = None,
    smoothing: Annotated[float | None, _by_kind("Of the labels.", 0.01, 0.1)] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: common.DeviceOption = None,
    editor: common.EditorOption = None,
) -> None:
    """Train the editor on your repositories' history, on the corpus, or on both. Run it again to resume."""
    from radarcli.models.editors import choose_local_editor
    from radarcli.models.hub import fetch_model, is_encoder_decoder
    from radarcli.training import edit_courses
    from radarcli.training.schedule import Schedule

    progress, settings = TerminalProgress(), choose_settings(device=device, editor=editor)
    if is_url(settings.editor):
        raise RadarError("radar cannot train a model behind a URL; give --editor a local one")
    if smoothing is not None and smoothing >= 1:
        raise RadarError("--smoothing must be below 1; the paper's is 0.1")
    base, weights = choose_local_editor(settings, progress)
    course, rng = edit_courses.EditCourse(), random.Random(seed)
    for repository in repositories or ():
        lessons = edit_courses.mine_history(repository, commits, progress)
        course.add(f"the history of {repository.resolve().name}", lessons, share=10)
    if corpus or not repositories:
        if released:
            edit_courses.add_releases(course, common.choose_corpus(corpus), released, rng)
        if planted:
            edit_courses.add_faults(course, common.choose_corpus(corpus), planted, rng)
        if written:
            edit_courses.add_written(course, rng)
    course.settle()
    from radarcli.training.edits import EditRecipe, train_edits

    # An encoder-decoder takes the paper's settings.
    whole = is_encoder_decoder(fetch_model(base, progress))
    recipe = EditRecipe(
        base,
        None if fresh else weights,
        (0 if whole else 16) if rank is None else rank,
        (0.1 if whole else 0.01) if smoothing is None else smoothing,
    )
    epochs = epochs or (30 if whole else 1)
    rate = (5e-5 if whole else 6e-4) if learning_rate is None else learning_rate
    schedule = Schedule(
        epochs, minutes, batch or (16 if whole else 4), rate, seed, max(5, epochs), patience=5
    )
    if outcome := train_edits(
        course, recipe, schedule, out, settings.device, train.quote_command(), progress
    ):
        advice = f'editor = "{base.name}" and editor-weights = "{out.resolve().as_posix()}"'
        train.report_outcome(outcome, advice, progress)
