import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, cross_val_score
from sklearn.tree import DecisionTreeRegressor

Hitters = pd.read_csv("Hitters.csv").dropna()
log_salary = np.log(Hitters["Salary"]).round(9)
records = Hitters.drop(columns=["Salary", "League", "Division", "NewLeague"])
X_train, X_test = records.iloc[::2], records.iloc[1::2]
y_train, y_test = log_salary.iloc[::2], log_salary.iloc[1::2]

two = Hitters[["Years", "Hits"]]
small = DecisionTreeRegressor(max_leaf_nodes=3, random_state=0).fit(two, log_salary)
pay_tree_root = two.columns[small.tree_.feature[0]]
pay_tree_leaves = sorted(set(small.predict(two)))

tree = DecisionTreeRegressor(min_samples_leaf=5, random_state=0).fit(X_train, y_train)
pay_tree_train_mse = mean_squared_error(y_train, tree.predict(X_train))
pay_tree_test_mse = mean_squared_error(y_test, tree.predict(X_test))

folds = KFold(5, shuffle=True, random_state=0)
pay_pruning_cv_mse = []
for alpha in [0.001, 0.01, 0.03, 0.1, 0.6]:
    pruned = DecisionTreeRegressor(min_samples_leaf=5, ccp_alpha=alpha, random_state=0)
    scores = cross_val_score(pruned, X_train, y_train, cv=folds, scoring="neg_mean_squared_error")
    pay_pruning_cv_mse.append(-scores.mean())

bagging, forest = (
    RandomForestRegressor(n_estimators=60, min_samples_leaf=5, max_features=m, random_state=0)
    for m in (None, 4)
)
pay_bagging_test_mse = mean_squared_error(y_test, bagging.fit(X_train, y_train).predict(X_test))
pay_forest_test_mse = mean_squared_error(y_test, forest.fit(X_train, y_train).predict(X_test))
pay_forest_beats_tree = pay_forest_test_mse < pay_tree_test_mse
pay_forest_importance = pd.Series(forest.feature_importances_, index=X_train.columns).sort_values()
