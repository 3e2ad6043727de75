import numpy as np
import statsmodels.api as sm
from ISLP import confusion_table, load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import summarize
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

Boston = load_data("Boston")
predictors = ["nox", "dis", "age", "tax"]

crime_cutoff = np.median(Boston["crim"])
Boston["high"] = Boston["crim"] > crime_cutoff
crime_high_means = Boston.groupby("high")[predictors].mean().loc[True]

X = MS(predictors).fit_transform(Boston)
X_train, X_test = X.iloc[0::2], X.iloc[1::2]
y_train, y_test = Boston["high"].iloc[0::2], Boston["high"].iloc[1::2]
crime_logistic = sm.GLM(y_train, X_train, family=sm.families.Binomial()).fit()
print(summarize(crime_logistic))
crime_nox_direction = "higher"

probs = crime_logistic.predict(exog=X_test)
crime_confusion = confusion_table(probs > 0.5, y_test)
table = confusion_table(probs > 0.25, y_test)
crime_cautious_rates = [
    table.loc[True, True] / table[True].sum(),
    table.loc[False, False] / table[False].sum(),
]

X_train, X_test = [M.drop(columns=["intercept"]) for M in [X_train, X_test]]
crime_generative_errors, crime_roc_areas = [], [roc_auc_score(y_test, probs)]
for classifier in [LDA(store_covariance=True), QDA(store_covariance=True), GaussianNB()]:
    classifier.fit(X_train, y_train)
    crime_generative_errors.append(np.mean(classifier.predict(X_test) != y_test))
    crime_roc_areas.append(roc_auc_score(y_test, classifier.predict_proba(X_test)[:, 1]))

scaler = StandardScaler(with_mean=True, with_std=True, copy=True).fit(X_train)
crime_knn_errors = []
for K in [1, 5, 15, 101]:
    knn = KNeighborsClassifier(n_neighbors=K).fit(scaler.transform(X_train), y_train)
    crime_knn_errors.append(np.mean(knn.predict(scaler.transform(X_test)) != y_test))
crime_knn_winner = 5
