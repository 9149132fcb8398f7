"""The language model's second opinion on a suspect name."""

import json

from radarcli.cache import Cache, digest
from radarcli.models.toolbox import Toolbox
from radarcli.naming.perturb import Words
from radarcli.naming.phrasing import find_phrasing
from radarcli.naming.questions import Question, ask_about
from radarcli.scan.evidence import Evidence

OPINION_SIZE = 6


class Opinion:
    """The name and all its perturbations, scored in one forward pass."""

    def __init__(self, evidence: Evidence, models: Toolbox, cache: Cache) -> None:
        self._own = evidence.words
        neighbour = evidence.neighbourhood.best_name or evidence.words
        rivals = [rival.words for rival in evidence.rivals]
        proposed = [rival.words for rival in evidence.rivals if rival.is_cure]
        given_code = list(dict.fromkeys([evidence.words, neighbour, *rivals]))
        alone = list(dict.fromkeys([evidence.words, neighbour, *proposed]))
        phrasing, language = find_phrasing(models), evidence.method.language
        asked = {
            phrasing.prompt(ask_about(evidence.method)): given_code,
            phrasing.prompt(Question(language)): alone,
        }
        pairs = [(prompt, phrasing.answer(name, language)) for prompt in asked for name in asked[prompt]]
        key = digest("opinion", models.namer_fingerprint, models.device, json.dumps(pairs))
        scores = json.loads(cache.remember(key, lambda: json.dumps(models.namer.score(pairs)).encode()))
        self._likelihood: dict[Words, float] = dict(zip(given_code, scores, strict=False))
        self._prior: dict[Words, float] = dict(zip(alone, scores[len(given_code) :], strict=True))

    def features(self, better: Words) -> tuple[float, ...]:
        """Likelihood tells of typos and opposites; its gain over the prior, of vague and unrelated names."""
        own, rival = self._likelihood[self._own], self._likelihood[better or self._own]
        gain, rival_gain = own - self._prior[self._own], rival - self._prior[better or self._own]
        beaten_by = sum(other > own for other in self._likelihood.values()) / len(self._likelihood)
        return own, gain, rival - own, rival_gain - gain, max(self._likelihood.values()) - own, beaten_by
