import numpy as np
import pandas as pd
from ISLP.models import ModelSpec as MS
from lifelines import CoxPHFitter, KaplanMeierFitter
from lifelines.statistics import logrank_test

gbsg = pd.read_csv("gbsg.csv")

km = KaplanMeierFitter()
by_therapy, gbsg_five_year_survival = {}, []
for hormon, df in gbsg.groupby("hormon"):
    by_therapy[hormon] = df
    gbsg_five_year_survival.append(km.fit(df["rfstime"], df["status"]).predict(1825))

gbsg_naive_share = np.mean(by_therapy[0]["rfstime"] > 1825)
gbsg_naive_bias = "too low"

gbsg_log_rank_chi2 = logrank_test(
    by_therapy[0]["rfstime"],
    by_therapy[1]["rfstime"],
    by_therapy[0]["status"],
    by_therapy[1]["status"],
).test_statistic

coxph = CoxPHFitter
model_df = MS(["rfstime", "status", "hormon"], intercept=False).fit_transform(gbsg)
cox_fit = coxph().fit(model_df, "rfstime", "status")
gbsg_crude_hazard_ratio = cox_fit.hazard_ratios_["hormon"]

gbsg["log_nodes"] = np.log(gbsg["nodes"])
gbsg["log_pgr"] = np.log(1 + gbsg["pgr"])
all_MS = MS(["rfstime", "status", "hormon", "age", "size", "log_nodes", "log_pgr"], intercept=False)
fit_all = coxph().fit(all_MS.fit_transform(gbsg), "rfstime", "status")
gbsg_hazard_ratios = fit_all.summary["exp(coef)"].values
gbsg_therapy_interval = np.exp(fit_all.confidence_intervals_.loc["hormon"])
gbsg_therapy_hazard = "lower"
gbsg_nodes_doubling = 2 ** fit_all.params_["log_nodes"]
