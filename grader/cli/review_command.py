from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.cli.assignment_edit import editing
from grader.errors import StatgradeError
from grader.grades.grade import Grades
from grader.grades.marks import item_named
from grader.grades.reviews import Review, reviews, settle
from grader.report.words import REVIEW_CAUSES, count, points
from grader.teaching.course import opened


@click.command("review", epilog="Example: statgrade review hw1.toml --cause no_code --accept")
@shared.assignment
@click.argument("student", required=False)
@click.option(
    "--cause", type=click.Choice(list(REVIEW_CAUSES)), help="All who wait for this cause."
)
@click.option("-e", "--exercise", help="Only this exercise.")
@click.option("--accept", is_flag=True, help="Give the score as it stands.")
@click.option(
    "--give", metavar="POINTS", help="For each exercise: 7, 70%, or `none` to wait again."
)
@click.option("--reason", default="", help="The student sees it.")
@shared.out
def command(
    assignment: Path,
    student: str | None,
    cause: str | None,
    exercise: str | None,
    accept: bool,
    give: str | None,
    reason: str,
    out: Path | None,
) -> None:
    """List the work that statgrade could not judge, or settle it for a student or a cause."""

    def chosen(grades: Grades) -> list[Review]:
        person = grades.records.directory.find(student).person if student else None
        name = item_named(grades.records.settings, exercise) if exercise else None
        return [
            review
            for review in reviews(grades)
            if person in (None, review.grade.student) and name in (None, review.item.name)
            if cause in (None, review.item.review_cause)
        ]

    if not accept and give is None:
        with opened(assignment) as (course, files), course.reading(files) as records:
            _show([review for review in chosen(Grades(records)) if review.is_waiting])
        return
    if (accept and give is not None) or not (student or cause):
        raise click.UsageError("Give a STUDENT or --cause, and either --accept or --give.")
    with editing(assignment, "review", out) as change:
        found = chosen(grades := Grades(change.records))
        # A decision already made is changed only by naming its student.
        waiting = [review for review in found if review.is_waiting]
        if not (found := found if student and (not waiting or give == "none") else waiting):
            advice = " To change a decision, name its student." if chosen(grades) else ""
            raise StatgradeError(f"No such work is waiting for review.{advice}")
        saved = settle(grades, found, give, reason, change.author)
        change.sentences.append(f"Saved {count(saved, 'score')}, and renewed the reports.")


def _show(waiting: list[Review]) -> None:
    for review in waiting:
        item = review.item
        so_far = f"{points(review.score_so_far)}/{points(item.max_score)} so far"
        message = item.diagnosis.message if item.diagnosis else ""
        shared.say([f"{review.grade.key}  {item.name}  {item.review_cause}  {so_far}  {message}"])
    advice = "Settle it with --accept or --give, for a STUDENT or a --cause."
    click.echo(advice if waiting else "Nothing is waiting for review.")
