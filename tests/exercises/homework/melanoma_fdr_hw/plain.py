import numpy as np
import pandas as pd
from scipy import stats

expression = np.load("NCI60data.npy")
is_melanoma = (pd.read_csv("NCI60labs.csv")["label"] == "MELANOMA").to_numpy(bool)

shuffler = np.random.RandomState(0)
shuffles = np.array([shuffler.permutation(is_melanoma) for _ in range(50)])


def t_values(marks):
    a, b = expression[marks], expression[~marks]
    pooled = (7 * a.var(axis=0, ddof=1) + 55 * b.var(axis=0, ddof=1)) / 62
    return (a.mean(axis=0) - b.mean(axis=0)) / np.sqrt(pooled * (1 / 8 + 1 / 56))


melanoma_t_values = t_values(is_melanoma)
p = 2 * stats.t.sf(abs(melanoma_t_values), 62)
m = len(p)
melanoma_unadjusted_count = int((p < 0.05).sum())
melanoma_chance_count = 0.05 * m

melanoma_holm_count = np.argmax(np.sort(p) > 0.05 / (m - np.arange(m)))
melanoma_q_values = stats.false_discovery_control(p)
found = melanoma_q_values < 0.05
melanoma_bh_count = found.sum()
melanoma_usual_direction = "higher" if (melanoma_t_values[found] > 0).mean() > 0.5 else "lower"

melanoma_shuffled_counts = [(abs(t_values(row)) >= 3.5).sum() for row in shuffles]
melanoma_shuffled_fdr = np.mean(melanoma_shuffled_counts) / (abs(melanoma_t_values) >= 3.5).sum()
