import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

Default = pd.read_csv("Default.csv")
Default["is_student"] = (Default["student"] == "Yes").astype(int)
y = (Default["default"] == "Yes").to_numpy().astype(int)


def logistic(X, y):
    return LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8).fit(X, y)


balance = Default[["balance"]]
default_balance_model = logistic(balance, y)
p = default_balance_model.predict_proba(balance)[:, 1]
A = np.column_stack([np.ones(len(y)), balance])
default_formula_ses = np.sqrt(np.diag(np.linalg.inv((A.T * p * (1 - p)) @ A)))

default_splits = [
    np.split(np.random.default_rng(seed).permutation(len(Default)), 2) for seed in (1, 2, 3)
]
X2 = Default[["balance", "income"]].to_numpy()
X3 = Default[["balance", "income", "is_student"]].to_numpy()
default_validation_errors, default_validation_losses, default_student_losses = [], [], []
for train, valid in default_splits:
    two, three = logistic(X2[train], y[train]), logistic(X3[train], y[train])
    default_validation_errors.append(1 - two.score(X2[valid], y[valid]))
    default_validation_losses.append(log_loss(y[valid], two.predict_proba(X2[valid])))
    default_student_losses.append(log_loss(y[valid], three.predict_proba(X3[valid])))
baseline = np.mean([y[valid].mean() for _, valid in default_splits])
default_baseline_is = "higher" if baseline > np.mean(default_validation_errors) else "lower"

default_resamples = np.random.default_rng(0).integers(len(Default), size=(40, len(Default)))
refits = [logistic(balance.iloc[rows], y[rows]) for rows in default_resamples]
boot = pd.DataFrame([{"b0": fit.intercept_[0], "b1": fit.coef_[0, 0]} for fit in refits])
default_bootstrap_ses = boot.std()
default_ses_agree = (default_bootstrap_ses / default_formula_ses).between(0.5, 2).all()

default_tipping_point = -default_balance_model.intercept_ / default_balance_model.coef_[0]
default_tipping_se = (-boot["b0"] / boot["b1"]).std()
