"""La partición y los modelos que comparten los ejercicios de los capítulos 1 a 4."""

from functools import cache
from typing import Any

import course_lib as cl


def holdout_matrix(model: Any, X: Any, y: Any) -> cl.ConfusionMatrix:
    """Entrena con tres cuartas partes de las filas y da la matriz de las demás."""
    from sklearn.model_selection import train_test_split

    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.25, random_state=1, stratify=y
    )
    return cl.confusion_matrix(y_test, model.fit(X_train, y_train).predict(X_test))


def naive_bayes_matrix(X: Any, y: Any) -> cl.ConfusionMatrix:
    """La matriz de Bayes ingenuo."""
    from sklearn.naive_bayes import GaussianNB

    return holdout_matrix(GaussianNB(), X, y)


def logistic_matrix(X: Any, y: Any, *, balanced: bool) -> cl.ConfusionMatrix:
    """La matriz de una regresión logística, con pesos por clase o sin ellos."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = LogisticRegression(class_weight="balanced" if balanced else None)
    return holdout_matrix(make_pipeline(StandardScaler(), model), X, y)


@cache
def credit_matrix(*, balanced: bool) -> cl.ConfusionMatrix:
    """La matriz de una regresión logística en los créditos alemanes."""
    data = cl.datasets.german_credit()
    return logistic_matrix(data.X, data.y, balanced=balanced)
