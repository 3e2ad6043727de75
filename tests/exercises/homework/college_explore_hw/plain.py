import numpy as np
import pandas as pd

College = pd.read_csv("College.csv")

costs = College[["Outstate", "Room.Board", "Books"]].to_numpy()
college_cost_means = costs.mean(axis=0)
college_cost_sds = costs.std(axis=0, ddof=1)

tuition = College["Outstate"]
public = tuition[College["Private"] == "No"].mean()
private = tuition[College["Private"] == "Yes"].mean()
college_sector_tuition = {"public": public, "private": private}
college_costlier_sector = "private" if private > public else "public"

elite = College["Top10perc"] > 50
college_elite_count = elite.sum()
college_elite_premium = tuition[elite].mean() - tuition[~elite].mean()

college_mean_acceptance = (College["Accept"] / College["Apps"]).mean()
college_pooled_acceptance = College["Accept"].sum() / College["Apps"].sum()

names = ["Books", "Outstate", "PhD", "S.F.Ratio"]
college_grad_correlations = [College["Grad.Rate"].corr(College[name]) for name in names]
college_grad_closest = names[np.argmax(np.abs(college_grad_correlations))]
