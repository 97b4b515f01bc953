"""Los datos al azar que comparten varias plantillas, y cómo se muestran."""

import numpy as np

from ...arrays import FloatArray, IntArray
from ...confusion import ConfusionMatrix, Counts
from ..exams.question import Generator

ILL = "enfermo"
SCREENING = "La tabla resume una prueba médica cuya clase positiva es «enfermo»."


def whole(rng: Generator, low: int, high: int) -> int:
    """Un entero entre ``low`` y ``high``, los dos incluidos."""
    return int(rng.integers(low, high, endpoint=True))


def screening(rng: Generator) -> tuple[ConfusionMatrix, Counts]:
    """La matriz de una prueba médica, con pocos enfermos, y sus cuatro recuentos."""
    counts = [[whole(rng, 12, 60), whole(rng, 3, 20)], [whole(rng, 5, 40), whole(rng, 90, 300)]]
    cm = ConfusionMatrix(counts, [ILL, "sano"])
    return cm, cm.one_vs_rest(ILL)


def three_classes(rng: Generator) -> ConfusionMatrix:
    """Una matriz de tres clases de tamaños muy distintos."""
    hits = rng.permutation([whole(rng, 60, 120), whole(rng, 20, 45), whole(rng, 5, 14)])
    return ConfusionMatrix(rng.integers(1, 10, size=(3, 3)) + np.diag(hits), ["A", "B", "C"])


def scored_cases(rng: Generator, n: int) -> tuple[IntArray, FloatArray]:
    """Clases y puntuaciones distintas, de mayor a menor; los positivos tienden a ir primero."""
    scores = np.sort(rng.choice(np.arange(5, 96), n, replace=False))[::-1] / 100
    true = np.zeros(n, dtype=np.intp)
    true[rng.choice(n, whole(rng, 2, n // 2), replace=False, p=scores / scores.sum())] = 1
    return true, scores


def matrix_table(cm: ConfusionMatrix) -> list[list[object]]:
    """La matriz con sus dos ejes nombrados."""
    rows = [[f"real: {label}", *row] for label, row in zip(cm.labels, cm.counts, strict=True)]
    return [["Casos", *(f"predicción: {label}" for label in cm.labels)], *rows]


def score_table(true: IntArray, scores: FloatArray, name: str = "Puntuación") -> list[list[object]]:
    """Una columna por caso, con su clase y su puntuación."""
    return [
        ["Caso", *range(1, len(true) + 1)],
        ["Clase (1 = positivo)", *true],
        [name, *(f"{score:.2f}" for score in scores)],
    ]
