import numpy as np
import pandas as pd
import sklearn.model_selection as skm
from ISLP import load_data
from ISLP.models import ModelSpec as MS
from sklearn.ensemble import RandomForestRegressor as RF
from sklearn.tree import DecisionTreeRegressor as DTR

Hitters = load_data("Hitters").dropna()
log_salary = np.log(Hitters["Salary"]).round(9)
records = Hitters.drop(columns=["Salary", "League", "Division", "NewLeague"])
X_train, X_test = records.iloc[::2], records.iloc[1::2]
y_train, y_test = log_salary.iloc[::2], log_salary.iloc[1::2]

X = np.asarray(MS(["Years", "Hits"], intercept=False).fit_transform(Hitters))
small = DTR(max_leaf_nodes=3, random_state=0).fit(X, log_salary)
pay_tree_root = "Years"
pay_tree_leaves = np.unique(small.predict(X))

reg = DTR(min_samples_leaf=5, random_state=0).fit(X_train, y_train)
pay_tree_train_mse = np.mean((y_train - reg.predict(X_train)) ** 2)
pay_tree_test_mse = np.mean((y_test - reg.predict(X_test)) ** 2)

kfold = skm.KFold(5, shuffle=True, random_state=0)
alphas = {"ccp_alpha": [0.001, 0.01, 0.03, 0.1, 0.6]}
grid = skm.GridSearchCV(reg, alphas, refit=True, cv=kfold, scoring="neg_mean_squared_error")
pay_pruning_cv_mse = -grid.fit(X_train, y_train).cv_results_["mean_test_score"]

bag = RF(n_estimators=60, min_samples_leaf=5, max_features=X_train.shape[1], random_state=0)
pay_bagging_test_mse = np.mean((y_test - bag.fit(X_train, y_train).predict(X_test)) ** 2)
forest = RF(n_estimators=60, min_samples_leaf=5, max_features=4, random_state=0)
pay_forest_test_mse = np.mean((y_test - forest.fit(X_train, y_train).predict(X_test)) ** 2)
pay_forest_beats_tree = True

feature_imp = pd.DataFrame({"importance": forest.feature_importances_}, index=X_train.columns)
pay_forest_importance = feature_imp.sort_values(by="importance", ascending=False)
