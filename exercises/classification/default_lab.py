r"""Credit default.

`default.csv` has 400 card holders: their `balance` in thousands, their `income` in tens of
thousands, whether each is a `student`, and whether each went on to `default`. The last two are `No`
or `Yes`. The data is simulated, after the book's.

Model the probability that `default` is `Yes` by logistic regression on all rows, with an intercept
and **no penalty**. Do not centre or scale any column. Code `student` as 1 for `Yes` and 0 for `No`.
Then predict a default for each of the same rows whose fitted probability is above **0.2**. Leave
these variables:

- `coefficients`: the intercept, then the slopes of `balance`, `income` and `student_Yes` (or
  `student`). Use those names, or that order;
- `sensitivity`: of those who did default, the share who are predicted to, from 0 to 1;
- `specificity`: of those who did not default, the share who are predicted not to, from 0 to 1.
"""

from typing import Any

import numpy as np
import scipy

import reference
from exercises.classification._solver_slack import is_clear_of, slack
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Coefficients, Numbers, Parts

NAMES = ["intercept", "balance", "income", "student_Yes"]
THRESHOLD = 0.2
# Unpenalised solvers differ by up to 1% of the largest coefficient, and the penalty by 8% or more.
CLOSE = Coefficients(rtol=0.02, floor=1)
Answers = dict[str, Any]


def default_lab(table: Frame) -> Answers:
    return _answers(table, reference.fit_logistic(*_arrays(table)))


exercise = Lab(
    default_lab,
    __doc__,
    section="ISLR 4.3.4, 4.4.2",
    order=20,
    files=["default.csv"],
    answer=Parts(
        coefficients=CLOSE, sensitivity=Numbers(rtol=1e-4), specificity=Numbers(rtol=1e-4)
    ),
    questions={"threshold_reason": "Why might a lender prefer a threshold of 0.2 to one of 0.5?"},
    hints=[
        "Turn `student` and `default` into 0 and 1 yourself, so that you know which level is 1.",
        "`LogisticRegression` has a penalty unless you pass `C=np.inf`; `sm.Logit` has none.",
        "`predict` cuts at 0.5 in scikit-learn. Compare `predict_proba(X)[:, 1]` with 0.2 instead.",
    ],
)


@exercise.case("400 card holders")
def draw(rng: Rng) -> tuple[Frame]:
    student = rng.random(400) < 0.35
    balance = rng.gamma(5, 0.17 + 0.04 * student)
    income = rng.gamma(5, 0.75 - 0.25 * student)
    base, *slopes = rng.uniform([-5, 3.2, -0.3, -1.4], [-4, 4.2, -0.1, -0.6])
    default = base + np.dot(slopes, [balance, income, student]) > rng.logistic(size=400)
    words = {"student": np.where(student, "Yes", "No"), "default": np.where(default, "Yes", "No")}
    return (data.frame(balance=balance, income=income, **words).round(3),)


@exercise.require
def any_solver_will_do(table: Frame) -> bool:
    X, y = _arrays(table)
    beta = reference.fit_logistic(X, y)
    is_steady = np.all(2 * slack(X, beta, np.eye(4)) < CLOSE.allowance(beta))
    return bool(is_steady) and is_clear_of(THRESHOLD, X, beta, X)


@exercise.require
def students_differ(table: Frame) -> bool:
    """Otherwise the baseline would hardly matter."""
    return bool(abs(default_lab(table)["coefficients"]["student_Yes"]) > 0.4)


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    import pandas as pd
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import recall_score

    X, y = pd.get_dummies(table.drop(columns="default"), drop_first=True), table["default"]
    model = LogisticRegression(C=np.inf).fit(X, y)
    called = model.predict_proba(X)[:, 1] > THRESHOLD
    specificity, sensitivity = recall_score(y == "Yes", called, average=None)
    return {"coefficients": model, "sensitivity": sensitivity, "specificity": specificity}


@exercise.alternative
def with_formulas(table: Frame) -> Answers:
    from statsmodels.formula.api import logit

    coded = table.assign(y=(table["default"] == "Yes").astype(int))
    fit = logit("y ~ income + student + balance", coded).fit(disp=False)
    counts = fit.pred_table(THRESHOLD)
    specificity, sensitivity = np.diag(counts) / counts.sum(axis=1)
    return {"coefficients": fit, "sensitivity": sensitivity, "specificity": specificity}


@exercise.mistake
def default_penalty(table: Frame) -> Answers:
    """Your slopes are shrunk: `LogisticRegression` has a ridge penalty unless `C=np.inf`."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression().fit(*_arrays(table))
    return _answers(table, np.append(model.intercept_, model.coef_))


@exercise.mistake(slip=True)
def wrong_baseline(table: Frame) -> Answers:
    """Your dummy marks those who are not students. Code `Yes` as 1, so `No` is the baseline."""
    X, y = _arrays(table)
    beta = reference.fit_logistic(np.column_stack([X[:, :2], 1 - X[:, 2]]), y)
    return default_lab(table) | {"coefficients": dict(zip([*NAMES[:3], "student_No"], beta))}


@exercise.mistake(slip=True)
def models_no(table: Frame) -> Answers:
    """Every sign is reversed: you model `No`, as `smf.glm` does when the response is text."""
    beta = -reference.fit_logistic(*_arrays(table))
    return default_lab(table) | {"coefficients": dict(zip(NAMES, beta))}


@exercise.variant(models_no)
def also_predicts_no(table: Frame) -> Answers:
    return _answers(table, -reference.fit_logistic(*_arrays(table)))


@exercise.mistake
def threshold_of_a_half(table: Frame) -> Answers:
    """You cut the probabilities at 0.5, as `predict` does. Cut them at 0.2."""
    return _answers(table, reference.fit_logistic(*_arrays(table)), 0.5)


@exercise.mistake
def false_positive_rate(table: Frame) -> Answers:
    """That is the false positive rate. The specificity is one minus it."""
    right = default_lab(table)
    return right | {"specificity": 1 - right["specificity"]}


def _arrays(table: Frame) -> tuple[Array, Array]:
    X = np.column_stack([table["balance"], table["income"], table["student"] == "Yes"])
    return X, (table["default"] == "Yes").to_numpy()


def _answers(table: Frame, beta: Array, threshold: float = THRESHOLD) -> Answers:
    X, y = _arrays(table)
    called = scipy.special.expit(reference.with_intercept(X) @ beta) > threshold
    rates = reference.confusion_rates(y, called, True)
    named = dict(zip(NAMES, beta))
    return {"coefficients": named, "sensitivity": rates["tpr"], "specificity": 1 - rates["fpr"]}
