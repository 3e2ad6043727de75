import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier

Caravan = pd.read_csv("Caravan.csv")
customers = Caravan.drop(columns="Purchase")
bought = (Caravan["Purchase"] == "Yes").astype(int)
X_train, X_test = customers.iloc[:1000], customers.iloc[1000:]
y_train, y_test = bought.iloc[:1000], bought.iloc[1000:]

model = GradientBoostingClassifier(
    n_estimators=100, learning_rate=0.1, max_depth=3, min_samples_leaf=10, random_state=0
).fit(X_train, y_train)
caravan_boost_chances = pd.Series(model.predict_proba(X_test)[:, 1], index=X_test.index)
caravan_boost_importance = pd.Series(model.feature_importances_, index=customers.columns)


def losses(X, y):
    stages = model.staged_predict_proba(X)
    return [-np.log(np.where(y == 1, p[:, 1], p[:, 0])).mean() for p in stages]


caravan_boost_train_loss = losses(X_train, y_train)
caravan_boost_test_loss = losses(X_test, y_test)
caravan_boost_overfits = caravan_boost_test_loss[99] > caravan_boost_test_loss[19]

called = caravan_boost_chances > 0.2
caravan_boost_confusion = pd.crosstab(y_test, called)
caravan_boost_precision = y_test[called].mean()
caravan_boost_beats_chance = caravan_boost_precision > y_test.mean()
caravan_boost_fewer_errors = (called != y_test).sum() < y_test.sum()
