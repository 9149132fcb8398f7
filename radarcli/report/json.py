"""Results for programs. Keys may be added within a version, but never removed or changed."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

from radarcli.scan.findings import ScanResult

if TYPE_CHECKING:
    from radarcli.suggest.answers import Answer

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


def format_answer(answer: "Answer") -> str:
    document = {
        "version": FORMAT_VERSION,
        "language": answer.language,
        "suggestions": [{"name": name, "score": float(f"{score:.3g}")} for name, score in answer.suggestions],
        "examples": [example._asdict() for example in answer.examples],
    }
    return json.dumps(document, indent=2)
