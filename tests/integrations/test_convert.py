"""Converting made-up otter and nbgrader notebooks, and grading with what comes out."""

import csv
import json
import textwrap
import tomllib

import pytest
from click.testing import CliRunner
from homeworks import notebook, shops, sources

from grader.cli import main
from grader.integrations.convert.conversion import convert
from grader.masters.cells import CodeCell
from grader.masters.master import read_master


def cell(kind, source, **more):
    return {"cell_type": kind, "source": textwrap.dedent(source).strip("\n"), "metadata": {}} | more


def code(source):
    return cell("code", source)


def text(source, **more):
    return cell("markdown", source, **more)


def block(name, *cells, settings=""):
    return [cell("raw", f"# BEGIN {name}\n{settings}"), *cells, cell("raw", f"# END {name}")]


def question(settings, solution, *tests):
    solution = code(solution) if isinstance(solution, str) else solution
    inside = [*block("SOLUTION", solution), *block("TESTS", *map(code, tests))]
    return block("QUESTION", *inside, settings=settings)


def configured(settings, test):
    return f'""" # BEGIN TEST CONFIG\n{settings}\n""" # END TEST CONFIG\n{test}'


def graded(source, kind="code", **settings):
    return cell(kind, source, metadata={"nbgrader": settings})


def answer(source):
    return graded(source, solution=True)


def checked(source, points=1):
    return graded(source, grade=True, points=points, grade_id="cell-0123456789abcdef")


def save(folder, cells, language="python"):
    content = {"cells": cells, "metadata": {"kernelspec": {"language": language}}, "nbformat": 4}
    (file := folder / "hw.ipynb").write_text(json.dumps(content))
    return file


class Converted:
    def __init__(self, folder, cells):
        done = convert(save(folder, cells))
        self.notes, self.master = done.notes, read_master(done.master)
        self.by_hand = tomllib.loads(done.assignment.read_text()).get("by_hand", {})
        self.answers = {each.name: each for each in self.master.answers}
        self.points = {name: each.points for name, each in self.answers.items()}
        contents = [each.content for each in self.master.cells]
        self.code = "\n".join(c.source for c in contents if isinstance(c, CodeCell))
        self.handout = "\n".join(
            c.for_students() if isinstance(c, CodeCell) else c.text for c in contents
        )

    def noted(self, words):
        return [number for number, note in self.notes if words in note]


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


PICTURE = {"shop.png": {"image/png": "aGk="}}
INTRODUCTION = text("# Shops ![](attachment:shop.png)", attachments=PICTURE)
DATA = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
shops = pd.read_csv("shops.csv")"""
SCALED = """
def scaled(x, by):
    # BEGIN SOLUTION
    return np.asarray(x) / by  # SECRET
    # END SOLUTION"""
