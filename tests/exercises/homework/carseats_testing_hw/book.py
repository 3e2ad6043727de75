import numpy as np
import pandas as pd
import statsmodels.api as sm
from ISLP import load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import summarize
from statsmodels.stats.multitest import multipletests as mult_test

Carseats = load_data("Carseats")
predictors = ["CompPrice", "Income", "Advertising", "Population", "Price", "Age", "Education"]
noise = np.random.RandomState(0).normal(size=(400, 500))

y = Carseats["Sales"]
fits = {name: sm.OLS(y, MS([name]).fit_transform(Carseats)).fit() for name in predictors}
print(summarize(fits["Price"]))
seat_slope_t_values = pd.Series({name: fit.tvalues[name] for name, fit in fits.items()})
seat_slope_p_values = pd.Series({name: fit.pvalues[name] for name, fit in fits.items()})

seat_bonferroni_p = mult_test(seat_slope_p_values, method="bonferroni")[1]
reject, seat_holm_p = mult_test(seat_slope_p_values, method="holm", alpha=0.05)[:2]
seat_holm_rejected = set(seat_slope_p_values.index[reject])
seat_bh_q = mult_test(seat_slope_p_values, method="fdr_bh")[1]
seat_unadjusted_fwer = 1 - (1 - 0.05) ** 7

seat_noise_p_values = np.empty(500)
for i in range(500):
    seat_noise_p_values[i] = sm.OLS(y, sm.add_constant(noise[:, i])).fit().pvalues.iloc[1]

reject = mult_test(np.r_[seat_slope_p_values, seat_noise_p_values], method="bonferroni")[0]
seat_bonferroni_survivors = set(np.array(predictors)[reject[:7]])
