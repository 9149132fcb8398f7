"""radar train corpus | words | fit | names"""

import math
import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress
from radarcli.config import choose_settings
from radarcli.errors import RadarError
from radarcli.progress import Progress

if TYPE_CHECKING:
    from radarcli.training.examples import Examples
    from radarcli.training.loop import Outcome

app = typer.Typer(no_args_is_help=True, help="Build the corpus, and train word vectors and weights.")

Repositories = Annotated[list[Path] | None, typer.Argument(help="Your own repositories, to learn from.")]
Out = Annotated[Path, typer.Option(help="The folder for the weights, their card and the checkpoint.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Start from the base, not the current weights.")]


@app.command("corpus")
def mine_corpus(
    repositories: Repositories = None,
    corpus: common.CorpusOption = None,
    listed: Annotated[bool, typer.Option(help="Download and mine radar's pinned list of packages.")] = True,
) -> None:
    """Download the pinned packages and mine their methods."""
    from radarcli.report.figures import print_corpus
    from radarcli.training.corpus import build_corpus

    folder = common.choose_corpus(corpus)
    print_corpus(
        build_corpus(folder, listed=listed, repositories=repositories or (), progress=TerminalProgress())
    )


@app.command("words")
def train_word_vectors(
    out: Annotated[Path, typer.Option(help="The folder to write words.safetensors into.")],
    corpus: common.CorpusOption = None,
) -> None:
    """Count the corpus's words and train their word2vec vectors."""
    from radarcli.naming.vocabulary import SHIPPED_WORDS
    from radarcli.training.words import train_words

    progress = TerminalProgress()
    out.mkdir(parents=True, exist_ok=True)
    vocabulary = train_words(common.choose_corpus(corpus), progress)
    vocabulary.save(out / SHIPPED_WORDS.name)
    progress.notice(f"Saved {len(vocabulary.words):,} words in {out / SHIPPED_WORDS.name}")


@app.command("fit")
def train_fit_encoder(
    out: Out,
    repositories: Repositories = None,
    corpus: common.CorpusOption = None,
    examples: Annotated[
        Path | None, typer.Option(help="Prepared examples: read if the file exists, else written first.")
    ] = None,
    fresh: Fresh = False,
    minutes: Annotated[float, typer.Option(min=0.01, help="The time budget.")] = 30,
    epochs: Annotated[int, typer.Option(min=1)] = 4,
    batch: Annotated[int, typer.Option(min=2, help="Methods a step, in each process.")] = 64,
    learning_rate: Annotated[float, typer.Option(min=0)] = 3e-4,
    rank: Annotated[int, typer.Option(min=1, help="Of fresh weights.")] = 64,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
) -> None:
    """Train the fit encoder on the corpus, on your repositories, or on both. Run it again to resume."""
    from radarcli.models.toolbox import Toolbox
    from radarcli.training.schedule import Schedule

    progress = TerminalProgress()
    settings = choose_settings(device=device, encoder=encoder)
    models = Toolbox(settings)
    prepared = _prepare_examples(repositories or [], corpus, examples, progress)
    from radarcli.training.fit import Recipe, train_fit

    recipe = Recipe(models.encoder_id, None if fresh else models.encoder_weights, rank)
    schedule = Schedule(epochs, minutes, batch, learning_rate, seed)
    if outcome := train_fit(prepared, recipe, schedule, out, settings.device, quote_command(), progress):
        report_outcome(outcome, f'encoder-weights = "{out.resolve().as_posix()}"', progress)


class Loss(StrEnum):
    in_trust = "in-trust"
    cross_entropy = "cross-entropy"


@dataclass(frozen=True)
class _Plan:
    minutes: float
    epochs: int
    batch: int
    learning_rate: float
    rank: int
    examples: int
    size: int
    patience: int


_OURS = _Plan(minutes=30, epochs=1, batch=8, learning_rate=7e-4, rank=12, examples=4, size=24_000, patience=4)
_PAPERS = _Plan(
    minutes=math.inf,
    epochs=50,
    batch=64,
    learning_rate=4e-5,
    rank=0,
    examples=1,
    size=sys.maxsize,
    patience=3,
)


def _planned(name: str, least: float, meaning: str = "") -> Any:
    default = f"Default: {getattr(_OURS, name):,}."
    return typer.Option(min=least, help=f"{meaning} {default}".strip())


