"""Marking by hand, one question at a time. Neither a page nor its address names the student."""

import flask
from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import marking
from grader.classroom.marking import Answer, Overtaken
from grader.course.handed_in import stored_entries
from grader.course.standing import Standing
from grader.errors import StatgradeError
from grader.gradebook.records import Change
from grader.report.words import points
from grader.report.work import blocks
from grader.web.course.context import assignment, classroom

# An item goes in the query, since the instructor may have given it any name.
pages = flask.Blueprint("marking", __name__, url_prefix="/staff/<name>/mark")


@pages.get("/")
def start(name: str) -> ResponseReturnValue:
    current, item = _item(name)
    every = _answers(current, item)
    if not every:
        flask.abort(404, "Nothing has been handed in yet.")
    return _go_to(name, item, classroom().claims.next_for(g.link.name, every, "") or every[0])


@pages.get("/<code>")
def answer(name: str, code: str) -> str:
    current, item = _item(name)
    every = _answers(current, item)
    mark = _with_code(every, code).mark
    given = (points(mark.value), mark.reason) if mark else ("", "")
    return _page(current, item, every, code, *given, problem="")


@pages.post("/<code>")
def save(name: str, code: str) -> ResponseReturnValue:
    (current, item), form = _item(name), request.form
    every = _answers(current, item)
    comment = "\n".join(form["comment"].strip().splitlines())
    reason = "\n".join(filter(None, [*form.getlist("ticked"), comment]))
    draft = Change("", "mark", item, None, reason, form["digest"], author=g.link.name)
    students = _with_code(every, code).students
    try:
        marking.save(current, students, form["points"], draft, form.get("seen", -1, int))
    except StatgradeError as error:
        page = _page(
            current, item, _answers(current, item), code, form["points"], reason, str(error)
        )
        return page, 409 if isinstance(error, Overtaken) else 400
    if comment and "keep" in form:
        marking.add_criterion(current, item, comment, "")
    others = [other for other in every if other.code != code]
    if following := classroom().claims.next_for(g.link.name, others, code):
        return _go_to(name, item, following)
    flash(f"Saved. No other answer to {item} is waiting.")
    return redirect(url_for("staff.overview", name=name), 303)


@pages.post("/<code>/rubric")
def change_rubric(name: str, code: str) -> ResponseReturnValue:
    (current, item), form = _item(name), request.form
    if "remove" in form:
        current.book.remove_criterion(form.get("remove", 0, int))
    else:
        marking.add_criterion(current, item, form["text"], form["worth"])
    return redirect(url_for(".answer", name=name, code=code, item=item, rubric=1), 303)


def _page(
    current: Standing,
    item: str,
    every: list[Answer],
    code: str,
    given: str,
    reason: str,
    problem: str,
) -> str:
    shown, claims = _with_code(every, code), classroom().claims
    claims.take(g.link.name, shown)
    rubric = {marking.as_told(line): line for line in current.book.rubric(item)}
    return render_template(
        "course/marking.html",
        current=current,
        item=item,
        question=marking.question(current, item),
        every=every,
        place=[other.code for other in every].index(code),
        answer=shown,
        blocks=blocks(stored_entries(current.book, shown.handin)),
        others=claims.others_on(g.link.name, shown),
        rubric=rubric,
        given=given,
        ticked=reason.split("\n"),
        comment="\n".join(line for line in reason.split("\n") if line not in rubric),
        problem=problem,
    )


def _item(name: str) -> tuple[Standing, str]:
    current, item = assignment(name), request.args.get("item", "")
    if item not in current.assignment.by_hand:
        flask.abort(404, "There is no such item under `[by_hand]`.")
    return current, item


def _answers(current: Standing, item: str) -> list[Answer]:
    return marking.answers(current, item, current.grades()[0])


def _with_code(every: list[Answer], code: str) -> Answer:
    found = (answer for answer in every if answer.code == code)
    return next(found, None) or flask.abort(404, "There is no such answer.")


def _go_to(name: str, item: str, answer: Answer) -> ResponseReturnValue:
    classroom().claims.take(g.link.name, answer)
    return redirect(url_for(".answer", name=name, code=answer.code, item=item), 303)
