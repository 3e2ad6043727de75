"""What students are given for an assignment. It is made without the course's secret."""

import contextlib
import copy
import json
import secrets
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from grader.assignments.contents import Contents
from grader.assignments.layout import handout_folder
from grader.assignments.settings import Settings
from grader.authoring import Exercise, catalogue
from grader.authoring.cases import PUBLIC_SECRET, draw_cases
from grader.authoring.withheld import check_withheld
from grader.errors import StatgradeError
from grader.masters.handout import handout_cells, handout_data
from grader.masters.notebooks import Json, notebook_text
from grader.practice import bundle, released, worksheet
from grader.storage import EditableFiles

MARKER = ".statgrade-handout"
CHECK = "## Check your work\n\nThis checks the cells that you have run so far, on public data."
SET_UP = """\
# @title Run this first: it sets up the checker and the data {{ display-mode: "form" }}
try:
    import grader
except ImportError:
    %pip install -q {}
    import grader"""
COLLAPSED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # in Colab, and in Jupyter
MAX_PACKED = 8 * 2**20  # larger data is only beside the notebook


@dataclass(frozen=True)
class Handout:
    """What `release` wrote.

    `edited` has each file that was kept for its edits, with the name of its new version.
    `unchecked` exercises have no instant feedback, since a judge is code and stays private.
    """

    folder: Path
    files: list[str]
    edited: dict[str, str]
    requirement: str
    unchecked: list[str]


def release(assignment_file: Path, folder: Path | None) -> Handout:
    """Write the handout. It replaces an earlier one, but for files that have been edited."""
    contents, folder = Contents(assignment_file), handout_folder(assignment_file, folder)
    if folder.exists() and any(folder.iterdir()) and not (folder / MARKER).exists():
        raise StatgradeError(f"{folder} holds other files. Give the handout another folder.")
    files = handout_files(contents)
    folder.mkdir(parents=True, exist_ok=True)
    written = EditableFiles(folder / MARKER, mode=0o644)
    names = {name: written.write(name, content) for name, content in files.items()}
    written.remove_others()
    edited = {name: fresh for name, fresh in names.items() if written.is_edited(name)}
    unchecked = [exercise.name for exercise in contents.listed if not _is_checked(exercise)]
    return Handout(folder, list(files), edited, _requirement(contents.settings), unchecked)


def handout_files(contents: Contents) -> dict[str, bytes]:
    _check_labs(contents.listed)
    files: dict[str, bytes] = {}
    for stem, group in worksheet_groups(contents.name, contents.exercises).items():
        files |= _worksheets(stem, contents, group)
    checked = [e for e in contents.exercises if e not in contents.listed or _is_checked(e)]
    lifted = [e.name for e in checked if contents.settings.terms(e).shortcuts_allowed]
    return files | {"pytest.ini": worksheet.pytest_ini([e.name for e in checked], lifted).encode()}


def worksheet_groups(name: str, exercises: list[Exercise]) -> dict[str, list[Exercise]]:
    """Group exercises into notebooks. A lab gets its own if its variables are another's too."""
    together: list[Exercise] = []
    apart = {}
    for exercise in exercises:
        if any(_variables(exercise) & _variables(other) for other in together):
            apart[f"{name}-{exercise.name}"] = [exercise]
        else:
            together.append(exercise)
    return {name: together} | apart


def _variables(exercise: Exercise) -> set[str]:
    return {*exercise.names, *exercise.by_hand}


def _check_labs(exercises: list[Exercise]) -> None:
    readers: dict[str, str] = {}
    for lab in (exercise for exercise in exercises if exercise.files):
        with _drawing(lab):  # before anything is given away
            public = draw_cases(lab, PUBLIC_SECRET)
            check_withheld(lab, draw_cases(lab, secrets.token_bytes(32)), public)
        for file in lab.files:
            if (other := readers.setdefault(file.casefold(), lab.name)) != lab.name:
                raise StatgradeError(f"{other} and {lab.name} both read {file}. Rename one's file.")


