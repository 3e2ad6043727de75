"""The syllabus, and an exercise with its editor, check and hints."""

import itertools
from pathlib import Path

import flask
from flask import render_template, request

from grader.authoring import Exercise, catalogue
from grader.report.pages import report_fragment
from grader.web.practice.desk import Desk, version


def blueprint(desk: Desk) -> flask.Blueprint:
    pages = flask.Blueprint("exercises", __name__)

    def named(name: str) -> Exercise:
        return desk.exercises.get(name) or flask.abort(404, f"There is no exercise called {name}.")

    def downloads(exercise: Exercise) -> dict[str, Path]:
        """Return the notebook of a lab or a homework, and the data beside it, by name."""
        if not exercise.run_name:
            return {}
        own = desk.folder.files_of(exercise)
        beside = own[0].parent if own else desk.folder.path
        files = {file.name: file for file in own} | {name: beside / name for name in exercise.files}
        return {name: file for name, file in files.items() if file.is_file()}

    @pages.get("/")
    def home() -> str:
        exercises, progress = list(desk.exercises.values()), desk.progress()
        groups = itertools.groupby(exercises, lambda exercise: exercise.chapter)
        return render_template(
            "practice/home.html",
            chapters=[(catalogue.chapter(name), list(members)) for name, members in groups],
            passed=progress.passed.keys() & desk.exercises.keys(),
            total=len(exercises),
            upcoming=progress.next_of(exercises),
        )

    @pages.get("/exercise/<name>")
    def exercise_page(name: str) -> str:
        exercise, progress = named(name), desk.progress()
        names = list(desk.exercises)
        draft = "" if exercise.run_name else desk.draft(exercise)
        return render_template(
            "practice/exercise.html",
            exercise=exercise,
            draft=draft,
            version=version(draft),
            key=f"{desk.folder.path.resolve()}/{name}",
            downloads=downloads(exercise),
            hints=exercise.hints[: progress.hints.get(name, 0)],
            is_passed=name in progress.passed,
            following=names[names.index(name) + 1 :][:1],
        )

    @pages.put("/exercise/<name>/draft")
    def save(name: str) -> dict[str, str | None]:
        code = request.get_data(as_text=True)
        kept = desk.save_draft(named(name), code, request.args.get("based_on", ""))
        return {"version": version(code), "kept": kept}

    @pages.post("/exercise/<name>/check")
    def check(name: str) -> str:
        if upload := request.files.get("work"):
            result = desk.check_upload(named(name), upload.filename or "", upload.read())
        else:
            result = desk.check_draft(named(name))
        return report_fragment(result, with_pictures="pictures" in request.args)

    @pages.post("/exercise/<name>/hint")
    def hint(name: str) -> str:
        exercise = named(name)
        with desk.changing_progress() as progress:
            hints = progress.next_hint(exercise)
        return render_template("practice/hints.html", exercise=exercise, hints=hints)

    @pages.get("/exercise/<name>/files/<path:file>")
    def download(name: str, file: str) -> flask.Response:
        if not (path := downloads(named(name)).get(file)):
            flask.abort(404)
        return flask.send_file(path.resolve(), as_attachment=True)

    return pages
