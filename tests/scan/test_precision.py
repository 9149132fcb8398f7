"""The real default models in half precision, as a GPU runs them, beside fp32 on the CPU."""

import inspect
import textwrap

import pytest
import torch

from radarcli.config import Settings
from radarcli.models import encoder, loading
from radarcli.models.device import has_native_bfloat16
from radarcli.models.toolbox import Toolbox
from radarcli.progress import SILENT
from radarcli.scan.calibration import find_calibration
from radarcli.scan.reading import open_projects
from radarcli.scan.scanner import Scanner
from radarcli.scan.verdicts import Options

TOLERANCE = 2
"""In points of a score."""
FAULTS = """
def load_setings(path):
    return json.load(open(path))

def do_stuff(rows):
    return sum(row.price for row in rows)

def add_user(users, user):
    users.remove(user)
"""


@pytest.mark.usefixtures("models")
def test_half_precision_gives_the_same_findings_and_nearly_the_same_scores(
    write, tmp_path, monkeypatch, device
):
    if not has_native_bfloat16(device):
        pytest.skip("needs bf16 in hardware")
    write("faults.py", FAULTS)
    write("wrapping.py", inspect.getsource(textwrap).encode())

    def scan(settings):
        monkeypatch.setenv("RADAR_CACHE_DIR", str(tmp_path / f"cache-{len(results)}"))
        models, options = Toolbox(settings), Options(every_score=True, invent_names=False)
        scanner = Scanner(settings, options, models, find_calibration(models), SILENT)
        results.append(scanner.scan(open_projects([tmp_path], settings)))

    results = []
    for where, dtype in (("cpu", torch.float32), (device.type, torch.bfloat16)):
        for module in (encoder, loading):
            monkeypatch.setattr(module, "choose_precision", lambda _, dtype=dtype: dtype)
        scan(Settings(device=where))
    exact, half = ({each.name: each.rule for each in result.findings} for result in results)
    assert half == exact
    assert exact.items() >= {"load_setings": "typo", "do_stuff": "vague", "add_user": "misleading"}.items()
    exact, half = ({(each.name, each.line): each.score for each in result.scores} for result in results)
    assert half == pytest.approx(exact, abs=TOLERANCE)
