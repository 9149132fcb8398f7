"""Fetches pinned archives with pip, npm and apt, so that the user's own mirrors apply."""

import hashlib
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from radarcli.errors import RadarError
from radarcli.training.packages import Package


def run_client(command: list[str], folder: Path, remedy: str) -> bytes:
    """Run a package client in `folder` and return what it prints."""
    program = shutil.which(command[0])
    if program is None:
        raise RadarError(f"{command[0]} is not installed; {remedy}")
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or [f"exit {done.returncode}"]
        cause = next(
            (line for line in lines if line.lower().startswith(("e:", "error", "npm err"))), lines[-1]
        )
        raise RadarError(f"{Path(command[0]).name} failed ({cause.strip()}); {remedy}")
    return done.stdout


class Downloader:
    """Keeps verified archives in one folder, and fetches only those that it lacks."""

    def __init__(self, folder: Path, debian_release: str) -> None:
        self.folder = folder.resolve()
        self.debian_release = debian_release

    def fetch(self, package: Package) -> Path:
        archive = self.folder / package.file
        if not archive.exists():
            self._download(package, archive)
        with archive.open("rb") as stream:
            if hashlib.file_digest(stream, "sha256").hexdigest() != package.sha256:
                raise RadarError(
                    f"{archive} does not match its pinned checksum; delete it and check your mirror"
                )
        return archive

    def _download(self, package: Package, archive: Path) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        remedy = f"fix that, or put {package.file} in {self.folder} yourself"
        with TemporaryDirectory(dir=self.folder) as scratch:
            run_client(self._command(package), Path(scratch), remedy)
            fetched = Path(scratch, package.file)
            if not fetched.exists():
                raise RadarError(f"your mirror has another release of {package.name}; {remedy}")
            fetched.replace(archive)

    def _command(self, package: Package) -> list[str]:
        name, version = package.name, package.version
        if package.origin == "pip":
            wheel_only = ["--no-deps", "--only-binary=:all:", "--platform=any"]
            return [sys.executable, "-m", "pip", "download", *wheel_only, f"{name}=={version}"]
        if package.origin == "npm":
            return ["npm", "pack", "--ignore-scripts", f"{name}@{version}"]
        if package.origin == "debian-binary":
            return [*self._apt, "download", f"{name}={version}"]
        # No version: Debian's revisions come and go, while the upstream tarball stays the same.
        return [*self._apt, "source", "--download-only", "--only-source", name]

    @cached_property
    def _apt(self) -> list[str]:
        """apt-get with freshly read package lists of its own, so that it needs neither root nor /etc."""
        remedy = f"use Debian after `apt-get update`, or copy {self.folder} from a machine that does"
        query = ["apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)", "Origin: Debian"]
        targets = run_client(query, self.folder, remedy).decode().splitlines()
        mirrors = {label: address for label, _, address in (line.rpartition(" ") for line in targets)}
        if "Debian" not in mirrors:
            raise RadarError(f"apt knows no Debian mirror; {remedy}")
        suites = {"Debian-Security": f"{self.debian_release}-security", "Debian": self.debian_release}
        entries = [
            f"{kind} {mirrors[label]} {suite} main\n"
            for label, suite in suites.items()
            if label in mirrors
            for kind in ("deb", "deb-src")
        ]
        state = self.folder / "apt"
        (state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
        (state / "sources.list").write_text("".join(entries), encoding="utf-8")
        command = [
            "apt-get",
            f"-oDir::Etc::SourceList={state / 'sources.list'}",
            "-oDir::Etc::SourceParts=-",
            f"-oDir::State::Lists={state / 'lists'}",
            f"-oDir::Cache={state}",
        ]
        run_client([*command, "update", "--error-on=any"], self.folder, remedy)
        return command
