"""drift: the name is untouched, but a change to the body made it stop fitting."""

from dataclasses import replace

from radarcli.naming.lexicon import OPPOSITES
from radarcli.scan.project import Project
from radarcli.scan.rules.contract import find_breach
from radarcli.scan.verdicts import Cascade, Fault, Verdict
from radarcli.syntax.identifiers import split_words, words_in
from radarcli.syntax.records import Method

# benchmarks/drift.py measures these.
EASE = 3.0
"""Of log-odds. The name was chosen for another body, so it needs less evidence than `misleading` does."""
RISE = 3.0
"""Of log-odds, from the old body to the new."""
FALL = 0.25
"""Of the cosine between the name and the code, which is enough by itself."""
_LOST_SHARE = 1 / 3
_OPENING = "The body changed and the name did not."


def find_drift(verdict: Verdict, earlier: Method, cascade: Cascade, project: Project) -> Fault | None:
    method, fault = verdict.method, verdict.fault
    if fault and fault.rule != "misleading":
        return _describe_as_drift(fault) if fault.rule == "contract" and not find_breach(earlier) else None
    if not (fault or may_have_drifted(earlier, method)):
        return None
    before, now = compare_versions(earlier, method, cascade, project)
    risen = now.misfit - before.misfit >= RISE and (fault or now.misfit > -EASE)
    if not (risen or before.fit - now.fit >= FALL):
        return None
    told = fault or (now.fault if now.fault and now.fault.rule == "misleading" else None)
    return _describe_as_drift(told or Fault("", f"'{method.name}' no longer describes what it does."))


def may_have_drifted(earlier: Method, method: Method) -> bool:
    """Most changes keep the body's words, and so cost no model's time."""
    old, new, name = words_in(earlier.body), words_in(method.body), split_words(method.name)
    contrary = {other for word in name for other in OPPOSITES.get(word, ())}
    return bool(len(old - new) >= _LOST_SHARE * len(old) or (old - new) & {*name} or (new - old) & contrary)


def compare_versions(earlier: Method, method: Method, cascade: Cascade, project: Project) -> list[Verdict]:
    """A doc comment that the change left alone is as old as the name, and would speak for it."""
    doc = "" if earlier.doc == method.doc else method.doc
    old = replace(method, parameters=earlier.parameters, return_type=earlier.return_type, body=earlier.body)
    versions = [replace(old, doc=doc and earlier.doc, returns=earlier.returns), replace(method, doc=doc)]
    return [*cascade.glance([(each,) for each in versions], project)]


def _describe_as_drift(fault: Fault) -> Fault:
    return replace(fault, rule="drift", message=f"{_OPENING} {fault.message}")
