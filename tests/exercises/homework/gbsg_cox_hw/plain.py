import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.duration.hazard_regression import PHReg

gbsg = pd.read_csv("gbsg.csv")


def kaplan_meier(time, status):
    days = np.unique(time[status == 1])
    hazards = [((time == day) & (status == 1)).sum() / (time >= day).sum() for day in days]
    return pd.Series(np.cumprod(1 - np.array(hazards)), index=days)


untreated, treated = gbsg[gbsg.hormon == 0], gbsg[gbsg.hormon == 1]
gbsg_five_year_survival = [
    kaplan_meier(group.rfstime, group.status).loc[:1825].iloc[-1] for group in (untreated, treated)
]
gbsg_naive_share = (untreated.rfstime > 1825).mean()
gbsg_naive_bias = "too low" if gbsg_naive_share < gbsg_five_year_survival[0] else "too high"

samples = [
    stats.CensoredData.right_censored(group.rfstime, group.status == 0)
    for group in (untreated, treated)
]
gbsg_log_rank_chi2 = stats.logrank(*samples).statistic ** 2

crude = PHReg(gbsg.rfstime, gbsg[["hormon"]], status=gbsg.status, ties="efron").fit()
gbsg_crude_hazard_ratio = np.exp(crude.params)

X = gbsg[["hormon", "age", "size"]].assign(nodes=np.log(gbsg.nodes), pgr=np.log1p(gbsg.pgr))
full = PHReg(gbsg.rfstime, X, status=gbsg.status, ties="efron").fit()
b, se = np.asarray(full.params), np.asarray(full.bse)
gbsg_hazard_ratios = np.exp(b)
low, high = np.exp(b[0] - 1.96 * se[0]), np.exp(b[0] + 1.96 * se[0])
gbsg_therapy_interval = (low, high)
gbsg_therapy_hazard = "lower" if high < 1 else "higher" if low > 1 else "unclear"
gbsg_nodes_doubling = np.exp(b[3] * np.log(2))
