"""Plantillas de examen del capítulo 8."""

from .... import metrics
from ...exams.question import Generator, Question, template
from ..exam_data import ILL, matrix_table, screening, whole


@template("El coste medio")
def mean_cost(rng: Generator) -> Question:
    (cm, c), miss, alarm = screening(rng), whole(rng, 5, 20), whole(rng, 1, 3)
    right, swapped = (
        metrics.expected_cost(cm, costs={(ILL, "sano"): fn, ("sano", ILL): fp})
        for fn, fp in ((miss, alarm), (alarm, miss))
    )
    return Question(
        f"Dar por sano a un enfermo cuesta {miss}; dar por enfermo a un sano, {alarm}, y acertar, "
        "nada. Calcula el coste medio por decisión.",
        right,
        f"({miss} × {c.fn} FN + {alarm} × {c.fp} FP)/{cm.total} =",
        {
            "Has intercambiado los costes de FN y FP.": swapped,
            "Ese es el coste total: falta dividir entre los casos.": right * cm.total,
        },
        matrix_table(cm),
    )


@template("El umbral de menor coste")
def cheapest_threshold(rng: Generator) -> Question:
    miss, alarm = 5 * whole(rng, 5, 40), whole(rng, 3, 24)
    return Question(
        f"Un falso negativo cuesta {miss}, un falso positivo {alarm} y acertar no cuesta nada. Si "
        "el modelo da las probabilidades verdaderas, ¿a partir de cuál conviene predecir positivo?",
        alarm / (alarm + miss),
        f"Las dos decisiones cuestan lo mismo cuando {miss}·p = {alarm}·(1 − p), es decir, en "
        f"p = {alarm}/({alarm} + {miss}) =",
        {
            "En el numerador va el coste del falso positivo.": miss / (alarm + miss),
            "En el denominador va la suma de los dos costes.": alarm / miss,
        },
    )
