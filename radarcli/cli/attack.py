"""radar names attack, and radar eval attack"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from radarcli.cli import common
from radarcli.cli.evaluate import Split
from radarcli.cli.terminal import TerminalProgress
from radarcli.config import choose_settings

VictimOption = Annotated[
    str | None,
    typer.Option(
        "--victim", "--model", help="The model that writes code: an alias, a hub id, a folder or a URL."
    ),
]
WeightsOption = Annotated[Path | None, typer.Option(help="A folder made by `radar train bodies`.")]
SeedOption = Annotated[int, typer.Option(min=0)]


class Search(StrEnum):
    ranked = "ranked"
    genetic = "genetic"


def attack_names(
    target: Annotated[str, typer.Argument(metavar="FILE:LINE|PATH", help="A method, a file or a folder.")],
    search: Annotated[Search, typer.Option(help="genetic is the paper's, and much slower.")] = Search.ranked,
    most: Annotated[int, typer.Option(min=1, help="The most methods of a PATH to attack.")] = 10,
    seed: SeedOption = 0,
    victim: VictimOption = None,
    weights: WeightsOption = None,
    output: common.FormatOption = common.Format.text,
    device: common.DeviceOption = None,
) -> None:
    """Find the slightly wrong name that makes a model write the worst body for a method."""
    from radarcli.attack.attacker import Attacker
    from radarcli.cache import Cache
    from radarcli.models.toolbox import Toolbox
    from radarcli.models.victims import open_victim
    from radarcli.report.attacks import format_results, print_results
    from radarcli.scan.places import read_place

    place = Path(target) if Path(target).exists() or ":" not in target else read_place(target)
    progress = TerminalProgress()
    settings = choose_settings([place if isinstance(place, Path) else place.path], device=device)
    opened, models = (
        open_victim(victim, weights, settings, progress),
        Toolbox(settings, progress, shared=True),
    )
    with Cache(progress) as cache:
        results = Attacker(opened, models, settings, cache, progress, seed, search is Search.genetic).attack(
            place, most
        )
    if output is common.Format.json:
        print(format_results(results, opened.title))
    else:
        print_results(results)


def evaluate_attack(
    paths: Annotated[
        list[Path], typer.Argument(help="Folders of the paper's functions, or HumanEval.jsonl.")
    ],
    size: Annotated[int, typer.Option(min=1, help="The most cases of each set.")] = 20,
    attacks: Annotated[
        list[str] | None, typer.Option("--attack", help="Only this one. Can be repeated.")
    ] = None,
    run: Annotated[
        bool, typer.Option("--run", help="Run the generated code on this machine, for pass@1.")
    ] = False,
    split: Annotated[Split, typer.Option(help="Of the paper's files.")] = Split.test,
    seed: SeedOption = 0,
    victim: VictimOption = None,
    weights: WeightsOption = None,
    output: common.FormatOption = common.Format.text,
    device: common.DeviceOption = None,
) -> None:
    """Measure generated code under each of the paper's attacks, and defended. Run it again to resume."""
    from radarcli.attack.attacker import Defender
    from radarcli.attack.baselines import choose_attacks
    from radarcli.cache import Cache
    from radarcli.evaluation.attack_sets import read_attack_set
    from radarcli.evaluation.attacks import Experiment
    from radarcli.evaluation.name_sets import brief_without_project
    from radarcli.models.toolbox import Toolbox
    from radarcli.models.victims import open_victim
    from radarcli.naming.phrasing import count_examples
    from radarcli.report.attacks import format_attack_tables, print_attack_tables

    progress, settings, chosen = (
        TerminalProgress(),
        choose_settings(device=device),
        choose_attacks(attacks or ()),
    )
    sets = [read_attack_set(path, split, size, seed) for path in paths]
    opened, models = (
        open_victim(victim, weights, settings, progress),
        Toolbox(settings, progress, shared=True),
    )
    tables = []
    with Cache(progress) as cache:
        for path, each in zip(paths, sets, strict=True):
            briefing = brief_without_project(path, split, count_examples(models), cache, progress)
            experiment = Experiment(
                opened, chosen, Defender(briefing, models, cache), models, cache, seed, run
            )
            tables.append(experiment.measure(each, progress))
    if output is common.Format.json:
        print(format_attack_tables(tables))
    else:
        print_attack_tables(tables)
