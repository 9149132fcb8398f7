import os
import subprocess

import pytest


@pytest.fixture
def commit(tmp_path):
    """A real `git commit`. Keyword arguments are environment variables."""

    def run(*options, folder=".", command="commit", **environment):
        message = () if {"-m", "-F", "-v", "--no-edit"} & {*options} else ("-m", "Work")
        done = subprocess.run(
            ["git", command, "--quiet", *message, *options],
            cwd=tmp_path / folder,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stderr
        assert "internal error" not in done.stderr
        return done

    return run


@pytest.fixture
def repository(git, radar, models, request):
    """With the models loaded, so that no hook runs out of time on a slow machine."""
    radar("server", "start")
    git("init", "-b", "main", *getattr(request, "param", ()))
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.invalid")


@pytest.fixture
def installed(repository, radar):
    assert radar("hooks", "install").returncode == 0


@pytest.fixture
def stage(git, write):
    def run(name, content):
        file = write(name, content)
        git("--literal-pathspecs", "add", "--", name)
        return file

    return run
