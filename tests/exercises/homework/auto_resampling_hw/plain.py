import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

Auto = pd.read_csv("Auto.csv")
X, y = Auto[["horsepower"]], Auto["mpg"]


def model(degree):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())


def validate(seed):
    train, valid = train_test_split(Auto, test_size=196, random_state=seed)
    fits = [model(d).fit(train[["horsepower"]], train["mpg"]) for d in (1, 2, 3)]
    return [mean_squared_error(valid["mpg"], fit.predict(valid[["horsepower"]])) for fit in fits]


bend_validation_mses = validate(0)
bend_second_split_mses = validate(3)

z = (Auto["horsepower"] - Auto["horsepower"].mean()) / Auto["horsepower"].std()
bend_loocv_mses = []
for d in range(1, 5):
    A = np.vander(z, d + 1)
    H = A @ np.linalg.pinv(A)
    e = y - H @ y
    bend_loocv_mses.append(np.mean((e / (1 - np.diag(H))) ** 2))

folds = KFold(n_splits=10, shuffle=True, random_state=0)
bend_tenfold_mses = pd.Series(
    {
        d: -cross_val_score(model(d), X, y, cv=folds, scoring="neg_mean_squared_error").mean()
        for d in range(1, 5)
    }
)
close = bend_tenfold_mses <= 1.05 * bend_tenfold_mses.min()
bend_simplest_degree = bend_tenfold_mses[close].index[0]

bend_resamples = np.random.default_rng(0).integers(len(Auto), size=(100, len(Auto)))


def at_150(cars):
    return np.polyval(np.polyfit(cars["horsepower"], cars["mpg"], 2), 150)


bend_mpg_at_150 = at_150(Auto)
predictions = [at_150(Auto.iloc[rows]) for rows in bend_resamples]
bend_bootstrap_se = np.std(predictions, ddof=1)
bend_bootstrap_interval = np.percentile(predictions, [2.5, 97.5])