@contextlib.contextmanager
def _drawing(exercise: Exercise) -> Iterator[None]:
    """Turn any failure of the instructor's code into a message of one line."""
    try:
        yield
    except StatgradeError:
        raise
    except Exception as error:
        cause = catalogue.failure(exercise.file, error)
        raise StatgradeError(f"{exercise.name} cannot be graded. {cause}") from None


def _worksheets(stem: str, contents: Contents, group: list[Exercise]) -> dict[str, bytes]:
    """Return a notebook with its data, and the same as a module unless it is from a master."""
    settings, key = contents.settings, contents.key if stem == contents.name else None
    exercises = [exercise for exercise in group if exercise in contents.listed]
    checked = [exercise for exercise in exercises if _is_checked(exercise)]
    data = public_files(exercises)
    for name, content in handout_data(key, stem).items() if key else ():
        if data.setdefault(name, content) != content:
            raise StatgradeError(f"The homework and a lab both read {name}. Rename one's file.")
    names = json.dumps([*([stem] if key else []), *(exercise.name for exercise in checked)])
    lifted = json.dumps([e.name for e in checked if settings.terms(e).shortcuts_allowed])
    arguments = names if lifted == "[]" else f"{names}, allow_shortcuts={lifted}"
    check = [("markdown", CHECK), ("code", f"grader.show(grader.check_notebook({arguments}))")]
    shown = [statement_as_set(exercise, settings) for exercise in exercises]
    own = worksheet.cells(settings.title, shown) if shown else []
    cells = [*handout_cells(key.master, key.public.sources, stem, settings.maxima)] if key else []
    cells += [
        {"cell_type": kind, "source": text} for kind, text in own + check * bool(checked or key)
    ]
    cells.insert(cells[0]["cell_type"] == "markdown", set_up_cell(settings, data))
    files = {f"{stem}.ipynb": notebook_text(cells)}
    if not key:
        call = f"grader.check(__file__, {arguments})"
        files[f"{stem}.py"] = worksheet.module(settings.title, shown, call)
    return {name: text.encode() for name, text in files.items()} | data


def set_up_cell(settings: Settings, data: dict[str, bytes]) -> Json:
    """Return a collapsed cell that installs statgrade and writes the data, as Colab needs."""
    source = SET_UP.format(shlex.quote(_requirement(settings)))
    if len(packed := bundle.pack(data)) > MAX_PACKED:
        source += f"\n\nprint({f'On Colab, upload these files: {list(data)}'!r})"
    elif data:
        source += (
            f'\n\n# This writes the data files, if they are not here.\ngrader.unpack("{packed}")'
        )
    return {"cell_type": "code", "source": source, "metadata": COLLAPSED}


def public_files(exercises: list[Exercise]) -> dict[str, bytes]:
    """Return the labs' data, and the public cases of the instructor's own exercises."""
    _check_labs(exercises)
    data = {name: text.encode() for name, text in worksheet.data_files(exercises).items()}
    for exercise in exercises:
        if exercise.is_own and _is_checked(exercise):
            with _drawing(exercise):
                data[exercise.name + released.SUFFIX] = released.released(exercise)
    return data


def statement_as_set(exercise: Exercise, settings: Settings) -> Exercise:
    """Return the exercise with a statement that forbids only what this assignment does."""
    if not settings.terms(exercise).shortcuts_allowed:
        return exercise
    lifted = copy.copy(exercise)
    lifted.forbid = ()
    return lifted


def _is_checked(exercise: Exercise) -> bool:
    return not exercise.is_own or released.can_release(exercise)


def _requirement(settings: Settings) -> str:
    """Return what students install: by default, this statgrade from where it came."""
    if settings.install:
        return settings.install
    installed = metadata.distribution("statgrade")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and origin["url"].startswith("https://"):
        return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return f"statgrade=={installed.version}"
