import numpy as np
import pandas as pd
from scipy import stats

Carseats = pd.read_csv("Carseats.csv")
predictors = ["CompPrice", "Income", "Advertising", "Population", "Price", "Age", "Education"]
noise = np.random.RandomState(0).normal(size=(400, 500))

lines = [stats.linregress(Carseats[name], Carseats["Sales"]) for name in predictors]
seat_slope_t_values = [line.slope / line.stderr for line in lines]
seat_slope_p_values = [line.pvalue for line in lines]

p = pd.Series(seat_slope_p_values, index=predictors)
seat_bonferroni_p = (7 * p).clip(upper=1)
seat_holm_p = (p.sort_values() * np.arange(7, 0, -1)).cummax().clip(upper=1)
seat_holm_rejected = set(seat_holm_p[seat_holm_p < 0.05].index)
seat_bh_q = stats.false_discovery_control(p)
seat_unadjusted_fwer = 0.3017

seat_noise_p_values = [stats.pearsonr(column, Carseats["Sales"]).pvalue for column in noise.T]
seat_bonferroni_survivors = {name for name in predictors if p[name] < 0.05 / 507}
