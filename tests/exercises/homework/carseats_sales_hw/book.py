import numpy as np
import statsmodels.api as sm
from ISLP import load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import summarize
from statsmodels.stats.anova import anova_lm

Carseats = load_data("Carseats")
y = Carseats["Sales"]

seats_location_model = sm.OLS(y, MS(["Price", "Urban", "US"]).fit_transform(Carseats)).fit()
print(summarize(seats_location_model))
seats_significant = {"Price", "US"}

small = sm.OLS(y, MS(["Price", "US"]).fit_transform(Carseats)).fit()
seats_small_r2 = small.rsquared
seats_price_interval = small.conf_int(alpha=0.05).loc["Price"]
seats_us_interval = small.conf_int(alpha=0.05).loc["US[Yes]"]

infl = small.get_influence()
seats_top_leverage = np.max(infl.hat_matrix_diag)
seats_top_residual = np.max(np.abs(infl.resid_studentized_internal))

shelf = sm.OLS(y, MS(["Price", "US", "ShelveLoc"]).fit_transform(Carseats)).fit()
seats_shelf_f = anova_lm(small, shelf)["F"].iloc[1]
seats_shelf_matters = True

allvars = list(Carseats.columns.drop("Sales"))
final = allvars + [("Income", "Advertising"), ("Price", "Age")]
results = sm.OLS(y, MS(final).fit_transform(Carseats)).fit()
seats_shelf_effects = results.params[["ShelveLoc[Good]", "ShelveLoc[Medium]"]]
