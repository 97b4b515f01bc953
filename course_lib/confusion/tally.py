"""De las etiquetas de cada fila, o de las celdas que ocupan, a la matriz de confusión."""

import numpy as np

from ..arrays import Array, FloatArray, IntArray
from ..labels import (
    Column,
    Label,
    Labels,
    check_same_rows,
    chosen_positive,
    encode,
    group_codes,
    sample_weights,
)
from ..options import explained
from .matrix import ConfusionMatrix, GroupedRows
from .storage import Enlarged, OnlyMargins, Sparse


@explained
def confusion_matrix(
    y_true: Column,
    y_pred: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    sample_weight: Column | None = None,
    groups: Column | None = None,
) -> ConfusionMatrix:
    """Cuenta los casos de cada clase real (filas) que reciben cada predicción (columnas).

    ``positive`` elige la clase a la que se referirán las métricas por clase. ``labels`` fija el
    orden de las clases y debe incluirlas todas. ``sample_weight`` da un peso a cada fila.
    ``groups`` dice qué filas no son independientes (las de un mismo paciente): los
    recuentos no cambian, pero los intervalos remuestrean entonces grupos enteros.

    >>> confusion_matrix(["sí", "sí", "no"], ["sí", "no", "no"], labels=["sí", "no"]).counts
    array([[1, 1],
           [0, 1]])
    """
    columns = {"y_true": y_true, "y_pred": y_pred}
    if sample_weight is not None or groups is not None:
        check_same_rows({**columns, "sample_weight": sample_weight, "groups": groups})
    (true, predicted), classes = encode(columns, labels)
    weights = None if sample_weight is None else sample_weights(sample_weight)
    grouped = None
    if groups is not None:
        codes, n_groups = group_codes(groups)
        grouped = GroupedRows(codes, true * len(classes) + predicted, n_groups)
    counts = count_pairs(true, predicted, len(classes), weights)
    return ConfusionMatrix.unchecked(
        counts,
        classes,
        positive=chosen_positive(classes, positive),
        grouped=grouped,
        weighted=weights is not None,
    )


def count_pairs(
    true: IntArray, predicted: IntArray, k: int, weights: FloatArray | None = None
) -> Array:
    """Numera las k × k celdas fila a fila y cuenta los casos que caen en cada una."""
    cells = true * k + predicted
    return np.bincount(cells, weights, minlength=k * k).reshape(k, k)


def from_cells(
    cells: IntArray, values: Array, labels: Labels, positive: Label | None = None
) -> ConfusionMatrix:
    """La pila cuya matriz ``b`` vale ``values[b, j]`` en la celda ``cells[j]``, y 0 en el resto.

    Cada matriz puede tener también sus propias celdas, ``cells[b, j]``.
    """
    return ConfusionMatrix.unchecked(Sparse(len(labels), cells, values), labels, positive=positive)


def with_cases(
    cm: ConfusionMatrix, cells: IntArray, values: Array, total: float
) -> ConfusionMatrix:
    """``cm`` con más casos en ``cells``, reescalada para que cada matriz sume ``total``."""
    scale = np.asarray(total / (cm.total + values.sum(axis=-1)))
    return cm.with_counts(Enlarged(cm.storage, Sparse(len(cm.labels), cells, values), scale))


def with_diagonals(cm: ConfusionMatrix, diagonals: Array) -> ConfusionMatrix:
    """Una pila con estas diagonales y los totales de ``cm``. No sabe nada de sus celdas."""
    return cm.with_counts(OnlyMargins(diagonals, cm.true_totals, cm.predicted_totals))
