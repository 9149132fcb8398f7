import json
from dataclasses import replace

from radarcli.report.json import format_scan
from radarcli.scan.findings import Finding, ScanResult, Score, Skipped

FINDING = Finding("é\udce9.py", 3, 5, "lod", "typo", "Misspelt.", 1.5, ("load",), "def lod():")
RESULT = ScanResult(1, 2, (FINDING,), (Skipped("vendor", "vendored code"),), None)


def test_shape():
    assert json.loads(format_scan(RESULT).encode("ascii")) == {
        "version": 1,
        "files": 1,
        "methods": 2,
        "findings": [
            {
                "path": "é\udce9.py",
                "line": 3,
                "column": 5,
                "name": "lod",
                "rule": "typo",
                "message": "Misspelt.",
                "score": 1.5,
                "suggestions": ["load"],
                "source_line": "def lod():",
                "code": "",
            }
        ],
        "skipped": [{"path": "vendor", "reason": "vendored code"}],
    }


def test_scores_appear_when_asked_for():
    assert json.loads(format_scan(replace(RESULT, scores=())))["scores"] == []
    document = json.loads(format_scan(replace(RESULT, scores=(Score("a.py", 1, "run", 50.0, ""),))))
    assert document["scores"] == [{"path": "a.py", "line": 1, "name": "run", "score": 50.0, "exempt": ""}]
