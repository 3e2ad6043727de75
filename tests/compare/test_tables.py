import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from support import code, grade

from grader.authoring import Exercise, models
from grader.authoring.cases import Case
from grader.authoring.values import Labelled, Table, fresh, portable
from grader.compare import Coefficients, Labels, Named, Numbers, Parts
from grader.engine.scoring import try_out
from grader.engine.session import Outcome
from grader.practice import released
from grader.report.values import call_source, shown
from grader.sandbox import wire


def faults(answer, value, expected):
    exercise = Exercise(len, None, answer=answer, example=())
    outcome = Outcome("returned", value=wire.decode(wire.encode(value)))
    found = try_out(exercise, Case("", (), (expected,)), outcome).faults
    return {part: str(mismatch) for part, mismatch in found.items()}


TABLE = pd.DataFrame({"mean": [1.5, 2.5, 3.5], "sd": [4.5, 5.5, 6.5]}, index=["a", "b", "c"])
COUNTS = pd.Series([30, 20, 10], index=[2, 0, 1])


@pytest.mark.parametrize(
    ("value", "key"),
    [
        (TABLE.iloc[::-1, ::-1], TABLE),
        (TABLE.T, TABLE),
        (TABLE.to_numpy(), TABLE),
        (TABLE, TABLE.to_numpy()),
        (TABLE.reset_index(drop=True)[["sd", "mean"]], TABLE),
        (TABLE.set_axis(["first", "second", "third"]), TABLE),
        (TABLE.set_axis(["b", "c", "d"]), TABLE),
        (TABLE.rename(columns=str.upper).iloc[:, ::-1], TABLE),
        (TABLE.iloc[::-1, ::-1].to_dict(), TABLE),
        (TABLE.iloc[::-1, ::-1], TABLE.to_dict()),
        (TABLE.to_dict("list"), TABLE),
        (pl.DataFrame(TABLE[["sd", "mean"]].to_dict("list")), TABLE),
        (TABLE[["sd"]].iloc[::-1], TABLE["sd"]),
        (TABLE["sd"].iloc[::-1], TABLE["sd"].to_dict()),
        (COUNTS.sort_index(), COUNTS),
        (COUNTS.reset_index(drop=True), COUNTS),
        (COUNTS, COUNTS.reset_index(drop=True)),
        (COUNTS.set_axis([7, 7, 8]), COUNTS.set_axis([7, 8, 7])),
    ],
)
def test_the_same_table_in_another_form_passes(value, key):
    assert not faults(Numbers(), value, key)


@pytest.mark.parametrize(
    ("value", "key"),
    [
        (TABLE.set_axis(["sd", "mean"], axis=1), TABLE),
        (TABLE.set_axis(["b", "a", "c"]), TABLE),
        (TABLE.set_axis(["b", "a", "c"]), TABLE.to_dict()),
        (TABLE["sd"].set_axis(["b", "a", "c"]), TABLE["sd"]),
        (dict(zip("bac", TABLE["sd"])), TABLE["sd"]),
        (COUNTS.set_axis([0, 1, 2]), COUNTS),
        (TABLE.iloc[:2], TABLE),
    ],
)
def test_right_values_under_swapped_labels_fail(value, key):
    assert faults(Numbers(), value, key)


def test_labels_in_a_series_are_matched_by_its_index():
    key = pd.Series({"a": "ash", "b": "oak"})
    assert not faults(Labels(), key.iloc[::-1], key)
    assert faults(Labels(), key.set_axis(["b", "a"]), key)


FIT = {"intercept": 1.5, "TV": 2.5, "radio": 3.5}
SUMMARY = pd.DataFrame({"std err": 0.1, "Coef.": FIT, "P>|t|": 0.0}).iloc[::-1]


@pytest.mark.parametrize(
    "value",
    [
        SUMMARY,
        SUMMARY.reset_index(),
        SUMMARY.iloc[::-1].reset_index(drop=True),
        SUMMARY[["Coef."]].T,
        pd.DataFrame({"size": FIT.values(), "term": FIT.keys()}).iloc[::-1],
        pl.DataFrame({"term": list(FIT)[::-1], "estimate": [3.5, 2.5, 1.5], "se": [0.1] * 3}),
    ],
)
def test_coefficients_are_read_from_a_table(value):
    assert not faults(Coefficients(), value, FIT)
    assert faults(Coefficients(), value, FIT | {"TV": 3.5, "radio": 2.5})


def test_a_table_with_no_clear_column_is_told_so():
    assert "the columns mean, sd" in faults(Named(), TABLE, TABLE["sd"])[""]


def test_a_table_with_a_column_called_fit_is_no_model():
    table = pd.DataFrame({"fit": [1.0]})
    assert models.read(table, "") is table