PLOT = 'plt.hist(shops["Sales"], label="SECRET")'
OTTER = [
    cell("raw", "# ASSIGNMENT CONFIG\nfiles: [shops.csv]"),
    code('# Initialize Otter\nimport otter\ngrader = otter.Notebook("hw.ipynb")'),
    INTRODUCTION,
    code(DATA),
    code("## Ignore ##\nraise SystemExit('SECRET')"),
    *question(
        "name: q1\npoints: 2",
        'centre = shops["Sales"].mean(axis="index") # SOLUTION',
        "0 < centre < 20",
        "# HIDDEN\nassert centre == 8.25, 'SECRET'",
    ),
    *question(
        "name: q2",
        SCALED,
        configured(
            "points: 3\nhidden: true",
            "def test_it(np, scaled):\n    SECRET = [2, 4]\n    assert scaled(SECRET, 2)[0] == 1\n"
            "test_it(np, scaled)  # IGNORE",
        ),
    ),
    *question("name: picture\nmanual: true\npoints: 1.5", f"{PLOT} # SOLUTION"),
    *question("name: why\nmanual: true\npoints: 4", text("It is SECRET.")),
    code("grader.check_all()"),
]
OTTER_V0 = [
    text("```\nBEGIN ASSIGNMENT\ngenerate: true\n```"),
    INTRODUCTION,
    code(DATA),
    text("Find the mean.\n```\nBEGIN QUESTION\nname: q1\npoints: 2\n```"),
    code('centre = shops["Sales"].mean(axis="index") #SOLUTION'),
    code("## Hidden Test ##\nassert centre == 8.25, 'SECRET'"),
    text("```\nBEGIN QUESTION\nname: q2\npoints: [1, 2]\n```"),
    code(SCALED),
    code("# TEST\nscaled([1], 1).shape"),
    code("# HIDDEN TEST\nSECRET = [2, 4]\nscaled(SECRET, 2)[0] == 1"),
    text("```\nBEGIN QUESTION\nname: picture\nmanual: true\npoints: 1.5\n```"),
    code(f"{PLOT} # SOLUTION"),
    text("Why?\n```\nBEGIN QUESTION\nname: why\nmanual: true\npoints: 4\n```"),
    text("**SOLUTION:** It is SECRET."),
]
NBGRADER = [
    INTRODUCTION,
    code(DATA),
    answer('centre = shops["Sales"].mean(axis="index")'),
    checked("### BEGIN HIDDEN TESTS\nassert centre == 8.25, 'SECRET'\n### END HIDDEN TESTS", 2),
    answer(SCALED),
    checked(
        "### BEGIN HIDDEN TESTS\nSECRET = [2, 4]\nassert scaled(SECRET, 2)[0] == 1\n"
        "### END HIDDEN TESTS",
        3,
    ),
    graded(PLOT, grade=True, solution=True, points=1.5, grade_id="picture"),
    graded("It is SECRET.", "markdown", grade=True, solution=True, points=4, grade_id="why"),
]
FORMATS = pytest.mark.parametrize("cells", [OTTER, OTTER_V0, NBGRADER], ids=["otter", "v0", "nb"])


@FORMATS
def test_each_format_keeps_its_points_and_hides_its_solutions(tmp_path, cells):
    made = Converted(tmp_path, cells)
    assert made.points == {"centre": 2, "scaled": 3}
    manual = {name: (q.points, q.is_figure) for name, q in made.master.questions.items()}
    assert manual == {"picture": (1.5, True), "why": (4, False)}
    assert "It is SECRET." in made.master.questions["why"].model
    assert "centre = ..." in made.handout and "def scaled(x, by):" in made.handout
    for gone in ("SECRET", "axis", "otter", "grader", "BEGIN", "8.25"):
        assert gone not in made.handout
    assert made.notes == []


@pytest.mark.parametrize("cells", [OTTER, NBGRADER], ids=["otter", "nbgrader"])
def test_a_converted_notebook_is_verified_released_and_graded(tmp_path, monkeypatch, cells):
    monkeypatch.chdir(tmp_path)
    shops().to_csv("shops.csv", index=False)
    assert "Points: 10.5, of which 5.5" in run("convert", save(tmp_path, cells)).output
    verified = run("verify", "hw.toml", "--secrets", 1)
    assert verified.exit_code == 0, verified.output
    assert run("release", "hw.toml").exit_code == 0
    handout = tmp_path / "hw-handout/hw.ipynb"
    assert "SECRET" not in "".join(sources(handout)) and "aGk=" in handout.read_text()
    work = {
        "right": ("shops.Sales.sum() / len(shops)", "[v / by for v in x]"),
        "wrong": (str(shops()["Sales"].mean()), "[v * by for v in x]"),
    }
    (tmp_path / "in").mkdir()
    for name, (centre, scaled) in work.items():
        own = [DATA, f"centre = {centre}", f"def scaled(x, by):\n    return {scaled}"]
        (tmp_path / f"in/{name}.ipynb").write_text(notebook(own))
    run("grade", "hw.toml", "in", "-j", 1)
    [file] = tmp_path.glob("**/grades.csv")
    rows = {row["student"]: row for row in csv.DictReader(file.open(encoding="utf-8-sig"))}
    assert [float(rows["right"][name]) for name in ("centre", "scaled")] == [2, 3]
    assert float(rows["wrong"]["centre"]) == 0 and float(rows["wrong"]["scaled"]) < 3


def test_converting_runs_no_code(tmp_path):
    trace = tmp_path / "ran"
    touch = f"open({str(trace)!r}, 'w')"
    Converted(tmp_path, [answer(f"x = {touch}"), checked(f"assert np.isclose(x, {touch})")])
    assert not trace.exists()


