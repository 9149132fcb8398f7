"""What speed.py runs. Each workload yields one command after another, none of which the cache can answer."""

import random
import subprocess
from itertools import count

from timing import RADAR

from radarcli.attack.tasks import is_described
from radarcli.cache import Cache
from radarcli.config import load_settings
from radarcli.naming.descriptions import describe
from radarcli.scan.project import Project
from radarcli.scan.reading import open_projects, parse_sources
from radarcli.syntax.languages import language_of

GIT = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
SCAN = [*RADAR, "names", "scan", "--format", "json"]
_LINES = range(3, 16)
_DEEP_METHODS = range(6, 13)


def parse_project(folder):
    with Cache() as cache:
        return parse_sources(open_projects([folder], load_settings(folder))[0].sources, cache)[0]


class Workloads:
    def __init__(self, folder):
        self._folder, self._rng = folder, random.Random(0)
        self._project = Project(parse_project(folder))
        self._methods = [each for file in self._project.files.values() for each in self._list_judged(file)]
        self._methods = [each for each in self._methods if is_described(each)]

    def list_all(self):
        """Those that move the repository's head come last."""
        return {
            "scan, one file changed": self._change_files(),
            "scan --deep FILE": self._choose_files(),
            "suggest --doc": self._ask(lambda each: ["suggest", "--doc", describe(each)]),
            "suggest FILE:LINE": self._ask(lambda each: ["suggest", _locate(each)]),
            "edit FILE:LINE": self._ask(_ask_for_edit),
            "rename": self._ask(lambda each: ["names", "rename", _locate(each), f"{each.name}2"]),
            "explain": self._ask(lambda each: ["names", "explain", _locate(each)]),
            "attack": self._ask(lambda each: ["names", "attack", _locate(each)]),
            "edit --staged": ([*RADAR, "edit", "--staged", "-m", message] for message in self._replay()),
            "git commit, both hooks": self._commit(),
        }

    def _list_judged(self, file):
        return [each for each in file.methods if not self._project.exemption(each)]

    def _draw(self, title):
        """The same methods whichever other workloads run."""
        short = [each for each in self._methods if each.end_line - each.line + 1 in _LINES]
        return random.Random(title).sample(short, len(short))

    def _ask(self, make):
        yield from ([*RADAR, *make(each)] for each in self._draw(make(self._methods[0])[1]))

    def _change_files(self):
        for method in self._draw("change"):
            file = self._folder / method.path
            before = file.read_bytes()
            lines = before.splitlines(keepends=True)
            lines[method.line - 1] = lines[method.line - 1].replace(
                method.name.encode(), b"%s2" % method.name.encode()
            )
            file.write_bytes(b"".join(lines))
            try:
                yield SCAN
            finally:
                file.write_bytes(before)

    def _choose_files(self):
        files = [
            each for each in self._project.files.values() if len(self._list_judged(each)) in _DEEP_METHODS
        ]
        yield from ([*SCAN, "--deep", each.path] for each in self._rng.sample(files, len(files)))

    def _replay(self):
        """Stages the latest commits that change source, one after another, and yields their messages."""
        head = self._git("rev-parse", "HEAD")
        for back in count():
            commit = self._git("rev-list", "--no-merges", "-1", f"--skip={back}", head)
            changed = self._git("diff-tree", "-r", "--no-commit-id", "--name-only", commit).splitlines()
            if any(map(language_of, changed)):
                self._git("checkout", "--quiet", "--force", "--detach", commit)
                self._git("reset", "--quiet", "--soft", "HEAD^")
                yield self._git("log", "-1", "--format=%B", commit)

    def _commit(self):
        yield from ([*GIT, "commit", "--quiet", "-m", message] for message in self._replay())

    def _git(self, *arguments):
        return subprocess.check_output([*GIT, *arguments], cwd=self._folder, text=True).strip()


def _locate(method):
    return f"{method.path}:{method.line}"


def _ask_for_edit(method):
    last = method.end_line - (method.language != "python")
    return ["edit", f"{method.path}:{last}", "-m", "handle an empty value", "--editor", "smollm2"]
