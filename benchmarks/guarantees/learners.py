"""Clasificadores mínimos de dos clases, 0 y 1, para reentrenarlos millones de veces."""

import numpy as np
from scipy import special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier


class Learner(ClassifierMixin, BaseEstimator):
    """Mira solo uno de los dos bloques de atributos, y predice 1 donde su margen es positivo."""

    classes_ = np.array([0, 1])

    def __init__(self, block=0):
        self.block = block

    def __deepcopy__(self, memo):
        return type(self)(self.block)

    def fit(self, X, y):
        self.learn(X[:, self.block], y)
        return self

    def predict(self, X):
        return (self.margin(X[:, self.block]) > 0).astype(int)

    def predict_proba(self, X):
        ones = special.expit(self.margin(X[:, self.block]))
        return np.column_stack([1 - ones, ones])


class Stump(Learner):
    """El corte del primer atributo que menos falla en el entrenamiento."""

    def learn(self, X, y):
        order = X[:, 0].argsort()
        gain = np.cumsum(1 - 2 * y[order])
        self.cut_ = X[order[gain.argmax()], 0] if gain.max() > 0 else -np.inf

    def margin(self, X):
        return X[:, 0] - self.cut_


class GiniStump(Stump):
    """El corte de menor impureza de Gini, con la clase más votada a cada lado, como un árbol."""

    def learn(self, X, y):
        order = X[:, 0].argsort()
        ones, left = np.cumsum(y[order])[:-1], np.arange(1, len(y))
        others, right = y.sum() - ones, len(y) - left
        best = (ones**2 / left + others**2 / right).argmax()
        self.cut_ = X[order[best], 0]
        self.sides_ = np.array([ones[best] / left[best], others[best] / right[best]]) - 0.5

    def margin(self, X):
        return self.sides_[(X[:, 0] > self.cut_).astype(int)]


class Midrange(Stump):
    """Corta entre el mínimo y el máximo, como un umbral fijo tras ``MinMaxScaler``.

    Los extremos no se asientan con más filas: su azar de entrenamiento apenas mengua.
    """

    def learn(self, X, y):
        self.cut_ = (X[:, 0].min() + X[:, 0].max()) / 2


class NearestMean(Learner):
    """La clase cuya media queda más cerca, sin atender a la prevalencia."""

    def learn(self, X, y):
        low, high = (1 - y) @ X / (1 - y).sum(), y @ X / y.sum()
        self.weights_, self.centre_ = high - low, (low + high) / 2

    def margin(self, X):
        return (X - self.centre_) @ self.weights_


class NearestNeighbour(Learner):
    """1-NN."""

    def learn(self, X, y):
        self.rows_, self.signs_ = X, 2 * y - 1

    def margin(self, X):
        return self.signs_[((self.rows_**2).sum(axis=1) - 2 * X @ self.rows_.T).argmin(axis=1)]


class Tree(Learner):
    """El árbol de scikit-learn, sin podar."""

    def learn(self, X, y):
        self.model_ = DecisionTreeClassifier(random_state=0).fit(X, y)

    def margin(self, X):
        return self.model_.predict_proba(X)[:, 1] - 0.5


class Bayes(Tree):
    """El Bayes ingenuo de scikit-learn."""

    def learn(self, X, y):
        self.model_ = GaussianNB().fit(X, y)
