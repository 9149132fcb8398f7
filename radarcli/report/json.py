"""Results for programs. Keys may be added within a version, but never removed or changed."""

import json
from dataclasses import asdict

from radarcli.scan.findings import ScanResult

FORMAT_VERSION = 1


def format_scan(result: ScanResult) -> str:
    """A JSON document in pure ASCII, so that it survives any stdout, without a final newline."""
    document: dict[str, object] = {
        "version": FORMAT_VERSION,
        "files": result.files,
        "methods": result.methods,
        "findings": [asdict(finding) for finding in result.findings],
        "skipped": [asdict(entry) for entry in result.skipped],
    }
    if result.scores is not None:
        document["scores"] = [
            {"path": row.path, "line": row.line, "name": row.name, "score": row.score, "exempt": row.exempt}
            for row in result.scores
        ]
    return json.dumps(document, indent=2)
