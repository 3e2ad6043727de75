"""statgrade's exercises within an nbgrader course: the source notebook, and its test cells."""

import re
import textwrap
from pathlib import Path

from grader.assignments.contents import Contents
from grader.assignments.handout import public_files, statement_as_set
from grader.assignments.settings import Settings
from grader.authoring import Exercise, catalogue
from grader.engine.grading import grade_submission
from grader.engine.result import ExerciseResult
from grader.engine.task import Task
from grader.engine.verify import as_submission, open_sandbox
from grader.errors import StatgradeError
from grader.integrations.nbgrader.homework import cell_with, homework_cells
from grader.masters.handout import handout_data
from grader.masters.notebooks import notebook_text
from grader.practice import worksheet
from grader.practice.template import write_new
from grader.report.statement import statement_markdown

Marked = tuple[str, str, dict[str, object]]  # a type, a source, and nbgrader's metadata
TEST = re.compile(r'^grader\.assert_passes\("([\w .-]+)"', re.M)
UNWRITTEN = "pass  # the reference is the solution"
REGION = f"### BEGIN SOLUTION\n{UNWRITTEN}\n### END SOLUTION"


def write_source(assignment_file: Path) -> Path:
    """To `source/NAME/`, beside the assignment's file, which is where nbgrader looks."""
    contents, name = Contents(assignment_file), assignment_file.stem
    cells = [
        cell_with("markdown", f"# {contents.settings.title}"),
        cell_with("code", worksheet.IMPORTS),
    ]
    files = public_files(contents.listed)
    if key := contents.key:
        cells = [
            cell_with("code", "import grader"),
            *homework_cells(key, name, contents.settings.maxima),
            *cells[1:] * bool(contents.listed),
        ]
        files |= handout_data(key, name)
    for exercise in contents.listed:
        cells += [
            cell_with(kind, text, **marks)
            for kind, text, marks in _cells(exercise, contents.settings)
        ]
    file = assignment_file.parent / "source" / name / f"{name}.ipynb"
    if file.exists():
        raise StatgradeError(f"{file} exists already. Delete it to write it again.")
    write_new(file.parent, {file.name: notebook_text(cells), **files})
    return file


def checked_in_source(name: str) -> ExerciseResult | None:
    """In the source notebook, which `validate` runs too, the work to check is the reference."""
    from IPython.core.getipython import get_ipython

    shell, course = get_ipython(), Path("../..")
    is_source = Path.cwd().parent.name == "source" and (course / f"{Path.cwd().name}.toml").exists()
    if "." in name or not (
        shell and is_source and any(UNWRITTEN in cell for cell in shell.user_ns["In"])
    ):
        return None
    exercise = catalogue.load(name, course)
    with open_sandbox(exercise) as sandbox:
        work = as_submission(exercise, exercise.reference)
        return grade_submission(sandbox, [Task(exercise)], lambda: work)[name]


def _cells(exercise: Exercise, assignment: Settings) -> list[Marked]:
    name, terms = exercise.name, assignment.terms(exercise)
    statement = statement_markdown(statement_as_set(exercise, assignment))
    questions: list[Marked] = []
    if exercise.files:
        reading, variables = worksheet.starter_blocks(exercise)
        work = f"{reading}\n\n{REGION}\n\n{variables}"
        for question, asked in exercise.by_hand.items():
            marks = {
                "grade_id": question,
                "grade": True,
                "solution": True,
                "points": assignment.by_hand.get(question, 0),
            }
            questions += [("markdown", asked.text, {}), ("markdown", "An answer in words.", marks)]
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
