"""What many tests need: sample answers, and the ways in that users have."""

import json
import subprocess
import sys
import textwrap
from functools import partial

from grader.assignments import demo
from grader.authoring import catalogue
from grader.authoring.cases import draw_cases
from grader.engine.grading import grade_submission
from grader.engine.task import Task, Terms
from grader.submission.documents import Cell, Document
from grader.submission.reading import Submission

SECRET = b"a secret for tests"
CELLS = demo.pieces()["cells"]


def code(*pieces):
    """A module made of the demo's cells, by name, and of source text."""
    parts = [CELLS.get(piece) or textwrap.dedent(piece) for piece in ("numpy", *pieces)]
    return "\n".join(parts)


def hidden_task(name, **terms):
    exercise = catalogue.load(name) if isinstance(name, str) else name
    return Task(exercise, Terms(**terms), partial(draw_cases, secret=SECRET))


def grade(sandbox, source, *names, **terms):
    submission = Submission([Document("hw.py", [Cell(0, source)])])
    return grade_submission(sandbox, [hidden_task(n, **terms) for n in names], lambda: submission)


def statgrade(*arguments, prelude="", python=sys.executable, **options):
    """Run the command. `prelude` is Python that first makes this machine look like another."""
    script = f"{textwrap.dedent(prelude)}\nfrom grader.cli import main\nmain(prog_name='statgrade')"
    command = [python, "-P", "-c", script, *map(str, arguments)]
    options = {"text": True, "timeout": 300} | options
    return subprocess.run(command, capture_output=True, check=False, **options)


def make_course(folder, students, assignment='exercises = ["fit_ols"]'):
    """The assignment file and the folder of submissions."""
    (folder / "submissions").mkdir(parents=True, exist_ok=True)
    (folder / "hw1.toml").write_text(assignment, encoding="utf-8")
    for name, source in students.items():
        path = folder / "submissions" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source, encoding="utf-8")
    return folder / "hw1.toml", folder / "submissions"


def first_exercise(process):
    return json.loads(process.stdout)["exercises"][0]
