import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, cross_val_score
from sklearn.svm import SVC

OJ = pd.read_csv("OJ.csv")
columns = OJ[["LoyalCH", "PriceDiff", "WeekofPurchase", "SpecialCH", "SpecialMM"]]
scaled = (columns - columns.iloc[:800].mean()) / columns.iloc[:800].std(ddof=0)
is_mm = (OJ["Purchase"] == "MM").astype(int)
X_train, X_test = scaled.iloc[:800], scaled.iloc[800:]
y_train, y_test = is_mm.iloc[:800], is_mm.iloc[800:]


def margin(fit):
    return 1 / np.sqrt((fit.coef_**2).sum())


soft = SVC(kernel="linear", C=0.01, tol=1e-6).fit(X_train, y_train)
oj_linear_weights = pd.Series(soft.coef_[0], index=X_train.columns)
oj_strongest_predictor = oj_linear_weights.abs().idxmax()
oj_linear_margin = margin(soft)
oj_linear_error = 1 - soft.score(X_test, y_test)

hard = SVC(kernel="linear", C=1, tol=1e-6).fit(X_train, y_train)
oj_margin_at_c_1 = margin(hard)
oj_support_change = "more" if len(hard.support_) > len(soft.support_) else "fewer"

folds = KFold(5, shuffle=True, random_state=0)
oj_radial_cv_errors = [
    1 - cross_val_score(SVC(gamma=0.2, C=C, tol=1e-6), X_train, y_train, cv=folds).mean()
    for C in [0.01, 0.1, 1, 10]
]

radial = SVC(gamma=0.2, C=1, tol=1e-6).fit(X_train, y_train)
oj_radial_scores = radial.decision_function(X_test)
oj_radial_auc = roc_auc_score(y_test, oj_radial_scores)
