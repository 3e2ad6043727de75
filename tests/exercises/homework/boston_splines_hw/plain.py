import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

Boston = pd.read_csv("Boston.csv")
dis, nox, medv = Boston["dis"], Boston["nox"], Boston["medv"]
new_dis = np.array([2, 4, 8])


def cubic(x, knots):
    return np.column_stack([x, x**2, x**3] + [np.maximum(x - k, 0) ** 3 for k in knots])


def natural(x, knots):
    last = knots[-1]
    d = [(np.maximum(x - k, 0) ** 3 - np.maximum(x - last, 0) ** 3) / (last - k) for k in knots[:-1]]
    return np.column_stack([x] + [column - d[-1] for column in d[:-1]])


def ols():
    return make_pipeline(StandardScaler(), LinearRegression())


def fit(X, y):
    model = ols().fit(X, y)
    return model, np.sum((y - model.predict(X)) ** 2)


spline, nox_spline_rss = fit(cubic(dis, [3, 5, 7]), nox)
nox_spline_predictions = spline.predict(cubic(new_dis, [3, 5, 7]))

all_knots = [dis.min(), 3, 5, 7, dis.max()]
natural_spline, nox_natural_rss = fit(natural(dis, all_knots), nox)
nox_natural_predictions = natural_spline.predict(natural(new_dis, all_knots))

folds = KFold(n_splits=5, shuffle=True, random_state=0)
designs = [Boston[["dis"]], cubic(dis, []), cubic(dis, [3, 5, 7]), natural(dis, all_knots)]
nox_cv_mses = [
    -cross_val_score(ols(), X, nox, cv=folds, scoring="neg_mean_squared_error").mean()
    for X in designs
]
nox_line_is_worst = np.argmax(nox_cv_mses) == 0


def additive(df):
    return np.column_stack([cubic(df["lstat"], [10, 20]), cubic(df["rm"], [6, 7]), df["ptratio"]])


big, medv_additive_rss = fit(additive(Boston), medv)
tracts = pd.DataFrame({"rm": [5.5, 6.5, 7.5], "lstat": 12, "ptratio": 18})
medv_additive_predictions = big.predict(additive(tracts))

linear_rm = np.column_stack([cubic(Boston["lstat"], [10, 20]), Boston[["rm", "ptratio"]]])
small, small_rss = fit(linear_rm, medv)
extra, left = 4, len(Boston) - 12
medv_rooms_f = (small_rss - medv_additive_rss) / extra / (medv_additive_rss / left)
medv_rooms_curved = stats.f.sf(medv_rooms_f, extra, left) < 0.01