def test_otters_starter_code_is_what_students_get(tmp_path):
    solution = '''
        rng = np.random.default_rng(4) # SEED
        rows, columns = shops.shape # SOLUTION
        shops["log"] = np.log(1 + shops["Sales"]) # SOLUTION
        helper = 17 # SOLUTION NO PROMPT
        print("checking") # IGNORE
        size = rows \\
            * columns # SOLUTION
        for i in range(3):
            # BEGIN SOLUTION NO PROMPT
            x = i * helper
            # END SOLUTION
            """ # BEGIN PROMPT
            if ...:
                x = ...
            """; # END PROMPT'''
    made = Converted(tmp_path, question("name: q", solution, "x == 34"))
    assert made.handout.split("\n") == [
        "rng = np.random.default_rng(4)",
        "rows, columns = ...",
        'shops["log"] = ...',
        "size = ...",
        "for i in range(3):",
        "    if ...:",
        "        x = ...",
        "x",
    ]
    assert made.noted("seed") == [3]


@pytest.mark.parametrize(
    ("total", "stated", "expected"),
    [
        ("", [None, None, None], [0.33, 0.33, 0.34]),
        ("points: 6", [4, None, None], [4, 1, 1]),
        ("", [2, None, 0.5], [2, 0, 0.5]),
        ("", [0, None, None], [0, 0.5, 0.5]),
        ("points: 9", [1, 2, 3], [1, 2, 3]),
        ("points: [3, 2, 1]", [None, None, None], [3, 2, 1]),
        ("points: {each: 2}", [None, None, None], [2, 2, 2]),
    ],
)
def test_points_are_shared_as_otter_shares_them(tmp_path, total, stated, expected):
    tests = [
        f"{name} == 1" if points is None else configured(f"points: {points}", f"{name} == 1")
        for name, points in zip("abc", stated)
    ]
    made = Converted(tmp_path, question(f"name: q\n{total}", "a = b = c = 1 # SOLUTION", *tests))
    assert made.points == dict(zip("abc", expected))


def test_only_a_questions_own_work_becomes_its_answer(tmp_path):
    cells = [
        code("given = 3"),
        *question("name: fit\nmanual: true", "slope = given * 2 # SOLUTION"),
        *question("name: q", "tau = 1 / slope # SOLUTION", "tau == 1 / slope + given - 3"),
    ]
    made = Converted(tmp_path, cells)
    assert (made.points, made.by_hand) == ({"tau": 1}, {"fit": 1})


def test_a_name_that_is_used_for_two_answers_gives_two(tmp_path):
    cells = [answer("choice = 4"), checked("assert choice == 4", 2)]
    cells += [checked("assert choice < 5"), answer("choice = 1"), checked("assert choice == 1", 5)]
    made = Converted(tmp_path, [*cells, answer("total = 9"), checked("assert total == 9")])
    assert made.points == {"choice_1": 3, "choice_2": 5, "total_1": 1}
    assert "choice_2 = choice" in made.handout and "= 4" not in made.handout


def test_an_answer_is_read_after_given_code_has_finished_it(tmp_path):
    cells = [answer("rows = [3, 1]"), code("rows.sort()"), checked("assert rows == [1, 3]")]
    made = Converted(tmp_path, cells)
    assert made.answers["rows"].cell == 3
    assert made.handout.endswith("rows.sort()\nrows")


def test_a_functions_calls_are_kept_and_what_is_asserted_is_not(tmp_path):
    test = """
        x = [5, 6]
        unused = 1 / 0
        def same(a):
            assert twice(a) == -1
        for item in x:
            same(item)
        assert all(twice(n) > 99 for n in range(2))
        if twice(7).real != 0:
            raise ValueError
        with pytest.raises(TypeError):
            twice(None)"""
    cells = [
        code("x = 'kept'\nseen = []"),
        answer("def twice(n):\n    seen.append(n)\n    return n"),
    ]
    made = Converted(tmp_path, [*cells, checked(test)])
    exec(made.code, variables := {})
    assert (variables["seen"], variables["x"]) == ([5, 6, 0, 1, 7], "kept")
    assert made.answers["twice"].is_function and made.noted("expects an error") == [3]


