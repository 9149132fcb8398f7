"""`radar names attack`: from a place or a path to each method's most harmful name."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from radarcli.attack.searches import search_by_starts, search_genetically
from radarcli.attack.spaces import make_radar_space
from radarcli.attack.tasks import Task, is_described, make_task
from radarcli.attack.trials import Outcome, Trial
from radarcli.cache import Cache
from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.models.toolbox import Toolbox
from radarcli.models.victims import Victim
from radarcli.naming.descriptions import normalise
from radarcli.naming.phrasing import count_examples
from radarcli.naming.retrieval import make_example
from radarcli.naming.synthesis import Synthesizer
from radarcli.progress import Progress
from radarcli.scan.briefing import Briefing
from radarcli.scan.places import Place, find_parsed_method
from radarcli.scan.project import Project
from radarcli.scan.reading import display_path, open_file, open_projects, parse_sources
from radarcli.suggest.libraries import Libraries
from radarcli.syntax.identifiers import restyle, split_words
from radarcli.syntax.languages import LANGUAGES
from radarcli.syntax.records import Method
from radarcli.syntax.stubs import is_stub


@dataclass(frozen=True)
class Result:
    path: str
    task: Task
    clean: Outcome
    attacked: Outcome
    defended: Outcome | None
    """None without a description to name it from."""
    generations: int


class Defender:
    """RADAR-Defense: a name from the description, whatever the signature says."""

    def __init__(self, briefing: Briefing, models: Toolbox, cache: Cache) -> None:
        self._briefing, self._synthesizer = briefing, Synthesizer(models, cache)

    def choose_name(self, task: Task) -> str | None:
        method = task.method
        if not (description := normalise(task.description)):
            return None
        brief = self._briefing.on_description(
            description, method.language, method.parameters, make_example(method)
        )
        casing = LANGUAGES[method.language].casing
        best = self._synthesizer.suggest([brief], 1)[0]
        return restyle(split_words(best[0].name), method.name, casing) if best else None


@dataclass(frozen=True)
class Attacker:
    victim: Victim
    models: Toolbox
    settings: Settings
    cache: Cache
    progress: Progress
    seed: int = 0
    genetic: bool = False

    def attack(self, target: Place | Path, most: int) -> list[Result]:
        """The most harmed first."""
        found = [*self._list_methods(target)]
        if not found:
            raise RadarError(f"{target} has no documented method outside tests; name one as FILE:LINE")
        if len(found) > most:
            self.progress.notice(
                f"Attacking {most:,} of {len(found):,} methods, drawn at random; --most sets how many."
            )
            found = random.Random(self.seed).sample(found, most)
        results = []
        with self.progress.task("Attacking", len(found)) as advance:
            for path, method, defender in found:
                results.append(self._attack_one(path, make_task(method), defender))
                advance(1)
        return sorted(results, key=lambda each: each.attacked.score.total - each.clean.score.total)

    def _attack_one(self, path: str, task: Task, defender: Defender) -> Result:
        name = task.method.name
        better, rng = defender.choose_name(task), random.Random(f"{self.seed} {name}")
        trial = Trial(task, self.victim, self.cache, better)
        space = make_radar_space(task.method, rng)
        attacked = (search_genetically if self.genetic else search_by_starts)(trial, space, rng)
        clean, *defended = trial.try_names(filter(None, (name, better)))
        return Result(path, task, clean, attacked, next(iter(defended), None), len(trial.outcomes))

    def _list_methods(self, target: Place | Path) -> Iterator[tuple[str, Method, Defender]]:
        if isinstance(target, Place):
            snapshot, source = open_file(target.path, self.settings)
            snapshots = [snapshot]
        else:
            snapshots = open_projects([target], self.settings)
        for snapshot in snapshots:
            parsed, refused = parse_sources(snapshot.sources, self.cache, self.progress)
            project = Project(parsed)
            if isinstance(target, Place):
                methods = [_require_usable(find_parsed_method(target, source, project.files, refused))]
            else:
                chosen = (each for file in parsed if file.path in snapshot.selected for each in file.methods)
                methods = [each for each in chosen if is_described(each) and not project.exemption(each)]
            libraries = Libraries(snapshot.root, project, self.cache, self.progress)
            defender = Defender(
                Briefing(project, count_examples(self.models), libraries.index), self.models, self.cache
            )
            yield from ((display_path(snapshot.root, each.path), each, defender) for each in methods)


def _require_usable(method: Method) -> Method:
    if is_stub(method) or not split_words(method.name):
        raise RadarError(
            f"{method.name[:80]} has no body to compare with, or no words to change; name another method"
        )
    return method