@app.command("names")
def train_namer(
    out: Out,
    repositories: Repositories = None,
    corpus: common.CorpusOption = None,
    pairs: Annotated[
        Path | None,
        typer.Option(help="A folder with train.nl.src and train.name.tgt, named after its language."),
    ] = None,
    paper: Annotated[
        bool, typer.Option("--paper", help="Take the paper's settings as the defaults, with UniXcoder.")
    ] = False,
    fresh: Fresh = False,
    minutes: Annotated[float | None, _planned("minutes", 0.01, "The time budget.")] = None,
    epochs: Annotated[int | None, _planned("epochs", 1)] = None,
    batch: Annotated[int | None, _planned("batch", 1, "Prompts a step, in each process.")] = None,
    learning_rate: Annotated[float | None, _planned("learning_rate", 0)] = None,
    rank: Annotated[int | None, _planned("rank", 0, "Of fresh weights; 0 trains the whole model.")] = None,
    examples: Annotated[int | None, _planned("examples", 0, "Retrieved for each prompt.")] = None,
    size: Annotated[int | None, _planned("size", 2, "The most prompts to draw.")] = None,
    loss: Loss = Loss.in_trust,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: common.DeviceOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Train the namer on the corpus, your repositories or the paper's files. Run it again to resume."""
    from radarcli.models.toolbox import Toolbox
    from radarcli.training import courses
    from radarcli.training.schedule import Schedule

    if pairs and (repositories or corpus):
        raise RadarError("--pairs is a source by itself; leave out the repositories and --corpus")
    given = zip(fields(_Plan), (minutes, epochs, batch, learning_rate, rank, examples, size), strict=False)
    changes: dict[str, Any] = {field.name: value for field, value in given if value is not None}
    plan, progress = replace(_PAPERS if paper else _OURS, **changes), TerminalProgress()
    settings = choose_settings(device=device, namer=namer or ("unixcoder" if paper else None))
    models = Toolbox(settings)
    if pairs:
        course = courses.plan_from_pairs(pairs, plan.size, plan.examples, seed)
    else:
        with _open_corpora(repositories or [], corpus, progress) as corpora:
            course = courses.plan_from_corpora(corpora, plan.size, plan.examples, seed)
    from radarcli.training.losses import InTrust
    from radarcli.training.names import Recipe, train_names

    objective = InTrust() if loss is Loss.in_trust else InTrust(beta=0)
    recipe = Recipe(models.namer_id, None if fresh else models.namer_weights, plan.rank, objective)
    checks = max(6, plan.epochs)
    schedule = Schedule(
        plan.epochs, plan.minutes, plan.batch, plan.learning_rate, seed, checks, plan.patience
    )
    if outcome := train_names(course, recipe, schedule, out, settings.device, quote_command(), progress):
        report_outcome(
            outcome, f'namer = "{settings.namer}" and namer-weights = "{out.resolve().as_posix()}"', progress
        )


def quote_command() -> str:
    return shlex.join(["radar", *sys.argv[1:]])


def report_outcome(outcome: "Outcome", setting: str, progress: Progress) -> None:
    if outcome.best_loss < outcome.first_loss:
        progress.notice(
            f"Validation loss fell from {outcome.first_loss:.3f} to {outcome.best_loss:.3f}. "
            f"To use the weights, set {setting}"
        )
    else:
        progress.notice(
            "Validation loss did not fall, so the weights are as they began; give more code or time."
        )


@contextmanager
def _open_corpora(repositories: list[Path], corpus: Path | None, progress: Progress) -> Iterator[list[Path]]:
    from radarcli.training.corpus import build_corpus

    with tempfile.TemporaryDirectory() as scratch:
        corpora = [common.choose_corpus(corpus)] if corpus or not repositories else []
        if repositories:
            build_corpus(Path(scratch), listed=False, repositories=repositories, progress=progress)
            corpora.append(Path(scratch))
        yield corpora


def _prepare_examples(
    repositories: list[Path], corpus: Path | None, saved: Path | None, progress: Progress
) -> "Examples":
    from radarcli.training.examples import gather_examples, load_examples, save_examples

    if saved and saved.exists():
        progress.notice(f"Using the examples in {saved}.")
        return load_examples(saved)
    with _open_corpora(repositories, corpus, progress) as corpora:
        examples = gather_examples(corpora)
    if saved:
        save_examples(examples, saved)
    return examples
