"""Libraries that students bring work in confined code. A test is skipped if its own is absent."""

from importlib.util import find_spec

import psutil
import pytest
from sandbox.acts import confined, start
from support import code, grade

from grader.sandbox.launcher import Sandbox

# Each goes into the body of a function, and sets `beta` to the coefficients of y on X.
FITS = {
    "polars": """
        import polars as pl
        pl.DataFrame(np.c_[y, X], orient="row").write_parquet("rows.parquet")
        rows = pl.scan_parquet("rows.parquet").select(pl.all().cast(float)).collect().to_numpy()
        beta = solve(rows[:, 1:], rows[:, 0])
    """,
    "numba": """
        beta = solve(copied(np.array(X, dtype=float, order="C")), y)
    """,
    "xgboost": """
        from xgboost import XGBRegressor
        rows = np.arange(40.0)[:, None]
        assert XGBRegressor(n_estimators=20, n_jobs=-1).fit(rows, rows).score(rows, rows) > 0.9
        beta = solve(X, y)
    """,
    "lightgbm": """
        from lightgbm import LGBMRegressor
        rows = np.arange(200.0)[:, None]
        model = LGBMRegressor(n_estimators=30, n_jobs=100).fit(rows, rows[:, 0])
        assert model.score(rows, rows[:, 0]) > 0.9
        beta = solve(X, y)
    """,
    "plotly": """
        import plotly.graph_objects as go
        figure = go.Figure(go.Scatter(y=y), layout={"template": {}})
        figure.show()
        beta = solve(X, np.array(figure.data[0].y, dtype=float))
    """,
    "ISLP": """
        import pandas as pd
        from ISLP.models import ModelSpec
        table = pd.DataFrame(np.array(X, dtype=float)).add_prefix("x")
        beta = solve(ModelSpec(list(table), intercept=False).fit_transform(table), y)
    """,
}
SOLVE = "def solve(X, y): return np.linalg.lstsq(np.c_[np.ones(len(y)), X], y)[0]"
COMPILED = """
    import numba
    numba.set_num_threads(2)

    @numba.njit(cache=True, parallel=True)
    def copied(X):
        out = np.empty_like(X)
        for i in numba.prange(X.shape[0]):
            for j in range(X.shape[1]):
                out[i, j] = X[i, j]
        return out
"""
LAB = """
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import cross_val_score
    coefficients = beta
    r2 = LinearRegression().fit(X, y).score(X, y)
    scores = cross_val_score(LinearRegression(), X, y, cv=5, scoring="neg_mean_squared_error")
    cv_mse = -scores.mean()
"""
COLUMNS = 'X, y = ads[["TV", "radio", "newspaper"]].to_numpy(), ads["sales"].to_numpy()'


def needs(library):
    if not find_spec(library):
        pytest.skip(f"{library} is not installed")


def helpers(library):
    needs(library)
    return [SOLVE, COMPILED] if library == "numba" else [SOLVE]


@pytest.mark.parametrize("library", FITS)
def test_works_in_a_function(sandbox, library):
    answer = f"def fit_ols(X, y):{FITS[library]}    return beta"
    result = grade(sandbox, code(*helpers(library), answer), "fit_ols")["fit_ols"]
    assert result.score == 10, result.diagnosis


@pytest.mark.parametrize("library", FITS)
def test_works_in_a_lab(sandbox, library):
    reading = 'import pandas as pd\nads = pd.read_csv("advertising.csv")'
    source = code(*helpers(library), reading, COLUMNS, FITS[library], LAB)
    result = grade(sandbox, source, "advertising_lab")["advertising_lab"]
    assert result.score == 10, result.diagnosis


@pytest.mark.parametrize(
    "reading",
    [
        "pl.read_csv('advertising.csv')",
        r"pl.read_csv(source=r'C:\Users\me\Advertising (1).csv')",
        "pl.read_csv('https://example.invalid/shared?id=1')",
        "pl.scan_csv(Path('/content/drive/MyDrive') / 'advertising.csv').collect()",
    ],
)
def test_polars_reads_a_labs_file_by_any_path(sandbox, reading):
    needs("polars")
    reading = f"import polars as pl\nfrom pathlib import Path\nads = {reading}"
    source = code(SOLVE, reading, COLUMNS, "beta = solve(X, y)", LAB)
    result = grade(sandbox, source, "advertising_lab")["advertising_lab"]
    assert result.score == 10, result.diagnosis


def test_statsmodels_takes_polars_and_brings_no_thread_into_the_fork_server():
    needs("polars")
    act = """
        import polars as pl, statsmodels.api as sm
        table = pl.DataFrame({"x": [1.0, 2.0, 3.0], "y": [2.0, 4.0, 6.0]})
        return float(sm.OLS(table["y"], table.select("x")).fit().params["x"])
    """
    with Sandbox() as sandbox:
        with start(sandbox, "pass", {"statsmodels.api"}) as process:
            assert psutil.Process(process.pid).parent().num_threads() == 1
        # statsmodels converts the table to pandas, for which polars needs pyarrow.
        expected = pytest.approx(2) if find_spec("pyarrow") else "ModuleNotFoundError"
        assert confined(sandbox, act) == expected


def test_islp_reads_its_own_data(sandbox):
    needs("ISLP")
    assert confined(sandbox, "import ISLP; return len(ISLP.load_data('Boston'))", 30) == 506


def test_pyarrow_leaves_room_under_the_memory_limit(sandbox):
    needs("pyarrow")
    act = "import numpy, pyarrow; kept = pyarrow.array([1] * 1000); return numpy.empty(10**8).size"
    assert confined(sandbox, act) == 10**8


def test_a_table_split_as_on_colab_is_right_or_waits(sandbox):
    answer = """
        import pandas as pd

        def make_folds(n, k, rng):
            rows = pd.DataFrame({"x": np.zeros(n)}).sample(frac=1, random_state=rng)
            out = np.zeros(n, dtype=int)
            for j, part in enumerate(np.array_split(rows, k)):
                out[part.index] = j
            return out
    """
    result = grade(sandbox, code(answer), "make_folds")["make_folds"]
    assert (result.score, result.package) in [(10, None), (None, "pandas==2.2.3")]
    wrong = answer.replace("split(rows,", "split(rows.to_numpy(),")
    assert grade(sandbox, code(wrong), "make_folds")["make_folds"].score == 0
