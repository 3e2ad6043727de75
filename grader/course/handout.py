"""What students are given for an assignment. It is made without the course's secret."""

import copy
import json
import secrets
import shlex
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from grader.authoring import Exercise, Lab, catalogue
from grader.authoring.cases import draw_cases
from grader.course.assignment import Assignment, read_assignment
from grader.course.layout import handout_folder
from grader.errors import StatgradeError
from grader.practice import bundle, released, worksheet
from grader.storage import write_file

MARKER = ".statgrade-handout"
CHECK = "## Check your work\n\nThis checks the cells that you have run so far, on public data."
INSTALL = """\
# On Colab, this installs the checker.
try:
    import grader
except ImportError:
    %pip install -q {}"""


@dataclass(frozen=True)
class Handout:
    """`unchecked` exercises have no instant feedback, since a judge is code and stays private."""

    folder: Path
    files: list[str]
    requirement: str
    unchecked: list[str]


def release(assignment_file: Path, folder: Path | None) -> Handout:
    assignment = read_assignment(assignment_file)
    folder = handout_folder(assignment_file, folder)
    if folder.exists() and any(folder.iterdir()) and not (folder / MARKER).exists():
        raise StatgradeError(f"{folder} holds other files. Give the handout another folder.")
    exercises = [catalogue.load(name, assignment_file.parent) for name in assignment.exercises]
    files = handout_files(assignment_file.stem, assignment, exercises)
    folder.mkdir(parents=True, exist_ok=True)
    marker = folder / MARKER
    for name in marker.read_text("utf-8").splitlines() if marker.exists() else ():
        (folder / Path(name).name).unlink(missing_ok=True)
    for name, content in (files | {MARKER: "\n".join(files).encode()}).items():
        write_file(folder / name, content)
        (folder / name).chmod(0o644)
    unchecked = [exercise.name for exercise in exercises if not _is_checked(exercise)]
    return Handout(folder, list(files), _requirement(assignment), unchecked)


def handout_files(name: str, assignment: Assignment, exercises: list[Exercise]) -> dict[str, bytes]:
    _check_labs(exercises)
    files: dict[str, bytes] = {}
    for stem, group in worksheet_groups(name, exercises).items():
        files |= _worksheets(stem, assignment, group)
    checked = [exercise for exercise in exercises if _is_checked(exercise)]
    lifted = [e.name for e in checked if assignment.terms(e).shortcuts_allowed]
    return files | {"pytest.ini": worksheet.pytest_ini([e.name for e in checked], lifted).encode()}


def worksheet_groups(name: str, exercises: list[Exercise]) -> dict[str, list[Exercise]]:
    """One notebook for all, but a lab gets its own where its variables are another's too."""
    together: list[Exercise] = []
    apart = {}
    for exercise in exercises:
        if any(_variables(exercise) & _variables(other) for other in together):
            apart[f"{name}-{exercise.name}"] = [exercise]
        else:
            together.append(exercise)
    return {name: together} | apart


def _variables(exercise: Exercise) -> set[str]:
    return {*exercise.names, *(exercise.questions if isinstance(exercise, Lab) else ())}


def _check_labs(exercises: list[Exercise]) -> None:
    readers: dict[str, str] = {}
    for lab in (exercise for exercise in exercises if isinstance(exercise, Lab)):
        try:
            draw_cases(lab, secrets.token_bytes(32))  # before anything is given away
        except ValueError as error:
            raise StatgradeError(f"{lab.name} cannot be graded: {error}.") from None
        for file in lab.files:
            if (other := readers.setdefault(file.casefold(), lab.name)) != lab.name:
                raise StatgradeError(f"{other} and {lab.name} both read {file}. Rename one's file.")


def _worksheets(stem: str, assignment: Assignment, exercises: list[Exercise]) -> dict[str, bytes]:
    checked = [exercise for exercise in exercises if _is_checked(exercise)]
    data = public_files(exercises)
    set_up = [("code", INSTALL.format(shlex.quote(_requirement(assignment))))]
    if data:
        unpack = f'import grader\n\ngrader.unpack("{bundle.pack(data)}")'
        set_up.append(("code", f"# This writes the data files, if they are not here.\n{unpack}"))
    names = json.dumps([exercise.name for exercise in checked])
    lifted = json.dumps([e.name for e in checked if assignment.terms(e).shortcuts_allowed])
    arguments = names if lifted == "[]" else f"{names}, allow_shortcuts={lifted}"
    check = [("markdown", CHECK), ("code", f"grader.show(grader.check_notebook({arguments}))")]
    shown = [statement_as_set(exercise, assignment) for exercise in exercises]
    notebook = worksheet.notebook(assignment.title, shown, set_up, check if checked else [])
    module = worksheet.module(assignment.title, shown, f"grader.check(__file__, {arguments})")
    return {f"{stem}.ipynb": notebook.encode(), f"{stem}.py": module.encode()} | data


def public_files(exercises: list[Exercise]) -> dict[str, bytes]:
    """The labs' data, and the public cases of the instructor's own exercises."""
    _check_labs(exercises)
    data = {name: text.encode() for name, text in worksheet.data_files(exercises).items()}
    own = (exercise for exercise in exercises if exercise.is_own and _is_checked(exercise))
    return data | {exercise.name + released.SUFFIX: released.released(exercise) for exercise in own}


def statement_as_set(exercise: Exercise, assignment: Assignment) -> Exercise:
    """With a statement that forbids only what this assignment does."""
    if not assignment.terms(exercise).shortcuts_allowed:
        return exercise
    lifted = copy.copy(exercise)
    lifted.forbid = ()
    return lifted


def _is_checked(exercise: Exercise) -> bool:
    return not exercise.is_own or released.can_release(exercise)


def _requirement(assignment: Assignment) -> str:
    """By default, where this statgrade came from, if students can get it there too."""
    if assignment.install:
        return assignment.install
    installed = metadata.distribution("statgrade")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and origin["url"].startswith("https://"):
        return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return f"statgrade=={installed.version}"
