"""An instructor's own exercise, released as plain data: its public cases, and none of its code."""

import dataclasses
import inspect
from pathlib import Path
from typing import Any

from grader import compare
from grader.authoring import Comparison, Exercise, Lab
from grader.authoring.cases import (
    PUBLIC_SECRET,
    as_students_see,
    conclusions_of,
    draw_cases,
    small_cases,
    solve,
    worked_example,
)
from grader.authoring.exercise import Function, Mistake
from grader.authoring.values import Args
from grader.errors import StatgradeError
from grader.sandbox import wire

SUFFIX = ".statgrade"
FORMAT = 1


class _Released(Exercise):
    def run(self, solution: Function, args: Args) -> Any:
        return _look_up(solution, args)


class _ReleasedLab(_Released, Lab):
    pass


def can_release(exercise: Exercise) -> bool:
    """A judge or a comparison of the instructor's own is code, and could give the solution away."""
    comparisons = [exercise.answer, *exercise.answer.parts.values()]
    is_ready_made = all(type(c).__module__.startswith(compare.__name__) for c in comparisons)
    return is_ready_made and not exercise.judges


def released(exercise: Exercise) -> bytes:
    is_lab = bool(exercise.files)
    public, small = draw_cases(exercise, PUBLIC_SECRET), list(small_cases(exercise))
    cases = [*public, *small, *([] if is_lab else [worked_example(exercise)])]

    def answers(solution: Function) -> list[Any]:
        """Each in a list of its own, which is empty where the solution raises."""
        found = []
        for case in cases:
            try:
                found.append([as_students_see(exercise, exercise.run(solution, case.args))])
            except Exception:
                found.append([])
        return found

    settings = ["section", "hints", "forbid", "must_read", "example"]
    of_lab = {
        "files": exercise.files,
        "questions": {name: question.text for name, question in exercise.by_hand.items()},
        "conclusions": sorted(conclusions_of(exercise)),
        "points": exercise.points,
    }
    described = {
        "format": FORMAT,
        "name": exercise.name,
        "text": exercise.text,
        "parameters": list(inspect.signature(exercise.reference).parameters),
        "is_class": exercise.is_class,
        "answer": _described(exercise.answer),
        "settings": {name: getattr(exercise, name) for name in settings}
        | (of_lab if is_lab else {"example": cases[-1].args}),
        "cases": [[case.kind, case.args[: len(exercise.parameters)]] for case in cases],
        "counts": [len(public), len(small)],
        "keys": [
            answers(s) for s in [exercise.yardstick or exercise.reference, *exercise.conventions]
        ],
        "mistakes": [
            [m.id, m.explanation, list(map(answers, m.implementations))]
            for m in exercise.mistakes.values()
        ],
        "slips": [m.id for m in exercise.mistakes.values() if m.is_slip],
    }
    return wire.encode(described, arguments=True)


def beside(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob(f"[!.]*{SUFFIX}")) if path.is_file()}


def load(path: Path) -> Exercise:
    try:
        return _restored(wire.decode(path.read_bytes(), arguments=True))
    except (ValueError, TypeError, KeyError, AttributeError):
        problem = "is damaged, or is from another version of statgrade"
        raise StatgradeError(f"{path} {problem}. Get it from the handout again.") from None


def _restored(described: dict[str, Any]) -> Exercise:
    if described["format"] != FORMAT:
        raise ValueError("unknown format")
    keys = [wire.encode(args, arguments=True) for _, args in described["cases"]]
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature(
        [inspect.Parameter(name, kind) for name in described["parameters"]]
    )

    def solution(answers: list[Any]) -> Any:
        """It has the name and signature of the real one, and its answers in place of its code."""
        stand_in: Any = type("", (), {}) if described["is_class"] else lambda: None
        stand_in.__name__, stand_in.__signature__ = described["name"], signature
        stand_in.answers = dict(zip(keys, answers))
        return stand_in

    key, *conventions = map(solution, described["keys"])
    made = _ReleasedLab if "files" in described["settings"] else _Released
    answer = _comparison(described["answer"])
    exercise = made(key, described["text"], answer=answer, **described["settings"])
    exercise.conventions = conventions
    for name, explanation, tables in described["mistakes"]:
        is_slip = name in described.get("slips", ())  # earlier releases wrote none
        exercise.mistakes[name] = Mistake(name, explanation, list(map(solution, tables)), is_slip)
    cases = [solve(exercise, kind, tuple(args)) for kind, args in described["cases"]]
    public, small = described["counts"]
    exercise.stored = cases[:public], cases[public : public + small]
    exercise.cases = dict.fromkeys((case.kind for case in cases[:public]), key)
    return exercise


def _look_up(solution: Any, args: Args) -> Any:
    [answer] = solution.answers.get(wire.encode(args, arguments=True), [])  # or a ValueError
    return answer


def _described(comparison: Comparison) -> list[Any]:
    settings: dict[str, Any] = {}
    if type(comparison) is compare.Parts:
        settings = {name: _described(part) for name, part in comparison.parts.items()}
    elif dataclasses.is_dataclass(comparison):
        settings = dataclasses.asdict(comparison)
    return [type(comparison).__name__, settings]


def _comparison(described: list[Any]) -> Comparison:
    name, settings = described
    if name not in compare.__all__:
        raise ValueError("unknown comparison")
    if name == "Parts":
        settings = {part: _comparison(inner) for part, inner in settings.items()}
    return getattr(compare, name)(**settings)
