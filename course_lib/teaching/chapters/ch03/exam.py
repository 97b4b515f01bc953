"""Plantillas de examen del capítulo 3."""

import math

from .... import metrics
from ...exams.question import Generator, Question, template
from ..exam_data import ILL, SCREENING, matrix_table, screening, whole


@template("F1")
def f1(rng: Generator) -> Question:
    cm, c = screening(rng)
    mean = (metrics.precision(cm, positive=ILL) + metrics.recall(cm, positive=ILL)) / 2
    return Question(
        f"{SCREENING} Calcula su F1.",
        metrics.f1(cm, positive=ILL),
        f"F1 = 2·VP/(2·VP + FN + FP) = {2 * c.tp}/({2 * c.tp} + {c.fn} + {c.fp}) =",
        {
            "Esa es la media aritmética; F1 es la media armónica.": mean,
            "Has tomado «sano» como clase positiva.": metrics.f1(cm, positive="sano"),
        },
        matrix_table(cm),
    )


@template("F-beta")
def fbeta(rng: Generator) -> Question:
    (cm, c), beta = screening(rng), whole(rng, 2, 3)
    right, unsquared, inverted = (
        metrics.fbeta(cm, beta=b, positive=ILL) for b in (beta, math.sqrt(beta), 1 / beta)
    )
    hits = (1 + beta**2) * c.tp
    return Question(
        f"{SCREENING} Calcula su medida F con β = {beta}.",
        right,
        f"F = (1 + β²)·VP/((1 + β²)·VP + β²·FN + FP) = {hits}/({hits} + {beta**2 * c.fn} + "
        f"{c.fp}) =",
        {
            "El peso de la sensibilidad es β², no β.": unsquared,
            "Has dado el peso a la precisión: β² multiplica a FN.": inverted,
        },
        matrix_table(cm),
    )
