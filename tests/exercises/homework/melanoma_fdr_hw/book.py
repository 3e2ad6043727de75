import numpy as np
from ISLP import load_data
from scipy.stats import ttest_ind
from statsmodels.stats.multitest import multipletests as mult_test

NCI60 = load_data("NCI60")
expression = NCI60["data"]
is_melanoma = (NCI60["labels"]["label"] == "MELANOMA").to_numpy(bool)

shuffler = np.random.RandomState(0)
shuffles = np.array([shuffler.permutation(is_melanoma) for _ in range(50)])

melanoma_t_values, p_values = ttest_ind(
    expression[is_melanoma], expression[~is_melanoma], equal_var=True
)
melanoma_unadjusted_count = (p_values < 0.05).sum()
melanoma_chance_count = 6830 * 0.05
melanoma_holm_count = mult_test(p_values, method="holm", alpha=0.05)[0].sum()
melanoma_q_values = mult_test(p_values, method="fdr_bh")[1]
melanoma_bh_count = (melanoma_q_values <= 0.05).sum()
melanoma_usual_direction = "higher"

melanoma_shuffled_counts = np.empty(50)
for b, marks in enumerate(shuffles):
    T_ = ttest_ind(expression[marks], expression[~marks], equal_var=True).statistic
    melanoma_shuffled_counts[b] = np.sum(np.abs(T_) >= 3.5)
R = np.sum(np.abs(melanoma_t_values) >= 3.5)
melanoma_shuffled_fdr = melanoma_shuffled_counts.mean() / R
