import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LogisticRegression

Wage = pd.read_csv("Wage.csv")
wage, age, n = Wage["wage"], Wage["age"], len(Wage)
ages = np.array([25, 45, 65])


def powers(x, degree):
    return np.vander((x - age.mean()) / age.std(), degree + 1, increasing=True)


betas = {d: np.linalg.lstsq(powers(age, d), wage)[0] for d in range(1, 6)}
wage_degree_rss = [np.sum((wage - powers(age, d) @ betas[d]) ** 2) for d in range(1, 6)]

wage_anova_f = -np.diff(wage_degree_rss) / (wage_degree_rss[-1] / (n - 6))
wage_anova_p = 1 - stats.f.cdf(wage_anova_f, 1, n - 6)
wage_needs_curve = wage_anova_p[0] < 0.01

X, new = powers(age, 4), powers(ages, 4)
wage_quartic_predictions = new @ betas[4]
variance = wage_degree_rss[3] / (n - 5)
wage_quartic_ses = np.sqrt(variance * np.diag(new @ np.linalg.inv(X.T @ X) @ new.T))

groups = wage.groupby(pd.cut(age, [0, 33, 42, 51, 200]))
wage_step_levels = groups.mean()
wage_step_rss = ((wage - groups.transform("mean")) ** 2).sum()
wage_closer_fit = "steps" if wage_step_rss < wage_degree_rss[2] else "cubic"

logistic = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
logistic.fit(powers(age, 2)[:, 1:], wage > 150)
wage_high_probabilities = logistic.predict_proba(powers(ages, 2)[:, 1:])[:, 1]
