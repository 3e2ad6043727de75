import numpy as np
import pandas as pd
from sklearn.svm import SVC

Auto = pd.read_csv("Auto.csv")
is_thrifty = (Auto["mpg"] > Auto["mpg"].median()).to_numpy(int)
raw = Auto[["weight", "year"]].to_numpy(float)
raw_train, raw_test = raw[::2], raw[1::2]
y_train, y_test = is_thrifty[::2], is_thrifty[1::2]
X_train = (raw_train - raw_train.mean(axis=0)) / raw_train.std(axis=0)
X_test = (raw_test - raw_train.mean(axis=0)) / raw_train.std(axis=0)

line = SVC(kernel="linear", C=1, tol=1e-6).fit(X_train, y_train)
thrifty_svm_plane = [line.intercept_[0], *line.coef_[0]]
signs = 2 * y_train - 1
thrifty_svm_hinge = np.maximum(0, 1 - signs * line.decision_function(X_train)).mean()
thrifty_svm_kernel_row = np.exp(-0.5 * ((X_train - X_test[0]) ** 2).sum(axis=1))

errors = pd.DataFrame(columns=["train", "test"], dtype=float)
for gamma in [0.5, 10, 1000]:
    fit = SVC(gamma=gamma, C=1, tol=1e-6).fit(X_train, y_train)
    errors.loc[gamma] = 1 - fit.score(X_train, y_train), 1 - fit.score(X_test, y_test)
thrifty_svm_train_errors = errors["train"]
thrifty_svm_test_errors = errors["test"]
thrifty_svm_worst_gamma = errors["test"].idxmax()

poly = SVC(kernel="poly", degree=2, gamma=1, coef0=1, C=1, tol=1e-6).fit(X_train, y_train)
thrifty_svm_poly_scores = poly.decision_function(X_test)

unscaled = SVC(gamma=0.5, C=1, tol=1e-6).fit(raw_train, y_train)
thrifty_svm_raw_error = np.mean(unscaled.predict(raw_test) != y_test)
thrifty_svm_scaling_helps = errors.loc[0.5, "test"] < thrifty_svm_raw_error
