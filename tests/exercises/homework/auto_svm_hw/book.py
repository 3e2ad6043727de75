import numpy as np
from ISLP import confusion_table, load_data
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

Auto = load_data("Auto")
is_thrifty = (Auto["mpg"] > Auto["mpg"].median()).to_numpy(int)
raw = Auto[["weight", "year"]].to_numpy(float)
raw_train, raw_test = raw[::2], raw[1::2]
y_train, y_test = is_thrifty[::2], is_thrifty[1::2]
X_train = (raw_train - raw_train.mean(axis=0)) / raw_train.std(axis=0)
X_test = (raw_test - raw_train.mean(axis=0)) / raw_train.std(axis=0)

svm_linear = SVC(C=1, kernel="linear", tol=1e-6)
svm_linear.fit(X_train, y_train)
thrifty_svm_plane = np.append(svm_linear.intercept_, svm_linear.coef_)
thrifty_svm_hinge = hinge_loss(y_train, svm_linear.decision_function(X_train))
thrifty_svm_kernel_row = rbf_kernel(X_test[:1], X_train, gamma=0.5)


def error(svm, X, y):
    table = confusion_table(svm.predict(X), y)
    return 1 - np.trace(table) / len(y)


fits = [SVC(kernel="rbf", gamma=g, C=1, tol=1e-6).fit(X_train, y_train) for g in [0.5, 10, 1000]]
thrifty_svm_train_errors = [error(svm, X_train, y_train) for svm in fits]
thrifty_svm_test_errors = [error(svm, X_test, y_test) for svm in fits]
thrifty_svm_worst_gamma = 1000

svm_poly = SVC(kernel="poly", degree=2, gamma=1, coef0=1, C=1, tol=1e-6).fit(X_train, y_train)
thrifty_svm_poly_scores = svm_poly.decision_function(X_test)

svm_raw = SVC(kernel="rbf", gamma=0.5, C=1, tol=1e-6).fit(raw_train, y_train)
thrifty_svm_raw_error = error(svm_raw, raw_test, y_test)
thrifty_svm_scaling_helps = True