def test_code_on_the_line_of_a_mark_is_not_lost(tmp_path):
    solution = "given = 2 # BEGIN SOLUTION\n# BEGIN SOLUTION\nx = given * 21 # END SOLUTION"
    made = Converted(tmp_path, question("name: q", solution, "x == 42"))
    exec(made.code, variables := {})
    assert variables["x"] == 42 and "given = 2" in made.handout and "21" not in made.handout


def test_a_hidden_docstring_stays_hidden(tmp_path):
    made = Converted(tmp_path, [answer('def f(x):\n    "SECRET"\n    return x'), checked("f(1)")])
    assert "SECRET" not in made.handout


def test_what_tests_take_from_an_object_becomes_the_answer(tmp_path):
    solution = """
        class Line:
            def __init__(self, slope):
                self.slope = slope
            def at(self, x):
                return self.slope * x
        line = Line(2)"""
    test = """
        steep = Line(10)
        assert steep.at(3) == 30
        ### BEGIN HIDDEN TESTS
        assert line.slope == 2
        assert line.at(4321) == 8642
        ### END HIDDEN TESTS"""
    made = Converted(tmp_path, [answer(solution), checked(test, 4)])
    exec(made.code, variables := {})
    assert {name: variables[name] for name in made.answers} == {"steep_at": 30, "line_slope": 2}
    assert sum(made.points.values()) == 4
    assert "4321" not in made.handout and made.noted("hidden test's use") == [2]


def test_a_function_that_is_defined_again_is_graded_in_both_forms(tmp_path):
    cells = [answer("def f(x):\n    return x"), checked("assert f(3) == 3")]
    cells += [answer("def f(x):\n    return -x"), checked("assert f(3) == -3")]
    made = Converted(tmp_path, cells)
    exec(made.code, variables := {})
    assert variables["f_1"] == 3 and made.answers["f"].is_function


def test_a_tested_figure_is_left_to_a_marker(tmp_path):
    drawing = (
        "def draw(x):\n    fig, ax = plt.subplots()\n    ax.plot(x)\n    return fig\nf = draw([1])"
    )
    cells = [answer("x = 1"), checked("assert x"), answer(drawing), checked("assert f.axes", 3)]
    made = Converted(tmp_path, cells)
    [figure] = made.master.questions.values()
    assert (made.points, figure.is_figure, figure.points) == ({"x": 1}, True, 3)


def test_a_value_that_the_tests_left_free_is_no_answer(tmp_path):
    solution = "def f(x):\n    return x\ntried = f(8)"
    made = Converted(tmp_path, [answer(solution), checked("assert tried is not ...\nf(2)", 2)])
    assert made.points == {"f": 2} and made.noted("only the type of `tried`") == [2]


def test_points_that_no_answer_can_carry_are_marked_by_hand(tmp_path):
    scheme = "Tidy up.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="
    task = graded(scheme, "markdown", task=True, points=5, grade_id="style")
    cells = [answer("x = 1"), checked("assert x"), checked("assert os.path.exists('a')", 2), task]
    made = Converted(tmp_path, cells)
    assert made.by_hand == {"question_3": 2, "style": 5}
    assert "Tidy up." in made.handout and "SECRET" not in made.handout


def test_set_up_that_later_cells_use_is_kept(tmp_path):
    test = "import math\nlimit = math.pi\nassert x < limit"
    made = Converted(tmp_path, [answer("x = 1"), checked(test), code("y = limit + x")])
    exec(made.code, variables := {})
    assert variables["y"] > 4 and "limit = math.pi" in made.handout


def test_nbgraders_generated_tests_are_read(tmp_path):
    made = Converted(tmp_path, [answer("a, b = 1, 2"), checked("### HASHED AUTOTEST a; b + 1", 2)])
    assert made.points == {"a": 1, "b": 1}


def test_fenced_otter_blocks_are_read(tmp_path):
    fenced = [
        text(
            f"Read this.\n```otter\n{each['source']}\n```"
            if not place
            else f"```otter\n{each['source']}\n```"
        )
        if each["cell_type"] == "raw"
        else each
        for place, each in enumerate(question("name: q\npoints: 7", "x = 1 # SOLUTION", "x == 1"))
    ]
    made = Converted(tmp_path, fenced)
    assert (made.points, made.handout) == ({"x": 7}, "Read this.\nx = ...")


