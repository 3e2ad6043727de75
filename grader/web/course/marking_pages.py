"""Marking by hand, one question at a time. Neither a page nor its address names the student."""

from dataclasses import dataclass, replace

import flask
from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.assignments.files import AssignmentFiles
from grader.errors import StatgradeError
from grader.gradebook.contents import stored_entries
from grader.gradebook.schema import RubricLine, Student
from grader.grades import log, marks
from grader.grades.answers import Answer, Overtaken, answers, model_pictures, pictures_of, questions
from grader.grades.decisions import line_text, reason_of
from grader.grades.grade import Grades
from grader.report.words import points
from grader.report.work import blocks
from grader.teaching.edit import Edit
from grader.web.course.context import (
    editing,
    files_of,
    flash_changes,
    gradebook,
    records_of,
    served,
)

# An item goes in the query, since the instructor may have given it any name.
pages = flask.Blueprint("marking", __name__, url_prefix="/staff/<name>/mark")


@dataclass(frozen=True)
class Typed:
    """What the form shows: the points, the ids of the ticked lines, and the comment."""

    points: str
    ticked: list[int]
    comment: str


@pages.get("/")
def start(name: str) -> ResponseReturnValue:
    files, item = _item(name)
    if not (every := _answers(files, item)):
        flask.abort(404, "Nothing has been handed in yet.")
    return _go_to(name, item, served().claims.next_for(g.link.name, every, "") or every[0])


@pages.get("/<code>")
def answer(name: str, code: str) -> str:
    return _page(*_item(name), code)


@pages.post("/<code>")
def save(name: str, code: str) -> ResponseReturnValue:
    (files, item), form = _item(name), request.form
    comment = "\n".join(form["comment"].strip().splitlines())
    typed = Typed(form["points"], form.getlist("ticked", int), comment)
    every = _answers(files, item)
    shown = _with_code(every, code)
    try:
        with served().course.editing("mark", g.link.name) as edit:
            _save(edit, files, shown, typed)
    except StatgradeError as error:
        gradebook().expire_all()
        return _page(files, item, code, typed, str(error)), 409 if isinstance(
            error, Overtaken
        ) else 400
    # Marking is blind, so the answer's number stands for the student, whom the log names.
    label = f"Answer {every.index(shown) + 1}"
    changes = [log.change_text(change, label) for change in edit.changes.get(name, ())]
    flash_changes(list(dict.fromkeys(changes)))
    others = [other for other in every if other is not shown]
    if following := served().claims.next_for(g.link.name, others, code):
        return _go_to(name, item, following)
    flash(f"Saved. No other answer to {item} is waiting.")
    return redirect(url_for("staff.overview", name=name), 303)


def _save(edit: Edit, files: AssignmentFiles, shown: Answer, typed: Typed) -> None:
    """Save a mark for the attempt that its marker read, unless someone else has marked it since."""
    student, item = edit.session.get_one(Student, shown.grades[0].student.id), shown.item
    records, form = edit.assignment(files, student), request.form
    grades = Grades(records)
    now = _with_code(answers(grades, item), shown.code)
    read = [a for a in now.grades[0].attempts if a.digest == form["digest"]]
    if now.attempt and not read:
        raise StatgradeError("Other work has taken this answer's place. Here it is, to mark again.")
    lines = records.rows(RubricLine, RubricLine.item == item, RubricLine.id.in_(typed.ticked))
    maximum = files.settings.by_hand[item]
    if form.get("maximum", maximum, float) != maximum:
        raise StatgradeError(f"This item is now out of {points(maximum)}. Check the points again.")
    given = marks.typed_points(typed.points, maximum)
    draft = marks.Draft(item, given, typed.comment, edit.author, lines)
    if typed.comment and "keep" in form:
        kept = marks.add_rubric_line(records, item, typed.comment, "")
        draft = replace(draft, comment="", lines=[*dict.fromkeys([*lines, kept])])
    attempt = now.attempt if now.attempt in read or not read else read[-1]
    if marks.give_mark(grades, student, draft, attempt) and len(now.marks) != form.get(
        "seen", -1, int
    ):
        raise Overtaken(item)
    if attempt is not now.attempt:
        flash("Newer work came in meanwhile. Your mark is for the work that you read.")


@pages.post("/<code>/rubric")
def change_rubric(name: str, code: str) -> ResponseReturnValue:
    (files, item), form = _item(name), request.form
    with editing("mark") as edit:
        records = edit.assignment(files)
        if "remove" in form:
            for line in marks.rubric(records, item):
                line.is_removed = line.id == form.get("remove", 0, int)
        else:
            marks.add_rubric_line(records, item, form["text"], form["worth"])
    return redirect(url_for(".answer", name=name, code=code, item=item, rubric=1), 303)


def _page(
    files: AssignmentFiles, item: str, code: str, typed: Typed | None = None, problem: str = ""
) -> str:
    records, most = records_of(files), files.settings.by_hand[item]
    every, claims = answers(Grades(records), item), served().claims
    shown = _with_code(every, code)
    claims.take(g.link.name, shown)
    mark, rubric = shown.mark, marks.rubric(records, item)
    # A line that has been removed stays on the answers that have it.
    lines = list(dict.fromkeys([*rubric, *(mark.lines if mark else ())]))
    if mark and not typed:
        typed = Typed(points(mark.worth(most)), [line.id for line in mark.lines], mark.comment)
    return render_template(
        "course/marking.html",
        records=records,
        item=item,
        most=most,
        question=questions(files).get(item),
        pictures=pictures_of(records, shown),
        model_pictures=model_pictures(files, item),
        every=every,
        place=every.index(shown),
        answer=shown,
        reason=reason_of(mark, most) if mark else "",
        blocks=blocks(stored_entries(records.session, shown.attempt)) if shown.attempt else [],
        others=claims.others_on(g.link.name, shown),
        lines={line: line_text(line, most) for line in lines},
        typed=typed or Typed("", [], ""),
        problem=problem,
    )


def _item(name: str) -> tuple[AssignmentFiles, str]:
    files, item = files_of(name), request.args.get("item", "")
    if item not in files.settings.by_hand:
        flask.abort(404, "There is no such item under `[by_hand]`.")
    return files, item


def _answers(files: AssignmentFiles, item: str) -> list[Answer]:
    return answers(Grades(records_of(files)), item)


def _with_code(every: list[Answer], code: str) -> Answer:
    found = (answer for answer in every if answer.code == code)
    return next(found, None) or flask.abort(404, "There is no such answer.")


def _go_to(name: str, item: str, answer: Answer) -> ResponseReturnValue:
    served().claims.take(g.link.name, answer)
    return redirect(url_for(".answer", name=name, code=answer.code, item=item), 303)
