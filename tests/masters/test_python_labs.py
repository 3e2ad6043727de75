"""A lab written in Python has conclusions, tables, points and written answers, as a master has."""

import pytest
from homeworks import notebook, sources
from support import hidden_task

import grader
from grader.assignments.handout import release
from grader.authoring import catalogue
from grader.engine.grading import grade_submission
from grader.submission.reading import read_path

LAB = '''"""Heights.

Read `heights.csv`."""

import pandas as pd

from grader.authoring import Lab
from grader.compare import ByType, Parts


def heights_lab(heights):
    means = heights.groupby("kind")[["height", "width"]].mean()
    return {"means": means, "taller": means["height"].idxmax(), "rows": len(heights)}


exercise = Lab(
    heights_lab,
    __doc__,
    files=["heights.csv"],
    answer=Parts(means=ByType(), taller=ByType(), rows=ByType()),
    conclusions=["taller"],
    points={"means": 6, "taller": 3},
    questions={"why": "Why are oaks taller?"},
)


@exercise.case("an orchard")
def draw(rng):
    columns = {"height": rng.normal([9, 4] * 20), "width": rng.normal(2, 1, 40)}
    return (pd.DataFrame({"kind": ["oak", "elm"] * 20} | columns),)
'''
WORK = {
    "data": 'import pandas as pd\nheights = pd.read_csv("heights.csv")',
    "means": 'means = heights.pivot_table(["width", "height"], "kind")[::-1]',
    "taller": 'taller = " Oak"\nrows = 40',
    "why": "md:**Answer `why`**\n\nThey are older.",
}


@pytest.fixture
def course(tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises/heights_lab.py").write_text(LAB)
    (tmp_path / "hw.toml").write_text('exercises = ["heights_lab"]')
    return tmp_path


@pytest.mark.parametrize(
    ("edit", "score"),
    [
        ({}, 10),
        ({"taller": 'taller = "elm"\nrows = 40'}, 7),
        ({"taller": 'taller = "oak"\nrows = 41'}, 9),
        ({"means": 'means = heights.groupby("kind").median()'}, 4),
    ],
)
def test_each_part_earns_its_own_points(sandbox, course, edit, score):
    (work := course / "work.ipynb").write_text(notebook(WORK | edit))
    task = hidden_task(catalogue.load("heights_lab", course))
    result = grade_submission(sandbox, [task], lambda: read_path(work))
    assert (result.total, result.written("why")) == (score, "They are older.")


def test_the_handout_has_a_text_cell_and_its_check_gives_no_conclusion_away(course):
    work = release(course / "hw.toml", None).folder / "hw.ipynb"
    assert "**Answer `why`**\n\n*Type your answer here.*" in sources(work)
    work.write_text(notebook(WORK | {"taller": 'taller = "elm"\nrows = 41'}))
    assert grader.check(work).passed
