import numpy as np
import pandas as pd
import statsmodels.api as sm
from ISLP import load_data
from ISLP.models import ModelSpec as MS
from ISLP.models import summarize

Auto = load_data("Auto")

design = MS(["horsepower"])
X = design.fit_transform(Auto)
power_line = sm.OLS(Auto["mpg"], X).fit()
print(summarize(power_line))

power_slope_se = power_line.bse["horsepower"]
power_rse = np.sqrt(power_line.scale)
power_r2 = power_line.rsquared

power_matters = True
power_direction = "negative"

new_predictions = power_line.get_prediction(design.transform(pd.DataFrame({"horsepower": [98]})))
mpg_at_98 = new_predictions.predicted_mean
mean_interval_98 = new_predictions.conf_int(alpha=0.05)
car_interval_98 = new_predictions.conf_int(obs=True, alpha=0.05)
