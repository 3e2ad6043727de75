import numpy as np
import pandas as pd
from scipy import stats

Carseats = pd.read_csv("Carseats.csv")
y, n = Carseats["Sales"], len(Carseats)
data = pd.get_dummies(Carseats.drop(columns="Sales"), drop_first=True, dtype=float)
data = data.rename(columns={"Urban_Yes": "Urban", "US_Yes": "US"})
data["Intercept"] = 1.0


def ols(columns):
    X = data[["Intercept", *columns]]
    A = X.to_numpy()
    beta = pd.Series(np.linalg.lstsq(A, y)[0], index=X.columns)
    residuals = y - X @ beta
    variance = (residuals**2).sum() / (n - A.shape[1])
    se = pd.Series(np.sqrt(variance * np.diag(np.linalg.inv(A.T @ A))), index=X.columns)
    return beta, se, residuals


seats_location_model, se, _ = ols(["Price", "Urban", "US"])
t = (seats_location_model / se).drop("Intercept")
seats_significant = set(t.index[2 * stats.t.sf(t.abs(), n - 4) < 0.01])

beta, se, e = ols(["Price", "US"])
rss = (e**2).sum()
seats_small_r2 = 1 - rss / ((y - y.mean()) ** 2).sum()
margin = stats.t.ppf(0.975, n - 3) * se
seats_price_interval = [beta["Price"] - margin["Price"], beta["Price"] + margin["Price"]]
seats_us_interval = [beta["US"] - margin["US"], beta["US"] + margin["US"]]

A = data[["Intercept", "Price", "US"]].to_numpy()
h = np.diag(A @ np.linalg.pinv(A))
seats_top_leverage = h.max()
seats_top_residual = (e / (np.sqrt(rss / (n - 3)) * np.sqrt(1 - h))).abs().max()

shelf_rss = (ols(["Price", "US", "ShelveLoc_Good", "ShelveLoc_Medium"])[2] ** 2).sum()
seats_shelf_f = ((rss - shelf_rss) / 2) / (shelf_rss / (n - 5))
seats_shelf_matters = stats.f.sf(seats_shelf_f, 2, n - 5) < 0.01

data["Income:Advertising"] = data["Income"] * data["Advertising"]
data["Price:Age"] = data["Price"] * data["Age"]
everything = ols(data.columns.drop("Intercept"))[0]
seats_shelf_effects = everything[["ShelveLoc_Good", "ShelveLoc_Medium"]]
