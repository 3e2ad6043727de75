from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import code, grade, hidden_task

from grader.authoring import Exercise, Lab, Mismatch, catalogue
from grader.authoring.cases import Case, draw_cases
from grader.compare import Choice, Coefficients, Directions, Labels, Numbers, Parts, Rows, Tree
from grader.engine.grading import grade_submission
from grader.engine.scoring import Scorecard, difference, try_out
from grader.engine.session import Outcome
from grader.sandbox import wire
from grader.submission.reading import read_path


def tried(exercise, case, value):
    return try_out(exercise, case, Outcome("returned", value=wire.decode(wire.encode(value))))


def verdict(answer, value, expected, *args, judge=None):
    exercise = Exercise(len, None, answer=answer, example=())
    if judge:
        exercise.judge()(judge)
    trial = tried(exercise, Case("", args, (expected,)), value)
    assert Scorecard(exercise, [trial]).is_rounded == trial.is_rounded
    return "wrong" if trial.faults else "rounded" if trial.is_rounded else "right"


@pytest.mark.parametrize(
    ("value", "key", "expected"),
    [
        (0.123456, 0.123456, "right"),
        (0.1235, 0.123456, "rounded"),
        (np.float32(0.1235), 0.123456, "rounded"),
        (0.123, 0.123456, "rounded"),
        (0.012, 0.0123456, "rounded"),
        (1.23e-5, 1.23456e-5, "rounded"),
        (-12300, -12345.6, "rounded"),
        (1000, 999.6, "rounded"),
        (0.312, 0.3125, "rounded"),
        (0.313, 0.3125, "rounded"),
        (0.313, 0.312499, "rounded"),  # of a value within the tolerance
        ([4.568, 0.046, 0], [4.56789, 0.04567, 0.0004], "rounded"),
        ([4.5679, 0.0003, 5.123e-5], [4.56789, 0.00034, 5.1234e-5], "rounded"),
        (0.12, 0.123456, "wrong"),
        (12, 12.3456, "wrong"),
        (0.1234, 0.123456, "wrong"),  # cut off
        (123, 123.7, "wrong"),
        (0.12341234, 0.123456, "wrong"),  # nearer than 0.123, but no rounding of the key
        (0.001, 0.00123456, "wrong"),
        (0, 0.0004, "wrong"),
        (1230, 1231, "wrong"),  # a count
        ([4.56789123, 0], [4.56789123, 0.0004], "wrong"),
        ([0.123, 0.457], [0.123456, 0.456123], "wrong"),
    ],
)
def test_only_the_key_as_people_print_it_counts_as_rounded(value, key, expected):
    assert verdict(Numbers(), value, key) == expected


@given(
    st.floats(1e-6, 1e9).filter(lambda key: key % 1), st.integers(3, 6), st.sampled_from([1, -1])
)
def test_a_rounding_passes_and_its_neighbours_do_not(key, digits, sign):
    exact, value = Numbers(rtol=1e-12, atol=0), float(f"{key:.{digits}g}")
    assert verdict(exact, sign * value, sign * key) != "wrong"
    near_miss = value + np.pi * 10 ** (np.floor(np.log10(key)) - digits) * (value >= key or -1)
    assert verdict(exact, sign * near_miss, sign * key) == "wrong"


MATRIX = np.array([[1.23456, 2.34567], [3.45678, -4.56789]])
ROWS = np.array([[1.0, 9], [2, 7]])


def stump(feature, threshold, left, right):
    leaves = {"left": {"value": left}, "right": {"value": right}}
    return {"feature": feature, "threshold": threshold} | leaves


@pytest.mark.parametrize(
    ("answer", "form", "key"),
    [
        (Rows(), lambda m: m[::-1], MATRIX),
        (Directions(), lambda m: m * [1, -1], MATRIX),
        (Directions(rtol=1e-3, any_length=True), lambda m: m * [10, -1], MATRIX),
        (Coefficients(), lambda m: {"b": m[0, 1], "a": m[0, 0]}, dict(zip("ab", MATRIX[0]))),
        (Choice(), lambda m: m[0, 0], MATRIX[0, 0]),
        (Labels(), lambda m: m[0], MATRIX[0]),
        (Parts(a=Parts(b=Numbers())), lambda m: {"a": {"b": m}}, {"a": {"b": MATRIX}}),
        (Tree(), lambda m: stump(0, 1, *m[0]), stump(0, 1.5, *MATRIX[0])),
    ],
)
def test_every_numeric_comparison_allows_rounding(answer, form, key):
    assert verdict(answer, form(MATRIX.round(2)), key, ROWS) == "rounded"
    assert verdict(answer, form(MATRIX.round(1)), key, ROWS) == "wrong"


def test_a_judge_is_asked_about_the_value_before_rounding():
    def in_the_band(got, expected):
        if not 1.2341 <= got <= 1.2444:
            raise Mismatch("It is outside.")

    verdicts = [verdict(Numbers(), v, 1.2399, judge=in_the_band) for v in (1.24, 1.23, 1.25)]
    assert verdicts == ["right", "rounded", "wrong"]


def test_a_rounded_mistake_is_still_that_mistake():
    assert difference(Numbers(), "", 0.1235, 0.123456, ()) is None


def to_places(value, places):
    if isinstance(value, dict):
        return {name: to_places(item, places) for name, item in value.items()}
    if isinstance(value, list):
        return [to_places(item, places) for item in value]
    return np.round(value, places) if np.asarray(value).dtype.kind == "f" else value


def test_every_function_may_round_to_four_places():
    functions = [e for e in catalogue.everything() if not isinstance(e, Lab)]
    failing = set()
    for exercise in functions:
        for case in draw_cases(exercise, b"public"):
            value = wire.decode(wire.encode(exercise.run(exercise.reference, case.args)))
            if tried(exercise, case, to_places(value, 4)).faults:
                failing.add(exercise.name)
    assert len(functions) >= 93
    assert not failing


@pytest.mark.parametrize(("places", "passes"), [(4, True), (1, False)])
def test_a_rounded_rate(sandbox, places, passes):
    source = f"""
    def misclassification_rate(y, predicted):
        return round(np.mean(y != predicted), {places})
    """
    assert grade(sandbox, code(source), "misclassification_rate").passed == passes


@pytest.mark.parametrize("kind", ["rounded4", "islp_summarize"])
def test_a_lab_with_answers_as_they_are_printed(sandbox, kind):
    path = Path(__file__).with_name(f"advertising_lab__{kind}.ipynb")
    tasks = [hidden_task("advertising_lab")]
    [result] = grade_submission(sandbox, tasks, lambda: read_path(path)).exercises
    assert (result.status, result.score) == ("passed", 10)


@pytest.mark.parametrize(("threshold", "is_right"), [(12.3, True), (12.0, False), (12.4, False)])
def test_a_threshold_may_be_rounded_even_past_a_row(threshold, is_right):
    def stump(cut):
        return {"feature": 0, "threshold": cut, "left": {"value": 0}, "right": {"value": 1}}

    X = np.array([[12.1], [12.32], [12.36], [13.0]])
    assert (difference(Tree(), "", stump(threshold), stump(12.34), (X,)) is None) == is_right
