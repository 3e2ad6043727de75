import numpy as np
import pandas as pd

Auto = pd.read_csv("Auto.csv")
four = Auto[["mpg", "horsepower", "weight", "acceleration"]]

auto_column_means = four.mean()
auto_column_sds = four.std()
auto_column_ranges = np.ptp(four.to_numpy(), axis=0)
auto_mpg_quartiles = Auto["mpg"].quantile([0.25, 0.5, 0.75])
auto_later_means = four.iloc[100:].mean()

countries = Auto["origin"].map({1: "America", 2: "Europe", 3: "Japan"})
auto_origin_mpg = Auto.groupby(countries)["mpg"].mean()
auto_thirstiest_origin = auto_origin_mpg.idxmin()

auto_mpg_correlations = Auto[["weight", "acceleration", "year"]].corrwith(Auto["mpg"])
auto_mpg_closest = auto_mpg_correlations.abs().idxmax()
auto_gallons_correlation = (100 / Auto["mpg"]).corr(Auto["weight"])
