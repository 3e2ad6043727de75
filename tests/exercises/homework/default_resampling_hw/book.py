import numpy as np
import statsmodels.api as sm
from ISLP import load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import summarize

Default = load_data("Default")
y = Default["default"] == "Yes"


def logistic(X, idx):
    return sm.GLM(y.iloc[idx], X.iloc[idx], family=sm.families.Binomial()).fit()


X = MS(["balance"]).fit_transform(Default)
default_balance_model = sm.GLM(y, X, family=sm.families.Binomial()).fit()
print(summarize(default_balance_model))
default_formula_ses = default_balance_model.bse

default_splits = [
    np.split(np.random.default_rng(seed).permutation(len(Default)), 2) for seed in (1, 2, 3)
]


def validate(terms):
    design = MS(terms).fit_transform(Default)
    errors, losses = [], []
    for train, valid in default_splits:
        probs, truth = logistic(design, train).predict(design.iloc[valid]), y.iloc[valid]
        errors.append(np.mean((probs > 0.5) != truth))
        losses.append(-np.mean(truth * np.log(probs) + (1 - truth) * np.log(1 - probs)))
    return errors, losses


default_validation_errors, default_validation_losses = validate(["balance", "income"])
default_baseline_is = "higher"
_, default_student_losses = validate(["balance", "income", "student"])

default_resamples = np.random.default_rng(0).integers(len(Default), size=(40, len(Default)))
boot = np.array([logistic(X, idx).params for idx in default_resamples])
default_bootstrap_ses = boot.std(axis=0, ddof=1)
default_ses_agree = True

params = default_balance_model.params
default_tipping_point = -params["intercept"] / params["balance"]
default_tipping_se = np.std(-boot[:, 0] / boot[:, 1], ddof=1)
