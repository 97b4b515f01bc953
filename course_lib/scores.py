"""Métricas que leen las puntuaciones de cada fila, sin pasar por un umbral."""

import math

import numpy as np

from .arrays import check_count
from .labels import Column, Label, binary_scores, class_scores, is_table, outcome_probabilities
from .metrics.of_scores import score_metric


@score_metric("exactitud top-k", reads="scores", meaning="casos cuya clase está entre las primeras")
def top_k_accuracy(
    y_true: Column, scores: Column, *, k: int, labels: Column | None = None
) -> float:
    """La fracción de casos cuya clase real está entre las ``k`` de mayor puntuación.

    ``labels``, o las columnas de un DataFrame, dicen de qué clase es cada columna. Las clases
    empatadas se reparten los puestos que quedan, como si el empate se sortease.

    >>> top_k_accuracy(["b", "c"], [[0.5, 0.3, 0.2]] * 2, k=2, labels=["a", "b", "c"])
    0.5
    """
    check_count(k, "k")
    true, table, _ = class_scores(y_true, scores, labels)
    own = table[np.arange(len(true)), true][:, np.newaxis]
    above, tied = (table > own).sum(axis=1), (table == own).sum(axis=1)
    return float(np.clip((k - above) / tied, 0, 1).mean())


@score_metric(
    "puntuación de Brier",
    reads="probabilities",
    meaning="error de las probabilidades",
    higher_is_better=False,
    bounds=(0, 2),
)
def brier_score(
    y_true: Column, scores: Column, *, positive: Label | None = None, labels: Column | None = None
) -> float:
    """El error cuadrático medio de las probabilidades: 0 es perfecto.

    Con una columna por clase y más de dos clases, suma el error de todas (va de 0 a 2). Con dos
    clases, o con ``positive=``, mide el de una sola (va de 0 a 1).

    >>> round(brier_score(["sí", "no"], [0.9, 0.3], positive="sí"), 3)
    0.05
    """
    if is_table(scores) and positive is None:
        true, table, classes = class_scores(y_true, scores, labels, probabilities=True)
        errors = table.copy()
        errors[np.arange(len(true)), true] -= 1
        return float(np.vdot(errors, errors) / len(true) / (2 if len(classes) == 2 else 1))
    outcome, probability, *_ = binary_scores(
        y_true, scores, positive, labels=labels, probabilities=True, both_classes=False
    )
    return float(np.mean((probability - outcome) ** 2))


@score_metric(
    "pérdida logarítmica",
    reads="probabilities",
    meaning="castiga fallar con seguridad",
    higher_is_better=False,
    bounds=(0, math.inf),
)
def log_loss(
    y_true: Column, scores: Column, *, positive: Label | None = None, labels: Column | None = None
) -> float:
    """La pérdida logarítmica: la media de −ln de la probabilidad dada a lo que ocurrió.

    Dar probabilidad 0 a la clase real cuesta infinito; scikit-learn recorta ese valor.

    >>> round(log_loss(["sí", "no"], [0.5, 0.5], positive="sí"), 3)
    0.693
    """
    true, table = outcome_probabilities(y_true, scores, positive, labels=labels)
    given = table[np.arange(len(true)), true]
    with np.errstate(divide="ignore"):
        return float(0 - np.log(given).mean())
