r"""Spam, with unequal costs.

`spam_train.csv` has 300 messages, and `spam_test.csv` 200 more. Each row gives the percentage of a
message's words that are in `capitals`, that are `links`, and that speak of `money`. Its `spam` is 1
for spam and 0 for good mail. The data is simulated.

On the training file alone, fit a logistic regression of `spam` on the three percentages, with an
intercept and **no penalty**. Blocking a good message costs 4, letting spam through costs 1, and a
right decision costs nothing. Work out the threshold from those costs; do not tune it on the data.
Leave these variables, the first two in the order of the test file's rows:

- `probabilities`: each test message's fitted probability of being spam;
- `blocked`: 1 (or `True`) for each test message whose expected cost is lower if it is blocked, and
  0 (or `False`) for the others;
- `mean_cost`: the cost that those decisions really incur on the test file, per message.
"""

from typing import Any

import numpy as np
import scipy

import reference
from exercises.classification._solver_slack import is_clear_of, slack
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Labels, Numbers, Parts

WORDS = ["capitals", "links", "money"]
CLOSE = Numbers(rtol=0.005, floor=1)
Answers = dict[str, Any]


def spam_lab(train: Frame, test: Frame) -> Answers:
    return _answers(_chances(_fit(train), test), test)


exercise = Lab(
    spam_lab,
    __doc__,
    section="ISLR 4.4.2, ESL 2.4",
    order=21,
    files=["spam_train.csv", "spam_test.csv"],
    answer=Parts(probabilities=CLOSE, blocked=Labels(), mean_cost=Numbers(rtol=1e-4)),
    questions={"error_rate": "Why can this filter make more errors than one that cuts at 0.5?"},
    hints=[
        "`LogisticRegression` has a penalty unless you pass `C=np.inf`; `sm.Logit` has none.",
        "If a message is spam with probability p, what do you expect each decision to cost?",
        "Block where 4(1 − p) < p. Then charge 4 for each good message blocked, 1 for each miss.",
    ],
)


@exercise.case("300 and 200 messages")
def draw(rng: Rng) -> tuple[Frame, Frame]:
    X = rng.gamma([2, 1.5, 1], [0.5, 0.4, 0.4], (500, 3)).round(2)
    log_odds = (X - X.mean(axis=0)) @ rng.uniform([1, 1.8, 2.2], [1.8, 2.8, 3.4])
    table = data.frame(**dict(zip(WORDS, X.T)), spam=1 * (log_odds > rng.logistic(size=500)))
    return table[:300], table[300:]


@exercise.require
def any_solver_will_do(train: Frame, test: Frame) -> bool:
    X, X_new, beta = train[WORDS].to_numpy(), test[WORDS].to_numpy(), _fit(train)
    p = _chances(beta, test)
    drift = p * (1 - p) * slack(X, beta, reference.with_intercept(X_new))
    return bool(np.all(2 * drift < CLOSE.allowance(p))) and is_clear_of(0.8, X, beta, X_new)


@exercise.require
def both_errors_occur(train: Frame, test: Frame) -> bool:
    """And unequally often, so that each cost shows in the mean."""
    errors = spam_lab(train, test)["blocked"] - test["spam"].to_numpy()
    return bool(0 < np.sum(errors == 1) < np.sum(errors == -1))


@exercise.alternative
def with_scikit_learn(train: Frame, test: Frame) -> Answers:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import confusion_matrix

    model = LogisticRegression(C=np.inf).fit(train[WORDS], train["spam"])
    p = model.predict_proba(test[WORDS])[:, 1]
    costs = confusion_matrix(test["spam"], p > 0.8, normalize="all") * [[0, 4], [1, 0]]
    return {"probabilities": p, "blocked": p > 0.8, "mean_cost": costs.sum()}


@exercise.alternative
def with_formulas(train: Frame, test: Frame) -> Answers:
    from statsmodels.formula.api import logit

    p = logit("spam ~ money + links + capitals", train).fit(disp=False).predict(test)
    blocked = 4 * (1 - p) < p
    costs = (4 - 4 * test["spam"]).where(blocked, test["spam"])
    return {"probabilities": p, "blocked": blocked.astype(int), "mean_cost": costs.mean()}


@exercise.mistake
def default_penalty(train: Frame, test: Frame) -> Answers:
    """Your fit is shrunk: `LogisticRegression` has a ridge penalty unless `C=np.inf`."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression().fit(train[WORDS], train["spam"])
    return _answers(model.predict_proba(test[WORDS])[:, 1], test)


@exercise.mistake
def fitted_on_the_test_file(train: Frame, test: Frame) -> Answers:
    """Your model is fitted to the test file. Fit it to the training file, and only then predict."""
    return spam_lab(test, test)


@exercise.mistake
def threshold_of_a_half(train: Frame, test: Frame) -> Answers:
    """You block above 0.5, as `predict` does. That is best only where both errors cost the same."""
    return _answers(_chances(_fit(train), test), test, (1, 1))


@exercise.mistake
def costs_swapped(train: Frame, test: Frame) -> Answers:
    """You block above 0.2. Blocking good mail is the dearer error, so the threshold must rise."""
    return _answers(_chances(_fit(train), test), test, (1, 4))


@exercise.mistake(slip=True)
def total_cost(train: Frame, test: Frame) -> Answers:
    """That is the total cost. Divide it by the number of test messages."""
    right = spam_lab(train, test)
    return right | {"mean_cost": right["mean_cost"] * len(test)}


def _fit(train: Frame) -> Array:
    return reference.fit_logistic(train[WORDS].to_numpy(), train["spam"].to_numpy())


def _chances(beta: Array, test: Frame) -> Array:
    return scipy.special.expit(reference.with_intercept(test[WORDS].to_numpy()) @ beta)


def _answers(p: Array, test: Frame, believed_costs: tuple[int, int] = (4, 1)) -> Answers:
    blocked, spam = reference.min_cost_classify(p, *believed_costs), test["spam"].to_numpy()
    cost = np.mean(4 * (blocked > spam) + (blocked < spam))
    return {"probabilities": p, "blocked": blocked, "mean_cost": cost}
