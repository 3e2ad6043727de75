import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

Weekly = pd.read_csv("Weekly.csv")


def logistic():
    return LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)


X = Weekly[["Lag1", "Lag2", "Lag3", "Lag4", "Lag5", "Volume"]]
weekly_full_logistic = logistic().fit(X, Weekly["Direction"])
p = weekly_full_logistic.predict_proba(X)[:, 1]
A = np.column_stack([np.ones(len(X)), X])
se = np.sqrt(np.diag(np.linalg.inv((A.T * p * (1 - p)) @ A)))
z = weekly_full_logistic.coef_[0] / se[1:]
weekly_strongest_predictor = X.columns[np.abs(z).argmax()]

predicted = pd.Series(weekly_full_logistic.predict(X))
weekly_full_confusion = pd.crosstab(Weekly["Direction"], predicted)
weekly_usual_prediction = predicted.value_counts().idxmax()

train, test = Weekly[Weekly["Year"] <= 2008], Weekly[Weekly["Year"] >= 2009]
lags = ["Lag1", "Lag2"]
X_train, y_train, X_test, y_test = train[lags], train["Direction"], test[lags], test["Direction"]
models = {
    "logistic": logistic(),
    "LDA": LinearDiscriminantAnalysis(),
    "QDA": QuadraticDiscriminantAnalysis(),
    "naive Bayes": GaussianNB(),
}
up = {name: m.fit(X_train, y_train).predict_proba(X_test)[:, 1] for name, m in models.items()}
weekly_logistic_probabilities = up["logistic"]
weekly_lda_probabilities = up["LDA"]
weekly_qda_probabilities = up["QDA"]
weekly_bayes_probabilities = up["naive Bayes"]

weekly_holdout_accuracies = pd.Series({name: m.score(X_test, y_test) for name, m in models.items()})
weekly_knn_accuracies = [
    KNeighborsClassifier(k).fit(X_train, y_train).score(X_test, y_test) for k in (1, 5, 25)
]
