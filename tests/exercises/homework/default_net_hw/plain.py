import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

Default = pd.read_csv("Default.csv")
inputs = np.column_stack([Default["balance"], Default["income"], Default["student"] == "Yes"])
inputs = (inputs - inputs[:5000].mean(axis=0)) / inputs[:5000].std(axis=0)
defaulted = (Default["default"] == "Yes").to_numpy(int)
X_train, X_test = inputs[:5000], inputs[5000:]
y_train, y_test = defaulted[:5000], defaulted[5000:]

W = np.array([[1.0, -0.5], [0.1, 0.3], [-0.2, 0.4]])
w0 = np.array([-0.5, 0.2])
beta = np.array([2.0, -1.0])
beta0 = -3.0


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def loss(y, p):
    return np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p))


A = np.maximum(0, X_train @ W + w0)
default_net_forward = sigmoid(A @ beta + beta0)
default_net_start_loss = loss(y_train, default_net_forward)

miss = default_net_forward - y_train
default_net_gradient = [miss.mean(), (miss * A[:, 0]).mean(), (miss * A[:, 1]).mean()]
step = -5 * np.array(default_net_gradient)
default_net_stepped_loss = loss(y_train, sigmoid(A @ (beta + step[1:]) + beta0 + step[0]))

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
default_net_size = sum(part.size for part in net.coefs_ + net.intercepts_)
default_net_test_loss = loss(y_test, net.predict_proba(X_test)[:, 1])

rival = LogisticRegression(C=np.inf).fit(X_train, y_train)
default_net_rival_loss = loss(y_test, rival.predict_proba(X_test)[:, 1])
default_net_clearly_wins = default_net_test_loss < 0.95 * default_net_rival_loss
