import numpy as np
import pytest
import scipy.stats
from numpy.testing import assert_allclose
from sklearn.metrics import roc_auc_score
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.duration.survfunc import SurvfuncRight, survdiff

from reference import concordance_index, fit_cox, kaplan_meier, log_rank_test

each_seed = pytest.mark.parametrize("seed", range(4))
with_and_without_ties = pytest.mark.parametrize("tied", [False, True])
TIME, ALL = np.array([1, 2, 3, 4]), np.ones(4, dtype=bool)


def study(seed, tied=False, p=2):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, p))
    time = rng.exponential(5 * np.exp(-X @ np.linspace(0.8, -0.5, p)))
    return X, np.ceil(time) if tied else time, rng.random(60) < 0.7


@each_seed
@with_and_without_ties
def test_kaplan_meier_matches_statsmodels(seed, tied):
    _, time, event = study(seed, tied)
    curve, expected = kaplan_meier(time, event), SurvfuncRight(time, event)
    assert_allclose(curve["times"], expected.surv_times)
    assert_allclose(curve["survival"], expected.surv_prob, atol=1e-12)


@each_seed
@with_and_without_ties
def test_log_rank_matches_scipy_and_statsmodels(seed, tied):
    X, time, event = study(seed, tied)
    group = np.where(X[:, 0] > 0.3, "a", "b")
    found = log_rank_test(time, event, group)
    samples = (
        scipy.stats.CensoredData.right_censored(time[group == g], ~event[group == g]) for g in "ab"
    )
    assert_allclose(found["statistic"], scipy.stats.logrank(*samples).statistic)
    assert_allclose([found["statistic"] ** 2, found["p"]], survdiff(time, event, group), atol=1e-12)


@each_seed
@pytest.mark.parametrize("p", [1, 4])
def test_cox_matches_statsmodels_in_any_units(seed, p):
    X, time, event = study(seed, p=p)
    expected = PHReg(time, X, status=event).fit().params
    assert_allclose(fit_cox(X, time, event), expected, rtol=1e-6)
    assert_allclose(fit_cox(1e6 * (X + 50), time, event.astype(int)), expected / 1e6, rtol=1e-6)


@each_seed
@with_and_without_ties
def test_concordance_is_a_weighted_mean_of_sklearn_aucs(seed, tied):
    """No library here has Harrell's C. At each time it is the AUC of events against survivors."""
    X, time, event = study(seed, tied)
    risk, areas, pairs = X[:, 0].round(), [], []
    for at in np.unique(time[event]):
        fails = (event & (time == at))[time >= at]
        if not fails.all():
            areas.append(roc_auc_score(fails, risk[time >= at]))
            pairs.append(fails.sum() * np.sum(~fails))
    assert_allclose(concordance_index(time, event, risk), np.average(areas, weights=pairs))


@each_seed
def test_concordance_without_censoring_matches_scipy_somers_d(seed):
    X, time, _ = study(seed, tied=True)
    d = scipy.stats.somersd(time, -X[:, 0].round()).statistic
    assert_allclose(concordance_index(time, time > 0, X[:, 0].round()), (d + 1) / 2)


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (kaplan_meier, (TIME - 1, ALL), "positive"),
        (kaplan_meier, ([], []), "one or more"),
        (kaplan_meier, (TIME, TIME), "true or false"),
        (log_rank_test, (TIME, ALL, TIME), "two labels"),
        (log_rank_test, (TIME, TIME > 2, TIME > 2), "no variance"),
        (fit_cox, (TIME[:, None], TIME, ALL), "no maximum"),
        (fit_cox, (TIME[:, None], TIME, TIME == 4), "no maximum"),
        (fit_cox, (TIME[:, None], TIME, ~ALL), "one event"),
        (fit_cox, (TIME[:, None], [1, 2, 2, 3], ALL), "same time"),
        (fit_cox, (np.ones((4, 1)), TIME, ALL), "collinear"),
        (concordance_index, (TIME, TIME == 4, TIME), "outlive"),
        (concordance_index, (TIME, ALL, TIME * np.nan), "finite"),
    ],
)
def test_refuses(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
