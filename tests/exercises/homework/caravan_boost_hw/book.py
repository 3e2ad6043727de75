import numpy as np
import pandas as pd
from ISLP import confusion_table, load_data
from sklearn.ensemble import GradientBoostingClassifier as GBC
from sklearn.metrics import log_loss

Caravan = load_data("Caravan")
customers = Caravan.drop(columns="Purchase")
bought = (Caravan["Purchase"] == "Yes").astype(int)
X_train, X_test = customers.iloc[:1000], customers.iloc[1000:]
y_train, y_test = bought.iloc[:1000], bought.iloc[1000:]

boost = GBC(n_estimators=100, learning_rate=0.1, max_depth=3, min_samples_leaf=10, random_state=0)
boost.fit(X_train, y_train)
caravan_boost_chances = boost.predict_proba(X_test)[:, 1]
feature_imp = pd.DataFrame({"importance": boost.feature_importances_}, index=X_train.columns)
caravan_boost_importance = feature_imp.sort_values(by="importance", ascending=False)["importance"]

caravan_boost_train_loss = np.zeros_like(boost.train_score_)
for idx, p_ in enumerate(boost.staged_predict_proba(X_train)):
    caravan_boost_train_loss[idx] = log_loss(y_train, p_)
caravan_boost_test_loss = np.zeros_like(boost.train_score_)
for idx, p_ in enumerate(boost.staged_predict_proba(X_test)):
    caravan_boost_test_loss[idx] = log_loss(y_test, p_)
caravan_boost_overfits = True

labels = np.where(caravan_boost_chances > 0.2, 1, 0)
caravan_boost_confusion = confusion_table(labels, y_test)
caravan_boost_precision = caravan_boost_confusion.loc[1, 1] / caravan_boost_confusion.loc[1].sum()
caravan_boost_beats_chance = True
caravan_boost_fewer_errors = False
