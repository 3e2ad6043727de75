import numpy as np
import statsmodels.api as sm
from ISLP import confusion_table, load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import summarize
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

Weekly = load_data("Weekly")

allvars = Weekly.columns.drop(["Today", "Direction", "Year"])
X = MS(allvars).fit_transform(Weekly)
y = Weekly.Direction == "Up"
weekly_full_logistic = sm.GLM(y, X, family=sm.families.Binomial()).fit()
print(summarize(weekly_full_logistic))
weekly_strongest_predictor = "Lag2"

labels = np.array(["Down"] * 1089)
labels[weekly_full_logistic.predict() > 0.5] = "Up"
weekly_full_confusion = confusion_table(labels, Weekly.Direction)
weekly_usual_prediction = "Up"

train = Weekly.Year <= 2008
X = MS(["Lag1", "Lag2"]).fit_transform(Weekly)
X_train, X_test = X.loc[train], X.loc[~train]
L_train, L_test = Weekly.Direction.loc[train], Weekly.Direction.loc[~train]
results = sm.GLM(y.loc[train], X_train, family=sm.families.Binomial()).fit()
weekly_logistic_probabilities = results.predict(exog=X_test)

X_train, X_test = [M.drop(columns=["intercept"]) for M in [X_train, X_test]]
lda = LDA(store_covariance=True).fit(X_train, L_train)
qda = QDA(store_covariance=True).fit(X_train, L_train)
NB = GaussianNB().fit(X_train, L_train)
weekly_lda_probabilities = lda.predict_proba(X_test)[:, 1]
weekly_qda_probabilities = qda.predict_proba(X_test)[:, 1]
weekly_bayes_probabilities = NB.predict_proba(X_test)[:, 1]

predicted = [np.where(weekly_logistic_probabilities > 0.5, "Up", "Down")]
predicted += [M.predict(X_test) for M in [lda, qda, NB]]
weekly_holdout_accuracies = [np.mean(pred == L_test) for pred in predicted]

weekly_knn_accuracies = []
for K in [1, 5, 25]:
    knn_pred = KNeighborsClassifier(n_neighbors=K).fit(X_train, L_train).predict(X_test)
    weekly_knn_accuracies.append(np.mean(knn_pred == L_test))