def test_parts_that_differ_only_in_case_are_both_checked():
    answer, key = Parts(S=Numbers(), s=Numbers()), {"S": 1.0, "s": 2.0}
    assert not faults(answer, {"s": 2, "S": 1}, key)
    assert not faults(answer, (1, 2), key)
    assert faults(answer, {"S": 99, "s": 2}, key).keys() == {"S"}
    assert faults(answer, {"S": 1, "s": 99}, key).keys() == {"s"}
    assert faults(answer, {"s": 2}, {"S": 2.0, "s": 2.0}).keys() == {"S"}


TYPED = pd.DataFrame(
    {
        "small": np.array([1, 2, 3], "int8"),
        "single": np.array([0.1, np.nan, np.inf], "float32"),
        "code": ["007", None, "NA"],
        "count": pd.array([1, None, 3], "Int64"),
        "flag": [True, False, True],
        "size": pd.Categorical(["low", None, "high"], ["low", "mid", "high"], ordered=True),
        "band": pd.cut([1, 5, 9], [0, 4, 10]),
        "day": pd.date_range("2020-01-01", periods=3, tz="Europe/Paris"),
        "wait": pd.to_timedelta([1, 2, None], "h"),
        7: pd.period_range("2020-01", periods=3, freq="M"),
    }
)


@pytest.mark.parametrize(
    "table",
    [
        TYPED,
        TYPED.iloc[:0],
        TYPED.set_index(["flag", "small"]),
        TYPED.set_index("band"),
        TYPED[["small", "small"]].iloc[[2, 0, 0]],
        TYPED["size"],
        pd.Series([0.1, 1 / 3], pd.date_range("2020-01-01", periods=2)),
        COUNTS,
    ],
)
def test_an_argument_keeps_its_labels_and_types(table):
    sent = [portable(table, is_file=False)]
    [arrived] = fresh(wire.decode(wire.encode(sent, arguments=True), arguments=True))
    exercise = Exercise(len, None, answer=Numbers(), example=())
    pasted = eval(call_source(exercise, (arrived,)), {"pd": pd, "np": np, "len": lambda t: t})
    same = pd.testing.assert_frame_equal if table.ndim == 2 else pd.testing.assert_series_equal
    same(arrived, table, check_exact=True)
    same(pasted, table, check_freq=False)
    assert shown(arrived).startswith("{")


def test_only_the_grader_may_send_pandas():
    with pytest.raises(wire.WireError):
        wire.decode(wire.encode(COUNTS, arguments=True))


def test_what_earlier_releases_stored_still_decodes():
    text = b'["list",["labelled",["dict","a",1.5],["list",1.5]],["table","x\\n1\\n"]]'
    series, table = wire.decode(wire.LENGTH.pack(len(text)) + text, arguments=True)
    assert (series, table) == (Labelled({"a": 1.5}, [1.5]), Table("x\n1\n"))
    assert not faults(Numbers(), [1.5], series)
    assert fresh((table,))[0].equals(pd.read_csv(io.StringIO("x\n1\n")))


def group_means(values, groups):
    return values.groupby(groups, observed=True).mean()


@pytest.mark.parametrize(
    ("returned", "passes"),
    [("means.iloc[::-1]", True), ("means.set_axis(means.index[::-1])", False)],
)
def test_a_series_arrives_as_a_series(sandbox, returned, passes):
    def draw(rng):
        rows = rng.permutation(9) + 100
        groups = pd.Series(list("abc") * 3, rows, dtype="category")
        return pd.Series(rng.normal(size=9), rows, name="price"), groups.sort_index()

    example = draw(np.random.default_rng(0))
    exercise = Exercise(group_means, "Means.", answer=Numbers(), example=example)
    exercise.case("three groups")(draw)
    source = f"""
    def group_means(values, groups):
        assert values.name == "price" and groups.dtype == "category"
        means = values.groupby(groups).mean()
        return {returned}
    """
    result = grade(sandbox, code(source), exercise)["group_means"]
    assert result.status == ("passed" if passes else "failed")


def totals(table):
    return table.groupby("size", observed=True)[["x", "y"]].sum()


@pytest.mark.parametrize(("order", "passes"), [('["y", "x"]', True), ('["x", "y"]', False)])
def test_a_released_exercise_keeps_its_tables(sandbox, tmp_path, order, passes):
    def draw(rng):
        table = pd.DataFrame(rng.normal(size=(4, 2)), list("pqrs"), ["x", "y"])
        return (table.assign(size=pd.Categorical(["low", "high"] * 2, ["low", "high"])),)

    example = draw(np.random.default_rng(0))
    exercise = Exercise(totals, "Totals.", answer=Numbers(), example=example)
    exercise.case("two sizes")(draw)
    (path := tmp_path / "totals.statgrade").write_bytes(released.released(exercise))
    source = f"""
    def totals(table):
        sums = table.loc[list("pqrs")].groupby(table["size"].cat.codes)[["y", "x"]].sum()
        return sums.set_axis({order}, axis=1).reset_index(drop=True)
    """
    assert grade(sandbox, code(source), released.load(path)).passed == passes
