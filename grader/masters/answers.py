"""The exercises of a homework, one for each answer, with the comparison that its mark calls for."""

import contextlib
import re
from typing import Any

import numpy as np

from grader.authoring import Comparison, Mismatch
from grader.authoring.homework import Answer, Homework, MarkedAnswer
from grader.authoring.plain import form_of, tag_of
from grader.compare import ByType, Parts, Predictions
from grader.compare.grids import Grid
from grader.sandbox import wire
from grader.sandbox.protocol import CALLS

MAX_TITLE = 70
SWITCHES = ("ordered", "any_order", "clusters", "any_sign", "any_orientation")


class _ByCalls(ByType):
    facet = CALLS


def exercises_of(homework: Homework) -> list[Answer]:
    """Return an exercise for each answer. The first also brings what is marked by hand."""
    found: list[Answer] = []
    solved = dict(enumerate(homework.public)) | {~n: s for n, s in enumerate(homework.hidden)}
    for marked in homework.answers:
        name = marked.name
        keys = {place: wire.decode(s.keys[name]) for place, s in solved.items() if name in s.keys}
        answer = Answer(
            named(name),
            f"{_title(marked)}\n\n{marked.text}",
            answer=Parts(**{name: comparison_for(marked, keys.get(0))}),
            files=list(homework.public[0].dataset.files) if homework.public else [],
            questions={} if found else homework.questions,
            conclusions=[name] if homework.kinds.get(name) in ("conclusion", "fixed") else [],
            hints=marked.hints,
            homework=homework,
            marked=marked,
            keys=keys,
            siblings=found,
        )
        if keys:
            answer.stored = list(_public_cases(answer)), []
        found.append(answer)
    return found


def comparison_for(marked: MarkedAnswer, key: Any) -> Comparison:
    options = marked.options
    if "truth" in options:
        is_classes = isinstance(key, dict) and key.get("loss") == "error"
        return Predictions(loss="error" if is_classes else "mse")
    settings: dict[str, Any] = {name: True for name in SWITCHES if name in options}
    if "names_in_any_order" in options and "ordered" not in options and is_names(key):
        settings["any_order"] = True
    if "ordered" not in options and options.keys() & {"from_clusters", "by_cluster"}:
        settings |= _for_clusters(key, is_summary="by_cluster" in options)
    if "tolerance" in options or "within" in options:
        rtol, atol = options.get("tolerance", 0), max(options.get("within", 0), ByType.atol)
        settings |= {"rtol": rtol, "atol": atol, "floor": 1, "may_be_near": True}
    return (_ByCalls if marked.is_function else ByType)(**settings)


def _for_clusters(key: Any, *, is_summary: bool) -> dict[str, bool]:
    """Allow for clusters with other numbers: in their labels, or in a summary of each."""
    with contextlib.suppress(Mismatch, ValueError, TypeError):
        cells = np.array(
            Grid.of(key["results"][0] if tag_of(key) == "calls" else key).columns, float
        )
        is_whole, (width, length) = not np.any(cells % 1), cells.shape
        if is_summary and cells.size > 1:  # a table of counts may have clusters on both sides
            return {"clusters" if is_whole and width > 1 else "any_order": True}
        if is_whole and width == 1 and len(np.unique(cells)) < length > cells.max() + 1:
            return {"clusters": True}
    return {}


def is_names(key: Any) -> bool:
    """Tell whether a key is a list of different words."""
    is_words = isinstance(key, list) and all(isinstance(item, str) for item in key)
    return is_words and len(set(key)) == len(key)


def public_key(marked: MarkedAnswer, kind: str, key: Any) -> Any:
    """Return as much of a key as a check may use. For a stable answer, that is only its form."""
    if tag_of(key) == "form" or (
        kind != "prediction" and (kind == "computed" or "check" in marked.options)
    ):
        return key
    if kind == "prediction":
        return form_of(np.zeros(2))
    if tag_of(key) == "calls" and "is_first_half" not in key and (half := len(key["calls"]) // 2):
        return (
            key
            | {name: key[name][:half] for name in ("calls", "results")}
            | {"is_first_half": True}
        )
    return key if tag_of(key) == "calls" and "is_first_half" in key else form_of(key)


def _public_cases(answer: Answer) -> Any:
    kind = answer.homework.kinds.get(answer.name, "computed")
    for place in range(len(answer.homework.public) if kind == "computed" else 1):
        case = answer.case_at(place)
        key = public_key(answer.marked, kind, answer.keys[place])
        yield type(case)(case.kind, case.args, ({answer.name: key},))


def _title(marked: MarkedAnswer) -> str:
    """Return the start of the narrative above an answer, as plain words."""
    lines = (
        re.sub(r"<[^>]*>|[#*`$\\]|!\[.*", "", line).strip() for line in marked.text.split("\n")
    )
    title = next(filter(None, lines), marked.name)
    return title if len(title) <= MAX_TITLE else f"{title[:MAX_TITLE].rpartition(' ')[0]} …"


def named(name: str) -> Any:
    """Return a function that has only a name, which is what an exercise is called by."""

    def stand_in() -> None:
        raise NotImplementedError("a homework's solution is its master notebook")

    stand_in.__name__ = name
    return stand_in
