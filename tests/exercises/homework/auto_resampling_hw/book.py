import numpy as np
import pandas as pd
import statsmodels.api as sm
from ISLP import load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import poly, sklearn_sm
from sklearn.model_selection import KFold, cross_validate, train_test_split

Auto = load_data("Auto")


def evalMSE(terms, response, train, test):
    mm = MS(terms)
    results = sm.OLS(train[response], mm.fit_transform(train)).fit()
    return np.mean((test[response] - results.predict(mm.transform(test))) ** 2)


def validation_mses(seed):
    Auto_train, Auto_valid = train_test_split(Auto, test_size=196, random_state=seed)
    MSE = np.zeros(3)
    for idx, degree in enumerate(range(1, 4)):
        MSE[idx] = evalMSE([poly("horsepower", degree)], "mpg", Auto_train, Auto_valid)
    return MSE


bend_validation_mses = validation_mses(0)
bend_second_split_mses = validation_mses(3)

Y = Auto["mpg"]
cv = KFold(n_splits=10, shuffle=True, random_state=0)
bend_loocv_mses, bend_tenfold_mses = np.zeros(4), np.zeros(4)
for i, d in enumerate(range(1, 5)):
    X = MS([poly("horsepower", d)]).fit_transform(Auto)
    results = sm.OLS(Y, X).fit()
    leverage = results.get_influence().hat_matrix_diag
    bend_loocv_mses[i] = np.mean((results.resid / (1 - leverage)) ** 2)
    bend_tenfold_mses[i] = np.mean(cross_validate(sklearn_sm(sm.OLS), X, Y, cv=cv)["test_score"])
bend_simplest_degree = 2

bend_resamples = np.random.default_rng(0).integers(len(Auto), size=(100, len(Auto)))


def predict_150(D):
    design = MS([poly("horsepower", 2)])
    results = sm.OLS(D["mpg"], design.fit_transform(D)).fit()
    return results.predict(design.transform(pd.DataFrame({"horsepower": [150]})))


bend_mpg_at_150 = predict_150(Auto)
boot = np.array([predict_150(Auto.iloc[idx]) for idx in bend_resamples])
bend_bootstrap_se = boot.std(ddof=1)
bend_bootstrap_interval = np.percentile(boot, [2.5, 97.5])
