"""Runs the cascade over a project's files: a score for each name, and what is wrong with the bad ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from radarcli.cache import Cache
from radarcli.config import RULES, STRICTNESS, Settings
from radarcli.models.toolbox import Toolbox
from radarcli.naming.lexicon import is_vague
from radarcli.naming.perturb import Words
from radarcli.progress import Progress
from radarcli.scan import judge
from radarcli.scan.calibration import Calibration
from radarcli.scan.evidence import Evidence, gather_evidence
from radarcli.scan.fitting import Fitter
from radarcli.scan.opinion import Opinion
from radarcli.scan.project import Project
from radarcli.scan.rules.contract import find_breach
from radarcli.scan.rules.misleading import MISFIT, OPPOSITE
from radarcli.scan.rules.typo import TYPO
from radarcli.scan.rules.vague import VAGUE
from radarcli.syntax.identifiers import split_words
from radarcli.syntax.records import Method, ParsedFile


@dataclass(frozen=True)
class Options:
    every_score: bool = False
    deep: bool = False
    invent_names: bool = True
    """Offer new names too, beyond the repairs and opposites that a rule finds."""
    accepted: tuple[tuple[str, str], ...] = ()
    """The baseline's display paths and names."""
    each_file: bool = False
    """Report a name in every file that has it."""
    hasty: bool = False
    """For hooks: only the names that raise a doubt at a glance are judged in full."""


@dataclass(frozen=True)
class Fault:
    rule: str
    message: str
    cures: tuple[Words, ...] = ()
    """Names that the rule itself knows to be better."""
    wrong_starts: Words = ()
    """First words that would repeat the fault."""


@dataclass(frozen=True)
class Verdict:
    method: Method
    exempt: str
    excess: float
    fault: Fault | None
    misfit: float
    """The log-odds by which it is past being reported as misleading."""
    fit: float


class Cascade:
    def __init__(
        self, settings: Settings, options: Options, models: Toolbox, calibration: Calibration, cache: Cache
    ) -> None:
        self.options, self.models, self.calibration, self.cache = options, models, calibration, cache
        self.settings = settings
        self._allowed_words = frozenset(word for entry in settings.allow_words for word in split_words(entry))
        self._fitter, self._bar = Fitter(models, cache, hasty=options.hasty), STRICTNESS[settings.strictness]

    def run(
        self,
        files: Sequence[ParsedFile],
        project: Project,
        rules: Mapping[Method, frozenset[str]],
        progress: Progress,
    ) -> Iterator[Verdict]:
        """On the methods that `rules` has, each beside the others of its file."""
        every = self.options.every_score
        wanted = (method for file in files for method in file.methods if method in rules)
        with progress.task(
            "Scoring names", sum(every or not project.exemption(each) for each in wanted)
        ) as advance:
            for evidence in gather_evidence(
                files, project, self._fitter, exempt_too=every, is_wanted=rules.__contains__
            ):
                yield self._judge_name(evidence, rules[evidence.method])
                advance(1)

    def gather(self, method: Method, project: Project) -> Evidence:
        files = [project.files[method.path]]
        return next(gather_evidence(files, project, self._fitter, exempt_too=True, is_wanted=method.__eq__))

    def glance(self, groups: Iterable[tuple[Method, ...]], project: Project) -> Iterator[Verdict]:
        """By every rule, without the language model. A method's only neighbours are those of its group."""
        files = [replace(project.files[group[0].path], methods=group) for group in groups]
        for evidence in gather_evidence(files, project, self._fitter):
            yield self._judge_name(evidence, frozenset(RULES), consult=False)

    def _judge_name(self, evidence: Evidence, rules: frozenset[str], *, consult: bool = True) -> Verdict:
        calibration, deep = self.calibration, self.options.deep
        charges = [
            each for each in judge.bring_charges(evidence, calibration) if self._stands(each, evidence)
        ]
        judged = rules and not evidence.exempt
        if judged and consult and (deep or judge.needs_opinion(charges, calibration)):
            opinion = Opinion(evidence, self.models, self.cache)
            charges = judge.reconsider(charges, opinion, calibration, deep=deep)
        of_meaning = [each for each in charges if each.check in (OPPOSITE, MISFIT)]
        return Verdict(
            evidence.method,
            evidence.exempt,
            judge.greatest_excess(charges, calibration),
            self._find_gravest(evidence, charges) if judged else None,
            judge.greatest_excess(of_meaning, calibration) - self._bar,
            evidence.fit,
        )

    def _stands(self, charge: judge.Charge, evidence: Evidence) -> bool:
        if charge.check is TYPO and charge.doubt.rival:
            return evidence.words[charge.doubt.rival.position] not in self._allowed_words
        return charge.check is not VAGUE or self._allowed_words.isdisjoint(evidence.words)

    def _find_gravest(self, evidence: Evidence, charges: list[judge.Charge]) -> Fault | None:
        proven = next((each for each in charges if judge.excess_of(each, self.calibration) > self._bar), None)
        if (proven is None or proven.check is MISFIT) and (breach := find_breach(evidence.method)):
            return Fault("contract", breach[0], wrong_starts=breach[1])
        if proven is None:
            return None
        check = VAGUE if proven.check is MISFIT and is_vague(evidence.words) else proven.check
        gravest = proven.doubts[0][0]
        cures = tuple(doubt.better for odds, doubt in proven.doubts if doubt.rival and odds > gravest - 1.5)
        wrong_starts = evidence.words[:1] if check is OPPOSITE and cures[0][0] != evidence.words[0] else ()
        return Fault(check.rule, check.explain(evidence, proven.doubt), cures, wrong_starts)
