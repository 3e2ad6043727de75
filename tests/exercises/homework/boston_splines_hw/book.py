import numpy as np
import pandas as pd
import statsmodels.api as sm
from ISLP import load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import bs, ns, poly, sklearn_sm
from sklearn.model_selection import KFold, cross_validate
from statsmodels.stats.anova import anova_lm

Boston = load_data("Boston")
y = Boston["nox"]
dis_df = pd.DataFrame({"dis": [2, 4, 8]})

bs_dis = MS([bs("dis", internal_knots=[3, 5, 7])])
Xbs = bs_dis.fit_transform(Boston)
M = sm.OLS(y, Xbs).fit()
nox_spline_rss = M.ssr
nox_spline_predictions = M.predict(bs_dis.transform(dis_df))

ns_dis = MS([ns("dis", internal_knots=[3, 5, 7])])
Xns = ns_dis.fit_transform(Boston)
M_ns = sm.OLS(y, Xns).fit()
nox_natural_rss = M_ns.ssr
nox_natural_predictions = M_ns.get_prediction(ns_dis.transform(dis_df)).predicted_mean

cv = KFold(n_splits=5, shuffle=True, random_state=0)
Xs = [MS(["dis"]).fit_transform(Boston), MS([poly("dis", 3)]).fit_transform(Boston), Xbs, Xns]
nox_cv_mses = [np.mean(cross_validate(sklearn_sm(sm.OLS), X, y, cv=cv)["test_score"]) for X in Xs]
nox_line_is_worst = True

lstat = bs("lstat", internal_knots=[10, 20])
additive = MS([lstat, bs("rm", internal_knots=[6, 7]), "ptratio"])
full = sm.OLS(Boston["medv"], additive.fit_transform(Boston)).fit()
medv_additive_rss = full.ssr
tracts = pd.DataFrame({"lstat": 12, "rm": [5.5, 6.5, 7.5], "ptratio": 18})
medv_additive_predictions = full.predict(additive.transform(tracts))

small = sm.OLS(Boston["medv"], MS([lstat, "rm", "ptratio"]).fit_transform(Boston)).fit()
anova = anova_lm(small, full)
medv_rooms_f = anova["F"][1]
medv_rooms_curved = anova["Pr(>F)"][1] < 0.01
