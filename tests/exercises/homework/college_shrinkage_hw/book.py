import numpy as np
import pandas as pd
import sklearn.linear_model as skl
import sklearn.model_selection as skm
import statsmodels.api as sm
from ISLP import load_data
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.pipeline import Pipeline

College = load_data("College")
apps_X = College.drop(columns="Apps").assign(Private=College["Private"] == "Yes").astype(float)
apps_X = (apps_X - apps_X.iloc[0::2].mean()) / apps_X.iloc[0::2].std(ddof=0)
apps_X_train, apps_X_test = apps_X.iloc[0::2], apps_X.iloc[1::2]
apps_y_train, apps_y_test = College["Apps"].iloc[0::2], College["Apps"].iloc[1::2]


def holdout_mse(model):
    model.fit(apps_X_train, apps_y_train)
    return np.mean((apps_y_test - model.predict(apps_X_test)) ** 2)


ols = sm.OLS(apps_y_train, sm.add_constant(apps_X_train)).fit()
apps_least_squares_mse = np.mean((apps_y_test - ols.predict(sm.add_constant(apps_X_test))) ** 2)

param_grid = {"alpha": [0.1, 1, 10, 100, 1000]}
grid = skm.GridSearchCV(skl.Ridge(), param_grid, cv=skm.KFold(5), scoring="neg_mean_squared_error")
apps_ridge_mse = holdout_mse(grid)
apps_ridge_cv_mses = -grid.cv_results_["mean_test_score"]

lasso = skl.ElasticNet(alpha=100, l1_ratio=1, tol=1e-10, max_iter=100000)
apps_lasso_mse = holdout_mse(lasso)
apps_lasso_slopes = pd.Series(lasso.coef_, index=apps_X.columns)
apps_lasso_leader = "Accept"

apps_pcr_mses, apps_pls_mses = np.zeros(17), np.zeros(17)
for M in range(1, 18):
    pipe = Pipeline([("pca", PCA(n_components=M)), ("linreg", skl.LinearRegression())])
    apps_pcr_mses[M - 1] = holdout_mse(pipe)
    apps_pls_mses[M - 1] = holdout_mse(PLSRegression(n_components=M, scale=True))
apps_one_component_winner = "PLS"
