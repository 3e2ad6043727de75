import numpy as np
import pandas as pd
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline

College = pd.read_csv("College.csv")
apps_X = College.drop(columns="Apps").assign(Private=College["Private"] == "Yes").astype(float)
apps_X = (apps_X - apps_X.iloc[0::2].mean()) / apps_X.iloc[0::2].std(ddof=0)
apps_X_train, apps_X_test = apps_X.iloc[0::2], apps_X.iloc[1::2]
apps_y_train, apps_y_test = College["Apps"].iloc[0::2], College["Apps"].iloc[1::2]


def mse(model):
    model.fit(apps_X_train, apps_y_train)
    return mean_squared_error(apps_y_test, model.predict(apps_X_test))


def cv_mse(model):
    folds, scoring = KFold(n_splits=5), "neg_mean_squared_error"
    return -cross_val_score(model, apps_X_train, apps_y_train, cv=folds, scoring=scoring).mean()


apps_least_squares_mse = mse(LinearRegression())

lambdas = [0.1, 1, 10, 100, 1000]
apps_ridge_cv_mses = [cv_mse(Ridge(alpha=lam)) for lam in lambdas]
apps_ridge_mse = mse(Ridge(alpha=lambdas[np.argmin(apps_ridge_cv_mses)]))

lasso = Lasso(alpha=100, tol=1e-10, max_iter=100000)
apps_lasso_mse = mse(lasso)
apps_lasso_slopes = lasso.coef_
apps_lasso_leader = apps_X.columns[np.abs(lasso.coef_).argmax()]

apps_pcr_mses = [mse(make_pipeline(PCA(m), LinearRegression())) for m in range(1, 18)]
apps_pls_mses = [mse(PLSRegression(m, scale=False)) for m in range(1, 18)]
apps_one_component_winner = "PCR" if apps_pcr_mses[0] < apps_pls_mses[0] else "PLS"
