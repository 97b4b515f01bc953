"""El área bajo la curva ROC y la precisión media."""

from collections.abc import Callable

import numpy as np

from ..arrays import FloatArray
from ..labels import Column, Label, binary_scores, class_scores
from ..metrics.averaging import check_average
from ..metrics.of_scores import score_metric
from .ranking import count_at_least, count_beaten, split_scores

#: Contar de tantos en tantos positivos es más rápido: caben en la caché del procesador.
CACHED = 2**14


def well_ordered_share(positives: FloatArray, negatives: FloatArray) -> float:
    """La fracción de pares (positivo, negativo) en los que el positivo puntúa más."""
    parts = (positives[start : start + CACHED] for start in range(0, len(positives), CACHED))
    beaten = sum(count_beaten(part, negatives).sum() for part in parts)
    return float(beaten / (len(positives) * len(negatives)))


def mean_precision(positives: FloatArray, negatives: FloatArray) -> float:
    """La media de la precisión con el umbral puesto en la puntuación de cada positivo."""
    tp, fp = count_at_least(positives, positives), count_at_least(negatives, positives)
    return float(np.mean(tp / (tp + fp)))


@score_metric(
    "AUC",
    reads="scores",
    meaning="parejas positivo-negativo bien ordenadas",
    undefined="solo hay casos reales de una clase",
)
def roc_auc(
    y_true: Column,
    scores: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    average: str | None = None,
) -> float:
    """El área bajo la curva ROC: la probabilidad de que un positivo puntúe más que un negativo.

    Un empate cuenta medio, y un valor menor que 0.5 nunca se invierte. Con una columna por clase
    (nombradas por ``labels`` o por el DataFrame), ``average="macro"`` o ``"weighted"`` promedia
    el área de cada clase frente al resto.

    >>> roc_auc(["sí", "sí", "no", "no"], [0.9, 0.4, 0.5, 0.1], positive="sí")
    0.75
    """
    return _area(well_ordered_share, y_true, scores, positive, labels, average)


@score_metric(
    "precisión media (AP)",
    reads="scores",
    meaning="área bajo la curva de precisión-sensibilidad",
    undefined="solo hay casos reales de una clase",
)
def average_precision(
    y_true: Column,
    scores: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    average: str | None = None,
) -> float:
    """La precisión media: el área, por escalones, bajo la curva de precisión-sensibilidad.

    Admite las mismas opciones que ``roc_auc``. Con una puntuación constante vale la prevalencia.

    >>> average_precision([1] + [0] * 9, [0.5] * 10)
    0.1
    """
    return _area(mean_precision, y_true, scores, positive, labels, average)


def _area(
    formula: Callable[[FloatArray, FloatArray], float],
    y_true: Column,
    scores: Column,
    positive: Label | None,
    labels: Column | None,
    average: str | None,
) -> float:
    if average is None:
        is_positive, values, *_ = binary_scores(y_true, scores, positive, labels=labels)
        return formula(*split_scores(is_positive, values))
    check_average(average, positive, ("macro", "weighted"))
    true, table, classes = class_scores(y_true, scores, labels)
    support = np.bincount(true)
    present = np.flatnonzero(support)
    if len(present) == 1:
        raise ValueError(f"y_true tiene una sola clase, {classes[present[0]]!r}. Hacen falta dos.")
    areas = [formula(*split_scores(true == code, table[:, code])) for code in present]
    return float(np.average(areas, weights=support[present] if average == "weighted" else None))
