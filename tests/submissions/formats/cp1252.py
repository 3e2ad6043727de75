# Zoë’s answer
import numpy as np


def fit_ols(X, y):
    return np.linalg.lstsq(np.c_[np.ones(len(X)), X], y, rcond=None)[0]
