"""What a student starts from: a notebook and a module for each chapter and for each lab."""

import itertools
from collections.abc import Mapping
from pathlib import Path

from grader.authoring import Exercise, catalogue
from grader.authoring.catalogue import Chapter
from grader.masters.book_data import book_file, book_files_named
from grader.practice import worksheet
from grader.practice.folder import HOMEWORK_FOLDER

README = """\
# Statistical learning, by writing it

Each chapter comes as a notebook and as a module, with the same exercises. Use whichever you like.

Open a chapter, read an exercise, and replace `raise NotImplementedError` with your code. In a
notebook, run the check cell below it. For a module, leave this running in a terminal:

```
statgrade check --watch basics.py
```

`statgrade next`, `hint`, `solution`, `progress` and `quiz` help you on, and `pytest` works too.
Your progress is kept in this folder.

Keep each function's name and the order of its arguments, and `return` the answer. Helpers, plots
and experiments around it do no harm. `grader.sample("NAME")` gives arguments to play with.

A lab is a data analysis with any library. It has files of its own, and reads a CSV file here.

A homework is an analysis of the book's own data, on the topics of its applied exercises. Each is a
notebook in `homework/`. Its first check takes a few seconds more, to work out the answers.

A check uses public data. If your work is graded, that is on other data of the same kinds.

ISLR is *An Introduction to Statistical Learning*, and ESL is *The Elements of Statistical
Learning*. ISLP is the first of these in Python. Section numbers are those of the second editions.

| Chapter | Files | Exercises | Labs | Homework |
|---|---|---|---|---|
"""
CHECK = "## Check the whole chapter\n\nThis checks every exercise whose cell you have run."
HELP = """\
Run an exercise's cell, and then the check below it. If you are stuck, `grader.hint("NAME")` gives
one more hint each time."""


def template_files() -> dict[str, str]:
    """Return every file of a practice folder but the book's data."""
    from grader.practice.homework import CatalogueHomework, syllabus

    files: dict[str, str] = {}
    rows = []
    for name, members in itertools.groupby(syllabus(), lambda e: e.chapter):
        chapter, exercises = catalogue.chapter(name), list(members)
        title = f"{chapter.number}. {chapter.title}"
        functions = [exercise for exercise in exercises if exercise.kind == "function"]
        labs = [exercise for exercise in exercises if exercise.kind == "lab"]
        files |= worksheets(name, chapter, functions) | worksheet.data_files(labs)
        for lab in labs:
            files |= worksheets(lab.name, chapter, [lab])
        links = f"[notebook]({name}.ipynb), [module]({name}.py)"
        lab_links = ", ".join(f"[{lab.name}]({lab.name}.ipynb)" for lab in labs)
        homeworks = [each for each in exercises if isinstance(each, CatalogueHomework)]
        paths = {each.name: f"{HOMEWORK_FOLDER}/{each.name}.ipynb" for each in homeworks}
        files |= {paths[each.name]: each.notebook() for each in homeworks}
        homework_links = ", ".join(f"[{name}]({path})" for name, path in paths.items())
        rows.append(f"| {title} | {links} | {len(functions)} | {lab_links} | {homework_links} |\n")
    return {
        "README.md": README + "".join(rows),
        "pytest.ini": worksheet.pytest_ini(["all"], []),
    } | files


def homework_data() -> dict[str, bytes]:
    """Return the book's data that the homework reads."""
    texts = (file.read_text("utf-8") for file in catalogue.homeworks().values())
    names = book_files_named("".join(texts))
    return {f"{HOMEWORK_FOLDER}/{name}": book_file(name) or b"" for name in names}


def start(folder: Path) -> tuple[list[str], list[str]]:
    """Write a practice folder. Return the files written, and those that were there already."""
    return write_new(folder, {**template_files(), **homework_data()})


def write_new(folder: Path, files: Mapping[str, str | bytes]) -> tuple[list[str], list[str]]:
    """The files written, and those left alone because they exist."""
    folder.mkdir(parents=True, exist_ok=True)
    written, kept = [], []
    for name, content in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
            written.append(name)
        except FileExistsError:
            kept.append(name)
    return written, kept


def worksheets(stem: str, chapter: Chapter, exercises: list[Exercise]) -> dict[str, str]:
    title = f"{chapter.number}. {chapter.title}"
    check = [("markdown", CHECK), ("code", "grader.show(grader.check_notebook())")]
    opening, *cells = worksheet.cells(title, exercises, check_each=True)
    notebook = worksheet.notebook_json(
        [opening, ("markdown", HELP), *cells, *check * (len(exercises) > 1)]
    )
    return {
        f"{stem}.ipynb": notebook,
        f"{stem}.py": worksheet.module(title, exercises, "grader.check(__file__)"),
    }
