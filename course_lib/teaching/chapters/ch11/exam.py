"""Plantillas de examen del capítulo 11."""

import math
from functools import partial

from ....inference import proportion_interval, sample_size
from ...exams.question import Generator, Question, template
from ..exam_data import whole


@template("El intervalo de Wilson")
def wilson(rng: Generator) -> Question:
    n = whole(rng, 20, 90)
    hits = n - whole(rng, 1, 8)
    p, result = hits / n, proportion_interval(hits, n, method="wilson")
    center, radius = (result.low + result.high) / 2, (result.high - result.low) / 2
    return Question(
        f"Un modelo acierta {hits} de {n} casos de prueba. Calcula el límite inferior del "
        "intervalo de Wilson al 95 % (z = 1.96) para su exactitud.",
        result.low,
        f"Con p = {p:.4f}, el centro es (p + z²/(2n))/(1 + z²/n) = {center:.4f} y el radio, "
        f"z·√(p(1 − p)/n + z²/(4n²))/(1 + z²/n) = {radius:.4f}. El centro menos el radio da",
        {"Ese es el intervalo normal, no el de Wilson.": p - 1.96 * math.sqrt(p * (1 - p) / n)},
    )


@template("El tamaño del conjunto de prueba")
def positives_needed(rng: Generator) -> Question:
    expected, margin = whole(rng, 60, 90) / 100, whole(rng, 20, 50) / 1000
    needed = partial(sample_size, method="wald")
    return Question(
        f"Esperas una sensibilidad cercana a {expected:.2f} y quieres estimarla con un margen de "
        f"± {margin:.3f} al 95 % (z = 1.96). Con la aproximación normal, ¿cuántos positivos "
        "necesitas?",
        needed(margin, expected=expected),
        f"z²·p(1 − p)/margen² = 1.96² × {expected:.2f} × {1 - expected:.2f}/{margin:.3f}², que "
        "redondeado hacia arriba es",
        {
            "Has usado p = 0.5, el peor caso, y no el valor esperado.": needed(margin),
            "El margen es la mitad de la anchura.": needed(margin / 2, expected=expected),
        },
        digits=0,
        tolerance=1,
    )
