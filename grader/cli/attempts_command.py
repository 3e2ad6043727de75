from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.cli.assignment_edit import editing
from grader.grades.grade import Grades, result_of
from grader.grades.marks import TAKE_BACK, choose_attempt
from grader.intake.submission_times import time_of
from grader.report.words import points, some
from grader.teaching.course import opened


@click.command("attempts", epilog="Example: statgrade attempts hw1.toml fquill --count 1")
@shared.assignment
@click.argument("student")
@click.option(
    "--count", "number", help="Make the attempt of this number count; `none` undoes that."
)
@shared.out
def command(assignment: Path, student: str, number: str | None, out: Path | None) -> None:
    """List a student's attempts, or choose the one that counts for them and their team."""
    if number is not None:
        if not number.isdecimal() and number != TAKE_BACK:
            raise click.UsageError(f"--count takes an attempt's number, or `{TAKE_BACK}`.")
        with editing(assignment, "choose", out) as change:
            found = change.records.directory.find(student)
            place = int(number) if number.isdecimal() else None
            choose_attempt(Grades(change.records), found, place, change.author)
    with opened(assignment) as (course, files), course.reading(files) as records:
        found, grades = records.directory.find(student), Grades(records)
        if not (grade := grades.of(found)) or not grade.attempts:
            shared.say([f"{records.key(found)} has handed in nothing."])
            return
        for place, attempt in enumerate(grade.attempts, 1):
            result, time = (
                result_of(records, attempt, grades.stored),
                time_of(attempt, files.settings),
            )
            cells = [
                str(place),
                files.settings.policy.shown(time) if time else attempt.time or "no time",
                f"{points(result.total) or '-'}/{points(result.max_total)}",
                attempt.sender_key,
                some([file[0] for file in attempt.files]),
                "(counts)" if attempt is grade.attempt else "",
            ]
            shared.say(["  ".join(cells).rstrip()])
