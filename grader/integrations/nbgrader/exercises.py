"""statgrade's exercises within an nbgrader course: the source notebook, and its test cells."""

import json
import re
import textwrap
from pathlib import Path

from grader.assignments.handout import public_files, statement_as_set
from grader.assignments.settings import Settings, read_settings
from grader.authoring import Exercise, Lab, catalogue
from grader.engine.grading import grade_submission
from grader.engine.result import ExerciseResult
from grader.engine.task import Task
from grader.engine.verify import as_submission, open_sandbox
from grader.errors import StatgradeError
from grader.practice import worksheet
from grader.practice.template import write_new
from grader.report.statement import statement_markdown

Marked = tuple[str, str, dict[str, object]]  # a type, a source, and nbgrader's metadata
TEST = re.compile(r'^grader\.assert_passes\("(\w+)"', re.M)
UNWRITTEN = "pass  # the reference is the solution"
REGION = f"### BEGIN SOLUTION\n{UNWRITTEN}\n### END SOLUTION"


def write_source(assignment_file: Path) -> Path:
    """To `source/NAME/`, beside the assignment's file, which is where nbgrader looks."""
    assignment, name = read_settings(assignment_file), assignment_file.stem
    exercises = [catalogue.load(each, assignment_file.parent) for each in assignment.exercises]
    cells: list[Marked] = [
        ("markdown", f"# {assignment.title}", {}),
        ("code", worksheet.IMPORTS, {}),
    ]
    for exercise in exercises:
        cells += _cells(exercise, assignment)
    notebook = json.loads(worksheet.notebook_json([(kind, source) for kind, source, _ in cells]))
    for cell, (_, _, marks) in zip(notebook["cells"], cells):
        plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        cell["metadata"] = {"nbgrader": plain | marks} if marks else {}
    file = assignment_file.parent / "source" / name / f"{name}.ipynb"
    if file.exists():
        raise StatgradeError(f"{file} exists already. Delete it to write it again.")
    write_new(file.parent, {file.name: json.dumps(notebook, indent=1)} | public_files(exercises))
    return file


def checked_in_source(name: str) -> ExerciseResult | None:
    """In the source notebook, which `validate` runs too, the work to check is the reference."""
    from IPython.core.getipython import get_ipython

    shell, course = get_ipython(), Path("../..")
    is_source = Path.cwd().parent.name == "source" and (course / f"{Path.cwd().name}.toml").exists()
    if not (shell and is_source and any(UNWRITTEN in cell for cell in shell.user_ns["In"])):
        return None
    exercise = catalogue.load(name, course)
    with open_sandbox(exercise) as sandbox:
        work = as_submission(exercise, exercise.reference)
        return grade_submission(sandbox, [Task(exercise)], lambda: work)[name]


def _cells(exercise: Exercise, assignment: Settings) -> list[Marked]:
    name, terms = exercise.name, assignment.terms(exercise)
    statement = statement_markdown(statement_as_set(exercise, assignment))
    questions: list[Marked] = []
    if isinstance(exercise, Lab):
        reading, variables = worksheet.lab_blocks(exercise)[:2]
        work = f"{reading}\n\n{REGION}\n\n{variables}"
        for question, text in exercise.questions.items():
            marks = {
                "grade_id": question,
                "grade": True,
                "solution": True,
                "points": assignment.by_hand.get(question, 0),
            }
            questions += [("markdown", text, {}), ("markdown", "An answer in words.", marks)]
    else:
        work = re.sub(
            r"( +)raise NotImplementedError",
            lambda m: textwrap.indent(REGION, m[1]),
            worksheet.stub(exercise),
        )
    lifted = ", allow_shortcuts=True" if terms.shortcuts_allowed else ""
    heading = f"## {exercise.title}: `{name}`"
    return [
        (
            "markdown",
            f"{heading}\n\n{statement}",
            {"grade_id": f"{name}-statement", "locked": True},
        ),
        ("code", work, {"grade_id": f"{name}-answer", "solution": True}),
        (
            "code",
            f'grader.assert_passes("{name}"{lifted})',
            {"grade_id": name, "grade": True, "locked": True, "points": terms.points},
        ),
        *questions,
    ]
