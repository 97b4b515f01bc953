"""Plantillas de examen del capítulo 9."""

import numpy as np

from ....curves import average_precision, roc_auc
from ...exams.question import Generator, Question, template
from ..exam_data import score_table, scored_cases, whole


@template("El AUC por pares")
def auc(rng: Generator) -> Question:
    true, scores = scored_cases(rng, whole(rng, 8, 11))
    tie = rng.choice(np.flatnonzero(np.diff(true)))
    scores[tie + 1] = scores[tie]
    pairs, area = true.sum() * (len(true) - true.sum()), roc_auc(true, scores)
    won = round(area * pairs - 0.5)
    return Question(
        "Calcula el área bajo la curva ROC.",
        area,
        f"De los {pairs} pares de un positivo y un negativo, el positivo puntúa más en {won} y "
        f"empata en uno: ({won} + 0.5)/{pairs} =",
        {
            "El empate cuenta medio par, no cero.": won / pairs,
            "El empate cuenta medio par, no uno.": (won + 1) / pairs,
            "Has contado los pares al revés.": roc_auc(true, scores, positive=0),
        },
        score_table(true, scores),
    )


@template("La precisión media")
def mean_precision(rng: Generator) -> Question:
    true, scores = scored_cases(rng, 9)
    places = np.flatnonzero(true) + 1
    terms = " + ".join(f"{hits}/{place}" for hits, place in enumerate(places, start=1))
    area = average_precision(true, scores)
    return Question(
        "Calcula la precisión media (AP).",
        area,
        f"Se promedia la precisión al llegar a cada positivo: ({terms})/{len(places)} =",
        {
            "Se divide entre los positivos, no entre todos los casos.": area * true.mean(),
            "Eso es el área bajo la curva ROC.": roc_auc(true, scores),
        },
        score_table(true, scores),
    )
