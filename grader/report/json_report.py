"""The JSON of `check --json` and of `results/STUDENT.json`."""

import json
from typing import Any

import msgspec

from grader.engine.result import ExerciseResult, Result
from grader.report.values import call_source, shown


def to_json(result: Result) -> str:
    # Python's own indenting is several times slower.
    compact = json.dumps(
        {
            "status": result.status,
            "total": result.total,
            "max": result.max_total,
            "data": "hidden" if result.hidden else "public",
            "confinement": result.confinement,
            "notes": result.notes,
            "adjustments": [vars(adjustment) for adjustment in result.adjustments],
            "exercises": [_exercise(exercise) for exercise in result.exercises],
        },
        allow_nan=False,
    )
    return msgspec.json.format(compact, indent=2)


def _exercise(result: ExerciseResult) -> dict[str, Any]:
    diagnosis, example = result.diagnosis, result.example
    where = diagnosis and diagnosis.location
    return {
        "name": result.name,
        "status": result.status,
        "score": result.score,
        "max_score": result.max_score,
        "diagnosis": diagnosis and {"id": diagnosis.id, "message": diagnosis.message},
        "location": where and {"file": where.file, "cell": where.cell or None, "line": where.line},
        "file": result.file,
        "details": result.details,
        "notes": result.notes,
        "kinds": result.kinds,
        "parts": result.parts,
        "fix_first": result.fix_first,
        "package": result.package,
        "review_cause": result.review_cause,
        "written": result.written,
        "example": example
        and {
            "code": call_source(result.exercise, example.case.args),
            "got": shown(example.value) if example.returned else None,
            "expected": shown(example.case.expected),
            "problem": example.problem,
        },
    }