def test_remarks_that_look_like_marks_are_not_taken_for_them(tmp_path):
    cells = [text("**ANSWER:**"), code("y = 2  # ANSWER\n# HINT add one"), answer("x = 3")]
    made = Converted(tmp_path, [*cells, checked("assert x == 3")])
    assert list(made.answers) == ["x"]
    assert "y = 2" in made.handout and "add one" in made.handout


@pytest.mark.parametrize(
    ("test", "options"),
    [
        ("np.isclose(x, 5.2, rtol=0.05)", {"tolerance": 0.05}),
        ("math.isclose(5.2, x, abs_tol=0.1)", {"tolerance": 0.001, "within": 0.1}),
        ("x == pytest.approx(5.2, rel=0.02)", {"tolerance": 0.02}),
        ("round(x, 1) == 5.2", {"tolerance": 0.001, "within": 0.05}),
        ("abs(x[0] - 5.2) < 0.3", {"tolerance": 0.001, "within": 0.3}),
        ("np.testing.assert_almost_equal(x, 5.2, decimal=1)", {"tolerance": 0.001, "within": 0.15}),
        ("abs(x - 5) < 1 and abs(x - 5.2) < 0.1", {"tolerance": 0.001, "within": 0.1}),
        ("abs(x - 5) < 1 and np.isclose(x, 5.2)", {}),
        ("np.isclose(x, 5.2, rtol=1e-6)", {}),
        ("round(x, 1) == 5200.4", {}),
        ("round(x.sum()) == 5", {}),
    ],
)
def test_a_looser_tolerance_is_carried_over(tmp_path, test, options):
    made = Converted(tmp_path, [answer("x = measured()"), checked(f"assert {test}")])
    assert made.answers["x"].options == options


def test_what_needs_the_instructor_is_listed_with_its_cell(tmp_path):
    cells = [answer("x = datetime.now().year"), checked("assert x"), code("print 'hello'")]
    output = run("convert", save(tmp_path, cells)).output
    assert "Cell 1: This reads today's date" in output and "Cell 3: Repair this" in output


RELEASED = [answer("# YOUR CODE HERE\nraise NotImplementedError()"), checked("assert x")]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([code("x = 1")], "has neither otter's"),
        (RELEASED, "is a released notebook"),
        ([code("x = ..."), code('grader.check("q1")')], "is a released notebook"),
        (question("name: q", "x = ...", "x == 1"), "holds no solutions"),
        ([answer("x = 1"), checked("assert True")], "has no test of a variable"),
        ([answer("### BEGIN SOLUTION\nx = 1")], "cell 1: A part to be hidden has a BEGIN and no"),
        (question("name: q", "x = 1 # SOLUTION", "x")[:-1], "cell 1: This question has no END"),
        (question("name: q", "x = 1 # SOLUTION", "x")[1:], "cell 1: `# BEGIN SOLUTION` is out of"),
        (question("name: [", "x = 1 # SOLUTION", "x"), "cell 1: Its settings are not YAML"),
        (question("points: many", "x = 1 # SOLUTION", "x"), "'many' is not a number of points"),
        (question("points: [1, 2]", "x = 1 # SOLUTION", "x"), "needs a number for each test"),
    ],
)
def test_a_notebook_that_cannot_be_converted_gets_one_message(tmp_path, cells, message):
    result = run("convert", save(tmp_path, cells))
    assert result.exit_code == 2 and message in result.output
    assert result.output.count("\n") == 1 and len(list(tmp_path.iterdir())) == 1


def test_other_files_are_refused(tmp_path):
    assert "Only Python" in run("convert", save(tmp_path, NBGRADER, "R")).output
    assert "No such file" in run("convert", tmp_path / "absent.ipynb").output
    assert "is not a notebook" in run("convert", tmp_path).output
    (tmp_path / "hw.ipynb").write_text("x = 1")
    assert "not a readable notebook" in run("convert", tmp_path / "hw.ipynb").output


@pytest.mark.parametrize("taken", ["hw.toml", "hw-master.ipynb"])
def test_nothing_is_overwritten(tmp_path, taken):
    file = save(tmp_path, NBGRADER)
    (tmp_path / taken).write_text("mine")
    assert "exists already" in run("convert", file).output
    assert (tmp_path / taken).read_text() == "mine" and len(list(tmp_path.iterdir())) == 2
    assert run("convert", file, "--name", "week2").exit_code == 0
