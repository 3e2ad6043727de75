import numpy as np
import statsmodels.api as sm
from ISLP import load_data
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

Default = load_data("Default")
inputs = np.column_stack([Default["balance"], Default["income"], Default["student"] == "Yes"])
inputs = (inputs - inputs[:5000].mean(axis=0)) / inputs[:5000].std(axis=0)
defaulted = (Default["default"] == "Yes").to_numpy(int)
X_train, X_test = inputs[:5000], inputs[5000:]
y_train, y_test = defaulted[:5000], defaulted[5000:]

W = np.array([[1.0, -0.5], [0.1, 0.3], [-0.2, 0.4]])
w0 = np.array([-0.5, 0.2])
beta = np.array([2.0, -1.0])
beta0 = -3.0

A = sm.add_constant(np.maximum(X_train @ W + w0, 0))
theta = np.r_[beta0, beta]
default_net_forward = expit(A @ theta)
default_net_start_loss = log_loss(y_train, default_net_forward)
default_net_gradient = A.T @ (default_net_forward - y_train) / len(y_train)
default_net_stepped_loss = log_loss(y_train, expit(A @ (theta - 5 * default_net_gradient)))

net = MLPClassifier(
    hidden_layer_sizes=(10,),
    activation="tanh",
    solver="sgd",
    learning_rate_init=0.1,
    batch_size=250,
    max_iter=30,
    n_iter_no_change=30,
    random_state=0,
).fit(X_train, y_train)
default_net_size = (3 + 1) * 10 + (10 + 1)
default_net_test_loss = log_loss(y_test, net.predict_proba(X_test))

results = sm.GLM(y_train, sm.add_constant(X_train), family=sm.families.Binomial()).fit()
default_net_rival_loss = log_loss(y_test, results.predict(exog=sm.add_constant(X_test)))
default_net_clearly_wins = False
