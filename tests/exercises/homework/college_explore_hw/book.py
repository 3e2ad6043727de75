import numpy as np
import pandas as pd
from ISLP import load_data

College = load_data("College")

costs = College[["Outstate", "Room.Board", "Books"]].describe()
college_cost_means = costs.loc["mean"]
college_cost_sds = costs.loc["std"]

college_sector_tuition = College.groupby("Private")["Outstate"].mean()
college_costlier_sector = "private"

College["Elite"] = pd.cut(College["Top10perc"], [0, 50, 100], labels=["No", "Yes"])
college_elite_count = College["Elite"].value_counts()["Yes"]
by_elite = College.groupby("Elite")["Outstate"].mean()
college_elite_premium = by_elite["Yes"] - by_elite["No"]

college_mean_acceptance = np.mean(College["Accept"] / College["Apps"])
college_pooled_acceptance = np.sum(College["Accept"]) / np.sum(College["Apps"])

correlations = College.corr(numeric_only=True)
college_grad_correlations = correlations.loc[["Books", "Outstate", "PhD", "S.F.Ratio"], "Grad.Rate"]
college_grad_closest = "Outstate"
