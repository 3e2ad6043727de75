from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.cli.assignment_edit import editing
from grader.grades.grade import Grades
from grader.grades.mark_sheet import import_sheet
from grader.grades.marks import Draft, give_mark, give_override, item_named, typed_points
from grader.report.words import count


@click.command("mark", epilog='Example: statgrade mark hw1.toml fquill fit_ols 8 --reason "See me"')
@shared.assignment
@click.argument("mark", nargs=3, required=False, metavar="[STUDENT ITEM POINTS]")
@click.option("--reason", help="The student sees it. An override needs one.")
@click.option(
    "--override",
    "is_override",
    is_flag=True,
    help="For an item marked by hand: set it for this student alone, over any mark.",
)
@click.option("--from", "file", type=shared.PATH, help="A CSV file: student, item, points, reason.")
@shared.out
def command(
    assignment: Path,
    mark: tuple[str, str, str] | None,
    reason: str | None,
    is_override: bool,
    file: Path | None,
    out: Path | None,
) -> None:
    """Mark an item by hand, or override an exercise's score or the `total`.

    A mark counts for the student's whole team. POINTS of `none` take a mark back.
    """
    if bool(mark) == bool(file):
        raise click.UsageError("Give either STUDENT ITEM POINTS or --from.")
    with editing(assignment, "mark", out) as change:
        grades = Grades(change.records)
        if mark:
            saved = int(_give(grades, *mark, reason, is_override, change.author))
        elif file:
            done = import_sheet(grades, file, change.author)
            saved, change.warnings, change.imported_sheet = done.saved, done.skipped, file
        change.sentences.append(f"Saved {count(saved, 'change')}, and renewed the reports.")


def _give(
    grades: Grades,
    who: str,
    item: str,
    value: str,
    reason: str | None,
    is_override: bool,
    author: str,
) -> bool:
    settings, student = grades.records.settings, grades.records.directory.find(who)
    item = item_named(settings, item)
    draft = Draft(item, typed_points(value, settings.maxima[item]), reason, author)
    grade = grades.of(student)
    # While an override stands, it is what counts, and so it is what `none` takes back.
    takes_override_back = draft.points is None and grade and item in grade.overrides
    if item not in settings.by_hand or is_override or takes_override_back:
        return give_override(grades, student, draft)
    return give_mark(grades, student, draft)
