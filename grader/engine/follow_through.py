"""Follow-through credit: an answer that is right, given the student's own earlier wrong one."""

import contextlib
import re
from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np

from grader.authoring import Mismatch
from grader.authoring.cases import Case
from grader.authoring.homework import Answer
from grader.authoring.lab import Dataset
from grader.authoring.plain import TAG, tag_of
from grader.compare.grids import Grid, alignments
from grader.engine.lab_plan import earlier_lab_plans, plan_to_explain
from grader.engine.master_run import MasterRunner, MasterValues
from grader.engine.reruns import Rerun
from grader.engine.scoring import is_right
from grader.engine.session import Outcome, Workspace
from grader.engine.verdict import Scored

# The master may put text into a formula, which is then run. So it must be no more than a name.
HARMLESS_TEXT = re.compile(r"[\w .:+\-\[\]]*")
CELL = re.compile(r'"[^"]*"|[^,;\t\r\n]+')
ALIAS = re.compile(r"(\w+) = (\w+) *(?:#|$)")  # a second name for one value


def credit_follow_through(workspace: Workspace, scored: list[Scored]) -> None:
    """Give full marks to each computed answer that the master also gets from the earlier ones."""
    own = [each for each in scored if _can_follow(each) and each.result.status != "forbidden"]
    wrong = [each for each in own if each.attempt.card.share() < 1]
    if not any(_is_computed(each) for each in wrong):
        return
    first = _answer(wrong[0])
    seconds, solution = wrong[0].attempt.task.terms.seconds, first.homework.solution
    places = [0, *(~place for place in range(len(first.homework.hidden)))]
    given = {place: _differing(workspace, own, place) for place in places}
    if (
        len({name for values in given.values() for name in values} | {w.result.name for w in wrong})
        < 2
    ):
        return
    with MasterRunner(workspace.sandbox, first, seconds, solution) as master:
        earlier = {
            each.result.name: _used_by(master, each.result.name, given)
            for each in wrong
            if _is_computed(each)
        }
        used = {name for names in earlier.values() for name in names}
        runs = {
            place: master.run(
                _dataset(first, place),
                draws=first.homework.must_draw,
                replaced={name: value for name, value in given[place].items() if name in used},
            )
            for place in (places if used else ())
        }
    for each in wrong:
        if (causes := earlier.get(each.result.name)) and _follows(workspace, each, runs):
            result, names = each.result, " and ".join(f"`{name}`" for name in causes)
            result.status, result.score, result.parts = "passed", result.max_score, {}
            result.diagnosis, result.review_cause, result.package = None, None, None
            result.notes.append(f"This follows from your {names}, so it earns its points.")


def _can_follow(scored: Scored) -> bool:
    exercise = scored.attempt.task.exercise
    return (
        isinstance(exercise, Answer)
        and scored.attempt.task.hidden
        and bool(exercise.homework.solution)
    )


def _answer(scored: Scored) -> Answer:
    return cast(Answer, scored.attempt.task.exercise)


def _is_computed(scored: Scored) -> bool:
    return _answer(scored).homework.kinds[scored.result.name] == "computed"


def _dataset(answer: Answer, place: int) -> Dataset:
    return answer.dataset(answer.case_at(place))


def _outcomes(workspace: Workspace, scored: Scored, case: Case) -> list[Outcome]:
    """Return an answer as it stood at each checkpoint, starting with the one that was meant."""
    task, whole = scored.attempt.task, replace(scored.attempt.plan, until=None)
    meant = plan_to_explain(whole, task.exercise)
    found = []
    for plan in [meant, *earlier_lab_plans(whole, task.exercise), whole]:
        with Rerun(workspace, plan, [task]) as session:
            found.append(session.call(task, case, task.terms.seconds))
    return found


def _differing(workspace: Workspace, scored: list[Scored], place: int) -> dict[str, Any]:
    """Return the student's plain answers that are not the master's on one dataset."""
    found = {}
    for each in scored:
        answer, name = _answer(each), each.result.name
        if answer.homework.kinds[name] == "prediction":
            continue
        outcomes = _outcomes(workspace, each, case := answer.case_at(place))
        if name in outcomes[0].value and not any(is_right(answer, case, o) for o in outcomes):
            with contextlib.suppress(Mismatch, KeyError, TypeError, ValueError, AttributeError):
                value, key = outcomes[0].value[name], case.expected[name]
                found[name] = _in_the_keys_layout(value, key, answer.dataset(case))
    return found


def _in_the_keys_layout(value: Any, key: Any, dataset: Dataset) -> Any:
    """Return a value as the master's code would index it. Raises Mismatch if it is not plain."""
    if {tag_of(value), tag_of(key)} - {"", "table", "set"}:
        raise Mismatch("It is not plain data.")
    grid, wanted = (Grid.of(s["items"] if tag_of(s) == "set" else s) for s in (value, key))
    texts = [cell for column in grid.columns if column.dtype == object for cell in column]
    if tag_of(key) != "table":
        if not all(HARMLESS_TEXT.fullmatch(str(text)) for text in texts):
            raise Mismatch("It holds text that is not a name.")
        return grid.columns[0] if len(grid.columns) == 1 else np.array(grid.columns).T
    has_own_rows = grid.index and grid.index[0].dtype != object and wanted.index
    if (pair := next(alignments(grid, wanted, is_ordered=False), None)) and not has_own_rows:
        grid = replace(wanted, columns=pair[0].columns)
    labels = [*(grid.labels or ()), *(grid.row_labels or ())]
    known = {*(wanted.labels or ()), *(wanted.row_labels or ())}
    known.update(cell for column in wanted.columns if column.dtype == object for cell in column)
    unknown = {str(text) for text in {*texts, *labels} - known}
    if unknown := {text for text in unknown if not HARMLESS_TEXT.fullmatch(text)}:
        files = (content.decode(errors="replace") for content in dataset.files.values())
        if unknown - {cell.strip('"') for text in files for cell in CELL.findall(text)}:
            raise Mismatch("It holds text that is neither a name nor in the data.")
    return {TAG: "table", "index": list(grid.index), "columns": grid.labels, "data": grid.columns}


def _used_by(master: MasterRunner, name: str, given: dict[int, dict[str, Any]]) -> list[str]:
    """Return the differing answers that the master computes this one from."""
    script = master.script
    marks = {mark.name: mark for mark in master.homework.answers}
    steps = [
        i for i in script.needed([name]) if script.statements[i].location.cell <= marks[name].cell
    ]
    read = {read for step in steps for read in script.statements[step].reads}
    aliases = filter(None, map(ALIAS.match, map(script.source, range(max(steps, default=0)))))
    read |= {alias[1] for alias in aliases if alias[2] in read}
    differing = {other for values in given.values() for other in values}
    return [other for other in marks if other in read & differing and other != name]


def _follows(workspace: Workspace, scored: Scored, runs: dict[int, MasterValues]) -> bool:
    """Tell whether the answer matches the master's on every dataset, and still moves with them."""
    answer, name = _answer(scored), scored.result.name
    if any(name not in run.keys for run in runs.values()):
        return False
    cases = [Case("", (place,), ({name: run.value(name)},)) for place, run in runs.items()]
    moves = any(answer.differs(name, case, cases[0].expected) for case in cases[1:])
    at_each_check = zip(*(_outcomes(workspace, scored, case) for case in cases))
    return moves and any(all(map(partial(is_right, answer), cases, o)) for o in at_each_check)
