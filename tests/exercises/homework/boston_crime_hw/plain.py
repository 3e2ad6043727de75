import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

Boston = pd.read_csv("Boston.csv")
X = Boston[["nox", "dis", "age", "tax"]]

crime_cutoff = Boston["crim"].median()
y = (Boston["crim"] > crime_cutoff).astype(int)
crime_high_means = X[y == 1].mean()

X_train, X_test, y_train, y_test = X.iloc[0::2], X.iloc[1::2], y.iloc[0::2], y.iloc[1::2]
crime_logistic = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
crime_logistic.fit(X_train, y_train)
crime_nox_direction = "higher" if crime_logistic.coef_[0, 0] > 0 else "lower"

p = crime_logistic.predict_proba(X_test)[:, 1]
crime_confusion = confusion_matrix(y_test, p > 0.5)
tn, fp, fn, tp = confusion_matrix(y_test, p > 0.25).ravel()
crime_cautious_rates = (tp / (tp + fn), tn / (tn + fp))

models = [LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis(), GaussianNB()]
crime_generative_errors = [1 - m.fit(X_train, y_train).score(X_test, y_test) for m in models]
crime_roc_areas = [
    roc_auc_score(y_test, m.predict_proba(X_test)[:, 1]) for m in [crime_logistic, *models]
]

Z = (X - X_train.mean()) / X_train.std()
crime_knn_errors = {}
for k in (1, 5, 15, 101):
    knn = KNeighborsClassifier(k).fit(Z.iloc[0::2], y_train)
    crime_knn_errors[k] = 1 - knn.score(Z.iloc[1::2], y_test)
crime_knn_winner = 5 if crime_knn_errors[5] < crime_knn_errors[101] else 101
