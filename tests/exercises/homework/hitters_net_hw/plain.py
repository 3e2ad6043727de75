import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPRegressor

Hitters = pd.read_csv("Hitters.csv").dropna()
inputs = pd.get_dummies(Hitters.drop(columns="Salary"), drop_first=True).to_numpy(float)
millions = Hitters["Salary"].to_numpy() / 1000
X_train, X_test, y_train, y_test = train_test_split(
    inputs, millions, test_size=1 / 3, random_state=1
)
centre, spread = X_train.mean(axis=0), X_train.std(axis=0)
X_train, X_test = (X_train - centre) / spread, (X_test - centre) / spread


def mae(model, X, y):
    return np.abs(y - model.predict(X)).mean() * 1000


pay_net_baseline_mae = mae(LinearRegression().fit(X_train, y_train), X_test, y_test)

n = len(y_train)
b, w = 0.0, np.zeros(19)
for _ in range(50):
    residual = y_train - b - X_train @ w
    b, w = b + 0.1 * residual.mean(), w + 0.1 * X_train.T @ residual / n
pay_net_descent_weights = [b, *w]
pay_net_descent_loss = ((y_train - b - X_train @ w) ** 2).sum() / (2 * n)

nets = [
    MLPRegressor(
        hidden_layer_sizes=(20,),
        activation="tanh",
        solver="sgd",
        learning_rate_init=0.05,
        batch_size=175,
        alpha=alpha,
        max_iter=1000,
        n_iter_no_change=1000,
        random_state=0,
    ).fit(X_train, y_train)
    for alpha in (0, 3)
]
pay_net_train_mae = np.array([mae(net, X_train, y_train) for net in nets])
pay_net_test_mae = np.array([mae(net, X_test, y_test) for net in nets])
pay_net_squared_weights = tuple(sum((layer**2).sum() for layer in net.coefs_) for net in nets)
ridge = nets[1]
pay_net_activations = np.tanh(X_test[0] @ ridge.coefs_[0] + ridge.intercepts_[0])
pay_net_outnumbers_rows = sum(part.size for part in ridge.coefs_ + ridge.intercepts_) > n
pay_net_wider_gap = ["no penalty", "penalty"][np.argmax(pay_net_test_mae - pay_net_train_mae)]
