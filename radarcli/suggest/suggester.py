"""A request for names from start to finish."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path

from radarcli.cache import Cache
from radarcli.config import Settings, choose_settings
from radarcli.errors import RadarError
from radarcli.models.toolbox import Toolbox
from radarcli.naming.descriptions import read_description, read_parameters
from radarcli.naming.phrasing import count_examples
from radarcli.naming.synthesis import Brief, Synthesizer
from radarcli.progress import Progress
from radarcli.scan.briefing import Briefing
from radarcli.scan.places import Place, find_parsed_method, read_place
from radarcli.scan.project import Project
from radarcli.scan.reading import display_path, open_file, open_surroundings, parse_sources
from radarcli.suggest.answers import Answer, Informant
from radarcli.suggest.libraries import Libraries
from radarcli.syntax.languages import family_of, read_language
from radarcli.syntax.paths import is_test_path
from radarcli.syntax.records import Source

COUNT = 5


def answer_request(
    progress: Progress,
    options: dict[str, str | None],
    place: str | None,
    doc: str,
    language: str | None,
    parameters: str | None,
) -> Iterator[Answer]:
    """The server's job, with the command's arguments as they were typed."""
    target = None if place is None else read_place(place)
    settings = choose_settings([target.path] if target else (), **options)
    with Cache(progress) as cache:
        suggester = Suggester(settings, Toolbox(settings, progress, shared=True), cache, progress)
        if target:
            yield suggester.name_method(target)
        else:
            language = None if language is None else read_language(language)
            parameters = None if parameters is None else read_parameters(parameters)
            yield suggester.name_description(read_description(doc), language, parameters)


class Suggester:
    def __init__(self, settings: Settings, models: Toolbox, cache: Cache, progress: Progress) -> None:
        self._settings, self._models, self._cache, self._progress = settings, models, cache, progress

    def name_description(self, description: str, language: str | None, parameters: str | None) -> Answer:
        """In the project of the working directory."""
        snapshot = open_surroundings(Path.cwd(), self._settings)
        language = language or find_main_language(snapshot.sources)
        project, _ = self._read(snapshot.sources, language)
        libraries = Libraries(snapshot.root, project, self._cache, self._progress)
        briefing = Briefing(project, count_examples(self._models), libraries.index)
        return self._answer(briefing.on_description(description, language, parameters), snapshot.root)

    def name_method(self, place: Place) -> Answer:
        snapshot, source = open_file(place.path, self._settings)
        project, refused = self._read(snapshot.sources, source.language)
        method = find_parsed_method(place, source, project.files, refused)
        if reason := project.exemption(method):
            self._progress.notice(f"A scan leaves the name {method.name[:80]} alone ({reason}).")
        brief = Briefing(project, count_examples(self._models)).on_method(method, source)
        return self._answer(brief, snapshot.root)._replace(present=method.name)

    def _read(self, sources: Sequence[Source], language: str) -> tuple[Project, dict[str, str]]:
        kin = [source for source in sources if family_of(source.language) == family_of(language)]
        parsed, refused = parse_sources(kin, self._cache, self._progress)
        return Project(parsed), refused

    def _answer(self, brief: Brief, root: Path) -> Answer:
        if not (suggestions := Synthesizer(self._models, self._cache).suggest([brief], COUNT)[0]):
            raise RadarError("the namer wrote no usable name; describe what the method does in plain English")
        examples = [
            each if each.library else replace(each, path=display_path(root, each.path))
            for each in brief.question.examples
        ]
        return Answer(
            brief.question.language, [*suggestions], [Informant(*astuple(each)) for each in examples]
        )


def find_main_language(sources: Sequence[Source]) -> str:
    """By bytes outside tests. Headers count for C and C++ together, but cannot tell them apart."""
    families: Counter[str] = Counter()
    languages: Counter[str] = Counter()
    for source in [each for each in sources if not is_test_path(each.path)] or sources:
        families[family_of(source.language)] += len(source.content)
        languages[source.language] += 0 if source.path.endswith(".h") else len(source.content)
    ranks = {name: (families[family_of(name)], size) for name, size in languages.items()}
    return max(ranks, key=ranks.__getitem__, default="python")
