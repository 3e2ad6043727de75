import pytest

from grader.assignments.settings import read_settings
from grader.authoring import catalogue
from grader.errors import StatgradeError

SMALLEST = 'exercises = ["fit_ols", "kfold_mse"]\n'


def read(tmp_path, text):
    (tmp_path / "hw1.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_settings(tmp_path / "hw1.toml")


@pytest.mark.parametrize(
    "text", [SMALLEST, "\ufeff" + SMALLEST, "\r\n" + SMALLEST.replace("\n", "\r\n")]
)
def test_the_smallest_file_as_editors_save_it(tmp_path, text):
    assignment = read(tmp_path, text)
    assert (assignment.title, assignment.exercises) == ("hw1", ["fit_ols", "kfold_mse"])


def test_terms_for_each_exercise(tmp_path):
    settings = (
        'allow_shortcuts = ["fit_ols"]\npoints.fit_ols = 4\npart_credit.fit_ols.no_intercept = 0.5'
    )
    assignment = read(tmp_path, SMALLEST + settings)
    first, second = (assignment.terms(catalogue.load(name)) for name in assignment.exercises)
    assert (first.points, first.shortcuts_allowed, first.part_credit) == (
        4,
        True,
        {"no_intercept": 0.5},
    )
    assert (second.points, second.shortcuts_allowed, second.part_credit) == (10, False, {})


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "`exercises` must be a list"),
        ("exercises = []", "at least one"),
        ('exercises = "fit_ols"', "must be a list"),
        ('excercises = ["fit_ols"]', "Did you mean 'exercises'"),
        ('Exercises = ["fit_ols"]', "Did you mean 'exercises'"),
        ('exercises = ["fit_osl"]', "Did you mean 'fit_ols'"),
        ('exercises = ["fit_ols", "fit_ols"]', "twice"),
        ("exercises = [“fit_ols”]", "straight quotes"),
        ("exercises = [fit_ols]", "line 1"),
        (SMALLEST.encode("utf-16"), "UTF-8"),
        (SMALLEST + "points = -1", "not negative"),
        (SMALLEST + "points = nan", "not negative"),
        (SMALLEST + "points.fit_old = 1", "Did you mean 'fit_ols'"),
        (SMALLEST + "[points]\nfit_ols = 1\ntime_limit = 3", "Move `time_limit` above"),
        (SMALLEST + "part_credit.fit_ols.oops = 0.5", "no_intercept"),
        (SMALLEST + 'feedback = "all"', '"everything"'),
        ("exercises = " + "[" * 5000, "not valid TOML"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(tmp_path, text, told):
    with pytest.raises(StatgradeError) as error:
        read(tmp_path, text)
    assert told in str(error.value)
    assert "\n" not in str(error.value)
