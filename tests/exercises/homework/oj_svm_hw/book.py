import numpy as np
import sklearn.model_selection as skm
from ISLP import confusion_table, load_data
from sklearn.metrics import RocCurveDisplay
from sklearn.svm import SVC

OJ = load_data("OJ")
columns = OJ[["LoyalCH", "PriceDiff", "WeekofPurchase", "SpecialCH", "SpecialMM"]]
scaled = (columns - columns.iloc[:800].mean()) / columns.iloc[:800].std(ddof=0)
is_mm = (OJ["Purchase"] == "MM").astype(int)
X_train, X_test = scaled.iloc[:800], scaled.iloc[800:]
y_train, y_test = is_mm.iloc[:800], is_mm.iloc[800:]

svm_linear = SVC(C=0.01, kernel="linear", tol=1e-6).fit(X_train, y_train)
oj_linear_weights = svm_linear.coef_
oj_strongest_predictor = "LoyalCH"
oj_linear_margin = 1 / np.linalg.norm(svm_linear.coef_)
table = confusion_table(svm_linear.predict(X_test), y_test)
oj_linear_error = (table.loc[0, 1] + table.loc[1, 0]) / len(y_test)

svm_one = SVC(C=1, kernel="linear", tol=1e-6).fit(X_train, y_train)
oj_margin_at_c_1 = 1 / np.linalg.norm(svm_one.coef_)
oj_support_change = "fewer"

svm_rbf = SVC(kernel="rbf", gamma=0.2, C=1, tol=1e-6)
kfold = skm.KFold(5, random_state=0, shuffle=True)
grid = skm.GridSearchCV(svm_rbf, {"C": [0.01, 0.1, 1, 10]}, cv=kfold, scoring="accuracy")
grid.fit(X_train, y_train)
oj_radial_cv_errors = 1 - grid.cv_results_["mean_test_score"]

svm_rbf.fit(X_train, y_train)
oj_radial_scores = svm_rbf.decision_function(X_test)
oj_radial_auc = RocCurveDisplay.from_estimator(svm_rbf, X_test, y_test, name="Radial").roc_auc
