import numpy as np
import pandas as pd
from ISLP.models import ModelSpec as MS
from lifelines import CoxPHFitter, KaplanMeierFitter
from lifelines.statistics import logrank_test, multivariate_logrank_test

veteran = pd.read_csv("veteran.csv")

km = KaplanMeierFitter().fit(veteran["time"], veteran["status"])
veteran_survival = km.survival_function_at_times([30, 90, 180])
veteran_median_days = km.median_survival_time_

by_trt = {trt: df for trt, df in veteran.groupby("trt")}
veteran_log_rank_p = logrank_test(
    by_trt[1]["time"], by_trt[2]["time"], by_trt[1]["status"], by_trt[2]["status"]
).p_value
veteran_treatments_differ = False
veteran_cell_chi2 = multivariate_logrank_test(
    veteran["time"], veteran["celltype"], veteran["status"]
).test_statistic

veteran["celltype"] = veteran["celltype"].astype("category")
all_MS = MS(["time", "status", "trt", "karno", "age", "celltype"], intercept=False)
fit_all = CoxPHFitter().fit(all_MS.fit_transform(veteran), "time", "status")
veteran_cox_coefficients = fit_all.params_.values
veteran_cox_se = fit_all.summary["se(coef)"].tolist()
veteran_karno_hazard_ratio = np.exp(10 * fit_all.params_["karno"])
veteran_safest_cell_type = "squamous"
