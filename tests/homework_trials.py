"""Grade solutions of the catalogue's homework on several secrets. Exits 1 if a verdict is wrong.

`exercises/homework/NAME/` has solutions that were written from the handout alone: `book.py` in the
style of the book's labs, and `plain.py` with pandas and scikit-learn. Each entry of `wrong.toml` is
an edit of `plain.py`, with the answers that it `loses`. Typed-in values are made here.
"""

import os
import sys
import tomllib
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import click

from grader.authoring import catalogue
from grader.authoring.homework import Answer
from grader.authoring.plain import tag_of
from grader.engine.grading import grade_submission
from grader.engine.task import Task
from grader.masters.answers import exercises_of
from grader.masters.drawing import HIDDEN_DATASETS, Drawer
from grader.masters.master import read_master
from grader.practice.homework import shipped_key
from grader.report.values import _source
from grader.submission.documents import Cell, Document
from grader.submission.reading import Submission

SOLUTIONS = Path(__file__).parent / "exercises/homework"


def grade(sandbox, tasks, source):
    work = Submission([Document("work.py", [Cell(0, source)])])
    return grade_submission(sandbox, tasks, lambda: work).exercises


def typed_in(answers):
    """Return code that sets each computed answer to its value on the data that is handed out."""
    typed = {}
    for answer in answers:
        key, name = answer.keys[0], answer.name
        if answer.homework.kinds[name] == "computed" and tag_of(key) != "calls":
            typed[name] = _source(key, exact=True)
    return "import numpy as np\n" + "\n".join(f"{name} = {text}" for name, text in typed.items())


def faults(name, secrets, styles=("book", "plain"), with_wrong=True):
    """Yield each verdict that is not what it should be. Wrong work is tried on the first secret."""
    key, folder = shipped_key(read_master(catalogue.homeworks()[name])), SOLUTIONS / name
    homework = key.homework(name)
    with key.solver() as solver:
        solver.homework.must_draw = homework.must_draw
        drawer = Drawer(solver, homework.public[0], None)
        for secret in secrets:
            homework.hidden = drawer.datasets(secret, HIDDEN_DATASETS, homework.kinds)
            answers = exercises_of(homework)
            tasks = [Task(answer, None, Answer.hidden_cases) for answer in answers]
            for style in styles:
                for item in grade(solver.sandbox, tasks, (folder / f"{style}.py").read_text()):
                    if item.status != "passed":
                        why = item.diagnosis.message if item.diagnosis else item.status
                        yield f"{style}.py loses {item.name}: {why}"
            for item in grade(solver.sandbox, tasks, typed_in(answers)):
                if item.score:
                    yield f"A typed-in {item.name} earns {item.score}"
            if with_wrong and secret is secrets[0]:
                yield from _wrong_faults(solver.sandbox, tasks, folder)


def _wrong_faults(sandbox, tasks, folder):
    plain = (folder / "plain.py").read_text()
    for wrong in tomllib.loads((folder / "wrong.toml").read_text())["wrong"]:
        assert wrong["old"] in plain, wrong["old"]
        graded = grade(sandbox, tasks, plain.replace(wrong["old"], wrong["new"]))
        lost = {item.name for item in graded if item.status != "passed"}
        # An answer that only builds on a wrong one may earn follow-through credit, or may not.
        if not set(wrong["loses"]) <= lost <= {*wrong["loses"], *wrong.get("may_lose", ())}:
            yield f"{wrong['mistake']!r} loses {sorted(lost)}, and should lose {wrong['loses']}"


@click.command()
@click.argument("names", nargs=-1)
@click.option("--secrets", default=10, help="How many new secrets to try.")
@click.option("--style", "styles", multiple=True, default=("book", "plain"))
@click.option("--wrong/--no-wrong", default=True, help="Whether to try the wrong solutions.")
def main(names, secrets, styles, wrong):
    is_sound = True
    for name in names or catalogue.homeworks():
        drawn = [os.urandom(16) for _ in range(secrets)]
        found = list(faults(name, drawn, styles, wrong))
        print(f"{'FAILED' if found else 'sound':6}  {name}", flush=True)
        for fault in dict.fromkeys(found):
            print(f"        {found.count(fault)} times: {fault}")
        is_sound &= not found
    sys.exit(not is_sound)


if __name__ == "__main__":
    main()
