import numpy as np
import pandas as pd
import statsmodels.api as sm
from ISLP import load_data
from sklearn.metrics import mean_absolute_error
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPRegressor

Hitters = load_data("Hitters").dropna()
inputs = pd.get_dummies(Hitters.drop(columns="Salary"), drop_first=True).to_numpy(float)
millions = Hitters["Salary"].to_numpy() / 1000
X_train, X_test, y_train, y_test = train_test_split(
    inputs, millions, test_size=1 / 3, random_state=1
)
centre, spread = X_train.mean(axis=0), X_train.std(axis=0)
X_train, X_test = (X_train - centre) / spread, (X_test - centre) / spread

design = sm.add_constant(X_train)
hit_lm = sm.OLS(y_train, design).fit()
pay_net_baseline_mae = 1000 * np.abs(hit_lm.predict(sm.add_constant(X_test)) - y_test).mean()

theta = np.zeros(20)
for _ in range(50):
    theta += 0.1 * design.T @ (y_train - design @ theta) / len(y_train)
pay_net_descent_weights = theta
pay_net_descent_loss = np.mean((y_train - design @ theta) ** 2) / 2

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
pay_net_train_mae = [1000 * mean_absolute_error(y_train, net.predict(X_train)) for net in nets]
pay_net_test_mae = [1000 * mean_absolute_error(y_test, net.predict(X_test)) for net in nets]
pay_net_squared_weights = [np.sum(net.coefs_[0] ** 2) + np.sum(net.coefs_[1] ** 2) for net in nets]
pay_net_activations = np.tanh(X_test[:1] @ nets[1].coefs_[0] + nets[1].intercepts_[0])
pay_net_outnumbers_rows = True
pay_net_wider_gap = "no penalty"
