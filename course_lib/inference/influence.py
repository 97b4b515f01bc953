"""Una métrica de puntuaciones, descompuesta en lo que cada fila aporta a su error."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray
from ..curves import average_precision, count_beaten, roc_auc
from ..curves.ranking import count_at_least
from ..labels import Column, binary_scores, class_scores, outcome_probabilities
from ..metrics import Metric, metric_name, unwrap
from ..metrics.averaging import check_average
from ..progress import over_columns
from ..scores import brier_score, log_loss


@dataclass(frozen=True, eq=False)
class Area:
    """Un AUC o una precisión media. Su varianza es Σ ``parts``², con un sumando por fila.

    Un caso más de la clase ``c`` la movería, como mucho, ``reach[c]``.
    """

    value: float
    bias: float
    parts: FloatArray
    true: IntArray
    reach: FloatArray


@dataclass(frozen=True, eq=False)
class Losses:
    """La pérdida de cada fila, la que tendría si su clase fuera otra y la mayor posible."""

    rows: FloatArray
    if_mislabelled: FloatArray
    ceiling: float

    @property
    def value(self) -> float:
        return float(self.rows.mean())


def decompose(metric: Metric, y_true: Column, scores: Column, name: str) -> Area | Losses:
    """Las piezas de ``metric``, que ya lleva sus opciones; ``name`` es para los errores."""
    function, options = unwrap(metric)
    if function in _AREAS:
        return _area(_AREAS[function], y_true, scores, name, options)
    if function in (brier_score, log_loss):
        return _losses(function, y_true, scores, name, options)
    raise ValueError(
        f"No hay intervalo para «{metric_name(metric)}». De las métricas de puntuaciones, lo "
        "tienen roc_auc, average_precision, brier_score y log_loss."
    )


def _placements(is_positive: BoolArray, scores: FloatArray) -> tuple[float, float, FloatArray]:
    """DeLong: el AUC es la media, en cada clase, de la fracción de parejas bien ordenadas."""
    (rows_p, positives), (rows_n, negatives) = _sorted_sides(is_positive, scores)
    above = count_beaten(positives, negatives) / len(negatives)
    below = 1 - count_beaten(negatives, positives) / len(positives)
    auc, parts = float(above.mean()), np.empty(len(scores))
    for rows, side in ((rows_p, above), (rows_n, below)):
        parts[rows] = (side - auc) / math.sqrt(len(side) * max(len(side) - 1, 1))
    return auc, 0.0, parts


def _precisions(is_positive: BoolArray, scores: FloatArray) -> tuple[float, float, FloatArray]:
    """El jackknife de la precisión media: quitar una fila solo cambia las precisiones de abajo."""
    (rows_p, positives), (rows_n, negatives) = _sorted_sides(is_positive, scores)
    tp = count_at_least(positives, positives)
    alarms = tp + count_at_least(negatives, positives)
    precision, n = tp / alarms, len(scores)
    value = float(precision.mean())

    def change_below(new: FloatArray, removed: FloatArray) -> FloatArray:
        changes = np.append(0, np.cumsum(new - precision))
        return changes[np.searchsorted(positives, removed, side="right")]

    others = (alarms - 1).clip(1)
    without = np.empty(n)
    without[rows_n] = value + change_below(tp / others, negatives) / len(tp)
    rest = precision.sum() + change_below((tp - 1) / others, positives) - (tp - 1) / others
    without[rows_p] = rest / (len(tp) - 1) if len(tp) > 1 else value
    parts = (without.mean() - without) * math.sqrt((n - 1) / n)
    return value, float((n - 1) * (without.mean() - value)), parts


def _sorted_sides(is_positive: BoolArray, scores: FloatArray) -> list[tuple[IntArray, FloatArray]]:
    """Las filas de los positivos y las de los negativos, en orden, con sus puntuaciones."""
    sides = np.flatnonzero(is_positive), np.flatnonzero(~is_positive)
    ordered = [rows.take(scores.take(rows).argsort()) for rows in sides]
    return [(rows, scores.take(rows)) for rows in ordered]


_OneClass = Callable[[BoolArray, FloatArray], tuple[float, float, FloatArray]]
_AREAS: dict[Metric, _OneClass] = {roc_auc: _placements, average_precision: _precisions}


def _area(
    one_class: _OneClass, y_true: Column, scores: Column, name: str, options: Mapping[str, Any]
) -> Area:
    positive, labels, average = map(options.get, ("positive", "labels", "average"))
    if average is None:
        is_positive, values, *_ = binary_scores(y_true, scores, positive, labels=labels, name=name)
        true, columns = is_positive.astype(np.intp), {1: values}
    else:
        check_average(average, positive, ("macro", "weighted"))
        true, table, classes = class_scores(y_true, scores, labels, name=name)
        columns = {int(code): table[:, code] for code in np.unique(true)}
        if len(columns) == 1:
            raise ValueError(f"y_true tiene una sola clase, {classes[true[0]]!r}. Hacen falta dos.")
    n, sizes = len(true), np.bincount(true)
    weights, areas, bias, parts = np.zeros(len(sizes)), np.zeros(len(sizes)), 0.0, np.zeros(n)
    for code, column in over_columns(columns.items(), "Clases", n):
        weights[code] = sizes[code] / n if average == "weighted" else 1 / len(columns)
        areas[code], class_bias, class_parts = one_class(true == code, column)
        bias += weights[code] * class_bias
        parts += weights[code] * class_parts
    value = float(weights @ areas)
    if average == "weighted":  # Los pesos también salen de la muestra.
        parts += (areas[true] - value) / n
    reach = weights / (sizes + 1)
    if one_class is _placements:  # Un caso cuenta además como negativo de las otras clases.
        as_negative = weights / (n - sizes + 1)
        reach += np.where(sizes, as_negative.sum() - as_negative, 0)
    return Area(min(value, 1), bias, parts, true, reach)


def _losses(
    function: Metric, y_true: Column, scores: Column, name: str, options: Mapping[str, Any]
) -> Losses:
    positive, labels = options.get("positive"), options.get("labels")
    true, table = outcome_probabilities(y_true, scores, positive, labels=labels, name=name)
    k = table.shape[1]
    given = table[np.arange(len(true)), true]
    # La probabilidad de lo que ocurrió y la que, de media, recibe cada una de las demás clases.
    chances = np.stack([given, (1 - given) / (k - 1)])
    if function is log_loss:
        with np.errstate(divide="ignore"):
            surprise = 0 - np.log(chances)
        return Losses(surprise[0], surprise[1], math.inf)
    ceiling = 1 if k == 2 else 2
    squares = (np.einsum("ij,ij->i", table, table) + 1 - 2 * chances).clip(0) * ceiling / 2
    return Losses(squares[0], squares[1], ceiling)
