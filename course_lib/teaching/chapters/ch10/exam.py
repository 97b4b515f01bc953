"""Plantillas de examen del capítulo 10."""

import math

import numpy as np

from ....calibration import ReliabilityBins
from ....scores import brier_score, log_loss
from ...exams.question import Generator, Question, template
from ..exam_data import score_table, scored_cases, whole


@template("La puntuación de Brier")
def brier(rng: Generator) -> Question:
    true, scores = scored_cases(rng, 5)
    gaps = np.abs(true - scores)
    return Question(
        "Calcula la puntuación de Brier de estas probabilidades de la clase positiva.",
        brier_score(true, scores),
        f"Es la media de los errores al cuadrado: ({' + '.join(f'{g:.2f}²' for g in gaps)})/5 =",
        {
            "Falta elevar cada error al cuadrado.": gaps.mean(),
            "Esa es la suma: falta dividir entre los casos.": gaps @ gaps,
        },
        score_table(true, scores, "Probabilidad"),
    )


@template("La pérdida logarítmica")
def logarithmic_loss(rng: Generator) -> Question:
    true, scores = scored_cases(rng, 4)
    terms = " + ".join(f"ln {p:.2f}" for p in np.where(true, scores, 1 - scores))
    loss = log_loss(true, scores)
    return Question(
        "Calcula la pérdida logarítmica de estas probabilidades de la clase positiva.",
        loss,
        f"Cuenta la probabilidad dada a lo que ocurrió: −({terms})/4 =",
        {
            "En un caso negativo hay que usar 1 − p.": log_loss(np.ones_like(true), scores),
            "El logaritmo es el natural, no el decimal.": loss / math.log(10),
        },
        score_table(true, scores, "Probabilidad"),
    )


@template("El error de calibración esperado")
def calibration_error(rng: Generator) -> Question:
    counts = 100 * rng.permutation([whole(rng, 5, 9), whole(rng, 2, 4), 1])
    predicted = np.array([whole(rng, 16, 28), whole(rng, 40, 60), whole(rng, 72, 84)]) / 100
    gaps = rng.integers(1, 16, size=3) * rng.permutation([1, -1, 1]) / 100
    bins = ReliabilityBins(np.linspace(0, 1, 4), counts, predicted, predicted + gaps)
    terms = " + ".join(f"{n} × {abs(gap):.2f}" for n, gap in zip(counts, gaps, strict=True))
    return Question(
        "Las probabilidades de un modelo se agrupan en tres tramos. Calcula el ECE.",
        bins.ece,
        f"Cada distancia pesa lo que los casos de su tramo: ({terms})/{counts.sum()} =",
        {
            "Hay que ponderar cada tramo por sus casos.": np.abs(gaps).mean(),
            "Las diferencias van en valor absoluto.": abs(np.average(gaps, weights=counts)),
        },
        [
            ["Tramo", 1, 2, 3],
            ["Casos", *counts],
            ["Probabilidad media", *(f"{p:.2f}" for p in bins.predicted)],
            ["Fracción de positivos", *(f"{p:.2f}" for p in bins.observed)],
        ],
    )
