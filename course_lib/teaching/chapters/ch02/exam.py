"""Plantillas de examen del capítulo 2."""

import math

import numpy as np

from .... import metrics
from ....confusion import ConfusionMatrix
from ...exams.question import Generator, Question, template
from ..exam_data import ILL, SCREENING, matrix_table, screening, whole


@template("Sensibilidad")
def recall(rng: Generator) -> Question:
    cm, c = screening(rng)
    return Question(
        f"{SCREENING} Calcula su sensibilidad.",
        metrics.recall(cm, positive=ILL),
        f"Sensibilidad = VP/(VP + FN) = {c.tp}/({c.tp} + {c.fn}) =",
        {
            "Has dividido entre VP + FP: eso es la precisión.": metrics.precision(cm, positive=ILL),
            "Eso es la exactitud, que cuenta también a los sanos.": metrics.accuracy(cm),
        },
        matrix_table(cm),
    )


@template("Tasa de falsos positivos")
def false_positive_rate(rng: Generator) -> Question:
    cm, c = screening(rng)
    return Question(
        f"{SCREENING} Calcula su tasa de falsos positivos.",
        metrics.false_positive_rate(cm, positive=ILL),
        f"Tasa de falsos positivos = FP/(FP + VN) = {c.fp}/({c.fp} + {c.tn}) =",
        {
            "Has dividido entre los enfermos, y un falso positivo es un sano.": c.fp / c.support,
            "Has dividido entre las predicciones positivas.": c.fp / (c.fp + c.tp),
        },
        matrix_table(cm),
    )


@template("Media geométrica")
def g_mean(rng: Generator) -> Question:
    cm, _ = screening(rng)
    found, cleared = metrics.recall(cm, positive=ILL), metrics.specificity(cm, positive=ILL)
    return Question(
        f"{SCREENING} Calcula la media geométrica de su sensibilidad y su especificidad.",
        metrics.g_mean(cm),
        f"La sensibilidad es {found:.4f} y la especificidad, {cleared:.4f}: "
        f"√({found:.4f} × {cleared:.4f}) =",
        {
            "Dentro de la raíz va un producto, no una suma.": math.sqrt(found + cleared),
            "Esa es la media aritmética: la exactitud equilibrada.": metrics.balanced_accuracy(cm),
        },
        matrix_table(cm),
    )


@template("Precisión y prevalencia")
def prevalence(rng: Generator) -> Question:
    found, cleared, ill = whole(rng, 75, 98), whole(rng, 80, 98), whole(rng, 1, 12)
    rates = np.array([[found, 100 - found], [100 - cleared, cleared]])
    cm = ConfusionMatrix(rates * [[ill], [100 - ill]], [ILL, "sano"])
    c = cm.one_vs_rest(ILL)
    return Question(
        f"Una prueba con sensibilidad {found / 100:.2f} y especificidad {cleared / 100:.2f} se "
        f"aplica donde la prevalencia es del {ill} %. ¿Qué precisión tendrá?",
        metrics.precision(cm, positive=ILL),
        f"Entre 10 000 personas se esperan {c.tp} VP y {c.fp} FP: {c.tp}/({c.tp} + {c.fp}) =",
        {"Esa es la sensibilidad: P(positivo | enfermo), no P(enfermo | positivo).": found / 100},
    )
