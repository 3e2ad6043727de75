import numpy as np
import pandas as pd
import statsmodels.api as sm
from ISLP import load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import poly
from statsmodels.stats.anova import anova_lm

Wage = load_data("Wage")
y, age = Wage["wage"], Wage["age"]
age_df = pd.DataFrame({"age": [25, 45, 65]})

models = [MS([poly("age", degree=d)]) for d in range(1, 6)]
Xs = [model.fit_transform(Wage) for model in models]
fits = [sm.OLS(y, X_).fit() for X_ in Xs]
anova = anova_lm(*fits)
wage_degree_rss = anova["ssr"]
wage_anova_f = anova["F"][1:]
wage_anova_p = anova["Pr(>F)"][1:]
wage_needs_curve = True

preds = fits[3].get_prediction(models[3].transform(age_df))
wage_quartic_predictions = preds.predicted_mean
wage_quartic_ses = preds.se_mean

cut_age = pd.cut(age, [0, 33, 42, 51, np.inf])
steps = sm.OLS(y, pd.get_dummies(cut_age)).fit()
wage_step_levels = steps.params
wage_step_rss = steps.ssr
wage_closer_fit = "steps" if steps.ssr < fits[2].ssr else "cubic"

B = sm.GLM(y > 150, Xs[1], family=sm.families.Binomial()).fit()
wage_high_probabilities = B.predict(models[1].transform(age_df))
