import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LinearRegression

Auto = pd.read_csv("Auto.csv")
X, y = Auto[["horsepower"]], Auto["mpg"]
x, n = Auto["horsepower"], len(Auto)

power_line = LinearRegression().fit(X, y)
slope = power_line.coef_[0]

rss = ((y - power_line.predict(X)) ** 2).sum()
sxx = ((x - x.mean()) ** 2).sum()
power_rse = np.sqrt(rss / (n - 2))
power_slope_se = power_rse / np.sqrt(sxx)
power_r2 = power_line.score(X, y)

power_matters = 2 * stats.t.sf(abs(slope / power_slope_se), n - 2) < 0.01
power_direction = "positive" if slope > 0 else "negative"

mpg_at_98 = power_line.intercept_ + slope * 98
t = stats.t.ppf(0.975, n - 2)
h = 1 / n + (98 - x.mean()) ** 2 / sxx
mean_margin = t * power_rse * np.sqrt(h)
car_margin = t * power_rse * np.sqrt(1 + h)
mean_interval_98 = (mpg_at_98 - mean_margin, mpg_at_98 + mean_margin)
car_interval_98 = (mpg_at_98 - car_margin, mpg_at_98 + car_margin)
