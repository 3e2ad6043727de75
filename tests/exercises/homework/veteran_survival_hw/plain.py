import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.duration.hazard_regression import PHReg

veteran = pd.read_csv("veteran.csv")
time, status = veteran["time"].to_numpy(), veteran["status"].to_numpy()


def kaplan_meier(time, status):
    days = np.unique(time[status == 1])
    hazards = [((time == day) & (status == 1)).sum() / (time >= day).sum() for day in days]
    return pd.Series(np.cumprod(1 - np.array(hazards)), index=days)


def log_rank(groups):
    member = pd.get_dummies(groups, drop_first=True).to_numpy(float)
    excess, variance = 0, 0
    for day in np.unique(time[status == 1]):
        at_risk, died = time >= day, (time == day) & (status == 1)
        n, d, share = at_risk.sum(), died.sum(), member[at_risk].mean(axis=0)
        excess += member[died].sum(axis=0) - d * share
        variance += d * (n - d) / max(n - 1, 1) * (np.diag(share) - np.outer(share, share))
    return excess @ np.linalg.solve(variance, excess)


curve = kaplan_meier(time, status)
veteran_survival = [curve[curve.index <= day].iloc[-1] for day in (30, 90, 180)]
veteran_median_days = curve.index[curve <= 0.5][0]

veteran_log_rank_p = stats.chi2.sf(log_rank(veteran["trt"]), 1)
veteran_treatments_differ = veteran_log_rank_p < 0.05
veteran_cell_chi2 = log_rank(veteran["celltype"])

X = pd.get_dummies(veteran[["trt", "karno", "age", "celltype"]], drop_first=True).to_numpy(float)
cox = PHReg(time, X, status=status, ties="efron").fit()
veteran_cox_coefficients = cox.params
veteran_cox_se = cox.bse
veteran_karno_hazard_ratio = np.exp(10 * cox.params[1])
effects = pd.Series([0, *cox.params[3:]], index=["adeno", "large", "smallcell", "squamous"])
veteran_safest_cell_type = effects.idxmin()
