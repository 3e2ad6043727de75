"""The table of differences from Colab. Under constraints-colab.txt, the same code must just run."""

import linecache
import warnings
from pathlib import Path

import pytest

from grader.engine.diagnosis import colab
from grader.sandbox.inside.drift import watch_splits
from grader.sandbox.inside.program import Program, execute
from grader.submission.documents import Cell, Document
from grader.submission.parsing import parse

PRELUDE = """
import copy, io, itertools, math, typing
import numpy as np, pandas as pd, scipy.linalg, scipy.stats, sklearn.utils
from sklearn import ensemble, linear_model
v, m = np.arange(6.0), np.eye(3)
s, frame = pd.Series(v), pd.DataFrame(m)
named = pd.Series([1, 2], index=["a", "b"])
text = pd.DataFrame({"g": ["a", "b"], "x": [1, 2]})
"""
WORKS_ON_COLAB = {
    "python": """
        math.sumprod([1], [2]); math.fma(1, 2, 3); itertools.batched([], 1); typing.override
        copy.replace; print(f"{dict(a=1)["a"]:.2f}"); f'{"\\n".join("ab")}'
        def same[T](x: T): pass
        type Vector = list[float]
    """,
    "numpy": """
        np.in1d(v, v); np.trapz(v); np.row_stack([v]); v.tostring(); np.linalg.linalg.LinAlgError
        from numpy import trapz
        np.percentile(v, 5, interpolation="lower"); np.quantile(v, 1, interpolation="lower")
        np.nanpercentile(v, 5, interpolation="lower"); np.nanquantile(v, 1, interpolation="lower")
        np.reshape(v, newshape=6); np.corrcoef(m, bias=True); np.corrcoef(m, ddof=1)
        round(float(m[:1] @ m[:, :1])); math.sqrt(v[:1]); "%.2f" % v[:1]; v[0] = v[:1]
        v[0] += v[:1]
    """,
    "pandas": """
        pd.value_counts(s); frame.applymap(abs); frame.backfill(); frame.pad(); s.backfill()
        frame.swapaxes(0, 1); s.swapaxes(0, 0); frame.iloc[:1, :1].gt(0).bool(); s[:1].gt(0).bool()
        s.ravel(); s.view(); s.pad(); s.fillna(method="ffill"); s.fillna(0, downcast="infer")
        s.replace(1, method="pad", limit=1); frame.groupby(0, axis=0); s.rolling(2, axis=0)
        s.expanding(axis=0); s.ewm(1, axis=0); pd.read_csv(io.StringIO("a"), delim_whitespace=True)
        pd.read_table(io.StringIO("a"), delim_whitespace=True)
        named[0]; named[-1]; named["a"] = 0.5; s.values[0] = 1; s.to_numpy()[:] += 1
        np.array_split(frame, 2)[0].index; np.array_split(s, 2)[0].iloc; np.hsplit(text, 2)[0]["g"]
        pd.concat(np.split(frame, [1])); np.vsplit(frame, 3)[0].drop(columns=0)
        named[[1, 0]]; named[np.arange(2)]; float(s[:1]); int(s[:1]); math.sqrt(s[:1])
        np.random.shuffle(np.asarray(s)); np.fill_diagonal(frame.corr().values, 0)
        text.groupby("g").apply(lambda t: t["g"].size); text.groupby("g").apply(lambda t: t.g.size)
        text.groupby("g").x.fillna(0); frame.align(frame, method="pad"); frame.stack(dropna=False)
        pd.unique([1]); pd.factorize([1]); pd.to_numeric(text.g, errors="ignore")
        text.loc[0, "g"] = 1; text.g.values.flatten(); np.issubdtype(text.g.dtype, np.number)
        s.interpolate(method="pad"); s.pct_change(fill_method="ffill")
        pd.date_range("2020", periods=2, freq="M"); pd.date_range("2020", periods=2, freq="H")
        linear_model.LogisticRegression().fit(text[["x"]], text.g.replace({"a": 0, "b": 1}))
    """,
    "scipy": """
        scipy.linalg.kron(m, m); scipy.stats.find_repeats(v)
        scipy.stats.ttest_ind(v, v, permutations=9); scipy.stats.ttest_ind(v, v, random_state=0)
    """,
    "scikit-learn": """
        from sklearn.utils import parallel_backend
        linear_model.LogisticRegression(multi_class="ovr"); linear_model.LassoCV(n_alphas=5)
        linear_model.LogisticRegressionCV(multi_class="ovr"); linear_model.ElasticNetCV(n_alphas=5)
        linear_model.RidgeCV(store_cv_values=True); ensemble.AdaBoostClassifier(algorithm="SAMME")
        linear_model.RidgeClassifierCV(store_cv_values=True)
        sklearn.utils.check_array(m, force_all_finite=False)
        sklearn.utils.check_X_y(m, m[0], force_all_finite=False)
        linear_model.LogisticRegression(solver="liblinear").fit(m, [0, 1, 2])
    """,
}
FAILS_EVERYWHERE = """
    np.in1dd(v, v); np.float(1); np.NaN; v.ptp(); frame.append(frame); s.applymap(abs); v.view.pad
    np.percentile(v, 5, interpolatoin="lower"); np.mean(v, method="ffill"); math.sumprodd
    linear_model.Ridge(multi_class="ovr"); round(float(v)); v[0] = v; math.sqrt(v); named[2]
    s[1:][0]; named["c"]; {}[0]; np.diag(m)[0] = 1; print(f"{v v}"); print(f"{v["); f"{}"
    def same[T](x: T) pass
    np.array_split(m, 2)[0].index; np.array_split(frame, 2)[5]; float(s); named[[0, 2]]
    text.groupby("g").apply(lambda t: t["h"]); pd.to_numeric(text.g, errors="skip")
"""


def snippets(text):
    return [code for line in text.strip().splitlines() for code in line.strip().split("; ")]


def failure_of(code, monkeypatch):
    namespace = {}
    exec(PRELUDE, namespace)
    watch_splits()
    name = "<hw.py, cell 0>"
    monkeypatch.setitem(linecache.cache, name, (0, None, [code], name))
    [statement] = parse(Document("hw.py", [Cell(0, code)]))
    with warnings.catch_warnings(action="ignore"):
        try:
            execute(statement, namespace)
        except Exception as error:
            return Program.failure(error)
    return None


@pytest.mark.parametrize(
    ("package", "code"),
    [(p, code) for p, text in WORKS_ON_COLAB.items() for code in snippets(text)],
)
def test_colab_code_runs_or_asks_for_colabs_version(package, code, monkeypatch):
    if failure := failure_of(code, monkeypatch):
        wanted = f"{package}=={colab.COLAB[package]}"
        assert colab.colab_requirement(failure, code) == wanted, failure


@pytest.mark.parametrize("code", snippets(FAILS_EVERYWHERE))
def test_a_plain_error_is_not_blamed_on_versions(code, monkeypatch):
    failure = failure_of(code, monkeypatch)
    assert failure
    assert colab.colab_requirement(failure, code) is None


def test_the_constraints_file_has_the_same_versions():
    lines = (Path(__file__).parents[2] / "constraints-colab.txt").read_text().splitlines()
    assert {f"{p}=={v}" for p, v in colab.COLAB.items() if p != "python"} <= set(lines)
