"""The quiz. A question is drawn again from the seed in its form, so the server keeps none."""

import base64
import secrets
from datetime import UTC, datetime

import flask
import numpy as np
from flask import render_template, request

from grader.authoring.quiz import Template, templates
from grader.practice import quiz
from grader.web.practice.desk import Desk


def blueprint(desk: Desk) -> flask.Blueprint:
    pages = flask.Blueprint("quiz", __name__)
    every = {template.name: template for template in templates()}

    @pages.get("/quiz")
    def ask() -> str:
        chapter = request.args.get("chapter")
        chosen = [template for template in every.values() if chapter in (None, template.chapter)]
        if not (waiting := quiz.due(desk.progress(), chosen, datetime.now(UTC))):
            return render_template("practice/quiz.html")
        return page(waiting[0], secrets.randbits(32), None)

    @pages.post("/quiz")
    def answer() -> str:
        template = every.get(request.form["template"]) or flask.abort(404)
        return page(template, abs(request.form.get("seed", 0, int)), request.form["answer"])

    def page(template: Template, seed: int, given: str | None) -> str:
        rng = np.random.default_rng(seed)
        question = template.draw(rng)
        if marked := given and quiz.mark(question, given):
            with desk.changing_progress() as progress:
                quiz.review(progress, template, marked.is_right, datetime.now(UTC))
        return render_template(
            "practice/quiz.html",
            template=template,
            seed=seed,
            question=question,
            choices=quiz.choices(question, rng),
            plot=base64.b64encode(quiz.plot(question)).decode(),
            given=given,
            marked=marked,
        )

    return pages
