"""radar train corpus | words | fit"""

import shlex
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress
from radarcli.progress import Progress

if TYPE_CHECKING:
    from radarcli.training.examples import Examples

app = typer.Typer(no_args_is_help=True, help="Build the corpus, and train word vectors and weights.")

Repositories = Annotated[list[Path] | None, typer.Argument(help="Your own repositories, to learn from.")]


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
    out: Annotated[Path, typer.Option(help="The folder for the weights, their card and the checkpoint.")],
    repositories: Repositories = None,
    corpus: common.CorpusOption = None,
    examples: Annotated[
        Path | None, typer.Option(help="Prepared examples: read if the file exists, else written first.")
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start from the base, not the current weights.")
    ] = False,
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
    settings = common.choose_settings(device=device, encoder=encoder)
    models = Toolbox(settings)
    prepared = _prepare_examples(repositories or [], corpus, examples, progress)
    from radarcli.training.fit import Recipe, train_fit

    recipe = Recipe(models.encoder_id, None if fresh else models.encoder_weights, rank)
    schedule = Schedule(epochs, minutes, batch, learning_rate, seed)
    command = shlex.join(["radar", *sys.argv[1:]])
    if outcome := train_fit(prepared, recipe, schedule, out, settings.device, command, progress):
        if outcome.best_loss < outcome.first_loss:
            progress.notice(
                f"Validation loss fell from {outcome.first_loss:.3f} to {outcome.best_loss:.3f}. "
                f'To use the weights, set encoder-weights = "{out.resolve().as_posix()}"'
            )
        else:
            progress.notice(
                "Validation loss did not fall, so the weights are as they began; give more code or time."
            )


def _prepare_examples(
    repositories: list[Path], corpus: Path | None, saved: Path | None, progress: Progress
) -> "Examples":
    from radarcli.training.corpus import build_corpus
    from radarcli.training.examples import gather_examples, load_examples, save_examples

    if saved and saved.exists():
        progress.notice(f"Using the examples in {saved}.")
        return load_examples(saved)
    with tempfile.TemporaryDirectory() as scratch:
        corpora = [common.choose_corpus(corpus)] if corpus or not repositories else []
        if repositories:
            build_corpus(Path(scratch), listed=False, repositories=repositories, progress=progress)
            corpora.append(Path(scratch))
        examples = gather_examples(corpora)
    if saved:
        save_examples(examples, saved)
    return examples
