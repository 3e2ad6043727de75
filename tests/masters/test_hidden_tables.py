"""Hidden data keeps all of a table but its measurements."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.masters.data_files import read_data_file

MEASURED = {
    "normal": lambda rng, n: rng.normal(0, 30, n).round(2),
    "skewed": lambda rng, n: rng.lognormal(3, 1, n).round(1),
    "whole": lambda rng, n: rng.integers(100, 900, n),
    "tiny": lambda rng, n: rng.normal(0, 1e-7, n),
    "gappy": lambda rng, n: np.where(rng.random(n) < 0.15, np.nan, rng.normal(9, 2, n).round(3)),
}
KEPT = {
    "id": lambda rng, n: rng.permutation(n) * 7 + 1000,
    "Year": lambda rng, n: rng.integers(1980, 2020, n),
    "level": lambda rng, n: rng.choice(["low", 'say "hi"', "a, b; c", "Zürich", None], n),
    "flag": lambda rng, n: rng.random(n) < 0.5,
    "cylinders": lambda rng, n: rng.choice([4, 6, 8], n),
    "date": lambda rng, n: pd.Timestamp("2020") + pd.to_timedelta(rng.integers(0, 999, n), "D"),
    "postcode": lambda rng, n: [f"0{code}" for code in rng.integers(1000, 9999, n)],
}
DIALECTS = [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}, {"encoding": "cp1252"}]


@settings(max_examples=60)
@given(
    names=st.lists(st.sampled_from([*MEASURED, *KEPT]), min_size=2, unique=True),
    rows=st.integers(30, 200),
    seed=st.integers(0, 2**32),
    dialect=st.sampled_from(DIALECTS),
    saving=st.fixed_dictionaries(
        {"lineterminator": st.sampled_from(["\n", "\r\n"]), "index": st.booleans()}
    ),
)
def test_only_measurements_change(names, rows, seed, dialect, saving):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({name: (MEASURED | KEPT)[name](rng, rows) for name in names})
    table.to_csv(saved := io.BytesIO(), **dialect, **saving)
    varied = read_data_file("table.csv", saved.getvalue()).varied(rng, 1)
    old, new = (pd.read_csv(io.BytesIO(data), **dialect) for data in (saved.getvalue(), varied))

    assert old.dtypes.equals(new.dtypes)
    assert old.isna().equals(new.isna())
    measured = [name for name in names if name in MEASURED]
    assert old.drop(columns=measured).equals(new.drop(columns=measured))
    for name in measured:
        assert not old[name].equals(new[name])
        assert new[name].dropna().between(old[name].min(), old[name].max()).all()
        assert np.sign(new[name]).equals(np.sign(old[name]))
        assert new[name].corr(old[name], "spearman") > 0.9


@settings(max_examples=20)
@given(seed=st.integers(0, 2**32))
def test_totals_and_orders_of_columns_stay_true(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.uniform(1, 99, (80, 3)).round(1), columns=["a", "b", "low"])
    table = table.assign(both=(table.a + table.b).round(1), high=table.low.round() + 1)
    varied = read_data_file("t.csv", table.to_csv(index=False).encode()).varied(rng, 1)
    new = pd.read_csv(io.BytesIO(varied))
    assert np.allclose(new.both, new.a + new.b)
    assert (new.low <= new.high).all()
    assert not new.a.equals(table.a)


def test_workbooks_and_arrays_are_varied_too():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"level": rng.choice(["a", "b"], 50), "x": rng.normal(size=50).round(2)})
    table.to_excel(saved := io.BytesIO(), index=False)
    new = pd.read_excel(io.BytesIO(read_data_file("t.xlsx", saved.getvalue()).varied(rng, 1)))
    assert (new.level.equals(table.level), new.x.equals(table.x)) == (True, False)

    np.save(saved := io.BytesIO(), array := rng.normal(size=(40, 3)).astype("f4"))
    new = np.load(io.BytesIO(read_data_file("t.npy", saved.getvalue()).varied(rng, 1)))
    assert (new.shape, new.dtype, np.array_equal(new, array)) == (array.shape, array.dtype, False)


@pytest.mark.parametrize(
    ("above", "below"),
    [("", ""), ("Shops,,\n,,\n", "\n"), ("When,What,What\n", "\n"), ("", "\nTotal,999.5,9999\n")],
    ids=["no last newline", "a title", "two headers", "totals"],
)
def test_a_table_as_a_spreadsheet_saves_it_is_varied_as_a_clean_one(above, below):
    rng = np.random.default_rng(0)
    columns = {
        "id": rng.permutation(40) * 3,
        "x": rng.normal(size=40),
        "y": rng.permutation(40) * 9,
    }
    clean = pd.DataFrame(columns).round(2).to_csv(index=False).strip()

    def varied(text):
        return read_data_file("t.csv", text.encode()).varied(np.random.default_rng(1), 1).decode()

    assert varied(above + clean + below) == above + varied(clean + "\n").strip() + below
