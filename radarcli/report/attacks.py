"""Attacks on methods, and what `radar eval attack` measured."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from radarcli.attack.attacker import Result
from radarcli.attack.baselines import ATTACKS
from radarcli.attack.trials import Outcome
from radarcli.evaluation.attacks import AttackTable, Estimate
from radarcli.report.figures import print_table
from radarcli.report.json import FORMAT_VERSION
from radarcli.report.style import BOLD, DIM, GREEN, RED, Painter

_NO_FLOW = "The real body has no data flow, so CodeBLEU is the mean of its other three parts."


def print_results(results: Sequence[Result]) -> None:
    painter = Painter()
    print("\n\n".join("\n".join(_render(each, painter)) for each in results))


def format_results(results: Sequence[Result], victim: str) -> str:
    def describe(result: Result) -> dict[str, object]:
        outcomes = {"clean": result.clean, "attacked": result.attacked, "defended": result.defended}
        return {
            "path": result.path,
            "line": result.task.method.line,
            "name": result.clean.name,
            "adversarial_name": result.attacked.name,
            "defended_name": result.defended and result.defended.name,
            **{
                f"codebleu_{key}": each and round(100 * each.score.total, 2) for key, each in outcomes.items()
            },
            **{f"body_{key}": each and each.body for key, each in outcomes.items()},
            "data_flow": result.clean.score.flow is not None,
            "generations": result.generations,
        }

    return json.dumps(
        {"version": FORMAT_VERSION, "victim": victim, "results": [*map(describe, results)]}, indent=2
    )


def print_attack_tables(tables: Sequence[AttackTable]) -> None:
    def show(each: Estimate | None, sign: str = "") -> str:
        return f"{each.value:{sign}.1f} ({each.low:.0f} to {each.high:.0f})" if each else ""

    for table in tables:
        ran = any(row.passing for row in table.rows.values())
        heading = [f"{table.title} ({table.cases:,})", "BLEU", "CodeBLEU", "Change, %", "Lowered, %"]
        rows = [
            [way, f"{row.bleu.value:.1f}", show(row.codebleu), show(row.change, "+"), show(row.success)]
            + [show(row.passing), show(row.broken)] * ran
            for way, row in table.rows.items()
        ]
        print_table([heading + ["Pass@1, %", "Broken, %"] * ran, *rows])
        print()
    print(Painter().paint(f"The victim is {tables[0].victim}. In brackets are 95% intervals."))
    for title, attack in ATTACKS.items():
        if attack.stand_in and title in tables[0].rows:
            print(f"{title} uses {attack.stand_in}.")


def format_attack_tables(tables: Sequence[AttackTable]) -> str:
    stand_ins = {title: attack.stand_in for title, attack in ATTACKS.items() if attack.stand_in}
    return json.dumps(
        {"version": FORMAT_VERSION, "sets": [*map(asdict, tables)], "stand_ins": stand_ins}, indent=2
    )


def _render(result: Result, painter: Painter) -> Iterator[str]:
    def show(title: str, outcome: Outcome, colour: str) -> Iterator[str]:
        score = painter.paint(f"(CodeBLEU {100 * outcome.score.total:.1f})", DIM)
        yield f"  {title} {painter.paint(outcome.name, colour)} {score}:"
        yield from (f"    | {painter.paint(line)}".rstrip() for line in outcome.body.split("\n"))

    clean, attacked = result.clean, result.attacked
    loss = 1 - attacked.score.total / clean.score.total if clean.score.total else 0.0
    verdict = (
        f"{attacked.name} lowers CodeBLEU by {loss:.0%}" if loss > 0 else "no name that was tried does harm"
    )
    place = painter.paint(f"{result.path}:{result.task.method.line}", BOLD)
    yield place + painter.paint(f": {clean.name}: {verdict} ({result.generations} bodies generated)")
    yield from show("Written for", clean, BOLD)
    yield from show("Attacked, for", attacked, RED)
    if result.defended:
        yield from show("Defended, for", result.defended, GREEN)
    else:
        yield "  The defence names a method from its doc comment, and has no name for this one."
    if clean.score.flow is None:
        yield f"  {_NO_FLOW}"
