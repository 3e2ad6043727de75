import pkgutil
import re

import pytest

from grader.authoring import catalogue
from grader.authoring.cases import PUBLIC_SECRET, draw_cases
from grader.authoring.imports import shipped
from grader.engine.result import Example
from grader.engine.scoring import faults
from grader.engine.task import Task
from grader.engine.verify import verify
from grader.report.pictures import pictures
from grader.report.statement import statement_html
from grader.sandbox import wire
from grader.sandbox.launcher import Sandbox, package_folders

each_exercise = pytest.mark.parametrize("name", catalogue.files())


@pytest.fixture(scope="module")
def open_sandbox():
    with Sandbox(shared=package_folders()) as sandbox:
        yield sandbox


@each_exercise
def test_is_sound(open_sandbox, name):
    found = verify(open_sandbox, catalogue.load(name), [b"quick pass"])
    assert not found.problems, found.detail


@each_exercise
def test_is_complete(name):
    exercise = catalogue.load(name)
    if exercise.kind == "function":
        assert exercise.reference is getattr(shipped("reference"), name)
        assert len(exercise.cases) >= 4
    assert len(exercise.hints) == 3
    assert len(exercise.alternatives) >= 2
    assert len(exercise.mistakes) >= 3
    assert all(len(mistake.explanation) > 30 for mistake in exercise.mistakes.values())
    assert exercise.section
    for rule in exercise.forbid:
        assert pkgutil.resolve_name(rule)
    html = statement_html(exercise)
    assert not re.search(r"\$|\\[a-zA-Z]+", html), "a formula was not converted"


@each_exercise
def test_cases_can_be_stored(name):
    exercise = catalogue.load(name)
    drawn = draw_cases(exercise, PUBLIC_SECRET)
    stored = wire.decode(wire.encode([case.args for case in drawn]), arguments=True)
    for case, args in zip(drawn[::2], stored[::2]):
        assert not faults(
            exercise, exercise.run(exercise.reference, args), case.expected, case.args
        )


@pytest.mark.parametrize("name", [e.name for e in catalogue.everything() if e.draw_picture])
def test_its_picture_shows_a_mistake(name):
    exercise = catalogue.load(name)
    task = Task(exercise)
    examples = (
        Example(case, "", True, task.wrong_answer(mistake.implementations[0], case))
        for mistake in exercise.mistakes.values()
        for case in task.cases[::2]
    )
    assert any(pictures(exercise, example) for example in examples)
