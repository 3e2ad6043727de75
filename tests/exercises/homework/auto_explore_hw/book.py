import numpy as np
from ISLP import load_data

Auto = load_data("Auto")
columns = ["mpg", "horsepower", "weight", "acceleration"]

summary = Auto[columns].describe()
auto_column_means = summary.loc["mean"]
auto_column_sds = summary.loc["std"]
auto_column_ranges = summary.loc["max"] - summary.loc["min"]
auto_mpg_quartiles = Auto["mpg"].describe()[["25%", "50%", "75%"]]
auto_later_means = Auto.iloc[100:][columns].mean()

auto_origin_mpg = [Auto.loc[lambda df: df["origin"] == k, "mpg"].mean() for k in [1, 2, 3]]
auto_thirstiest_origin = "America"

auto_mpg_correlations = Auto[["mpg", "weight", "acceleration", "year"]].corr()["mpg"][1:]
auto_mpg_closest = "weight"

Auto["gallons"] = 100 / Auto["mpg"]
auto_gallons_correlation = np.corrcoef(Auto["gallons"], Auto["weight"])[0, 1]
