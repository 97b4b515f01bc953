"""La matriz de confusión: filas reales, columnas predichas."""

from typing import Any, NamedTuple, NoReturn

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import Array, IntArray, check_choice, ratio, read_only
from ..display import listing
from ..labels import (
    Column,
    FoundLabels,
    Label,
    Labels,
    as_pandas,
    check_spelling,
    chosen_positive,
    class_names,
    positive_label,
)
from ..options import explained
from . import tables
from .counts import Counts
from .crosstab import read_frame
from .storage import Dense, Storage


class GroupedRows(NamedTuple):
    """El grupo de cada fila y su celda (``real * k + predicha``), para remuestrear grupos."""

    groups: IntArray
    cells: IntArray
    n_groups: int


class ConfusionMatrix:
    """Cuántos casos de cada clase real (filas) reciben cada clase predicha (columnas).

    Es inmutable. ``counts`` puede tener ejes delante, ``(..., k, k)``: entonces es una pila de
    matrices y cada métrica da un array. ``a + b`` suma dos matrices alineando sus clases. Con
    ``positive=``, las métricas por clase se refieren a esa clase sin tener que repetirla.

    >>> cm = ConfusionMatrix([[12, 3], [8, 77]], labels=["enfermo", "sano"])
    >>> cm
    predicción  enfermo  sano  total
    real
    enfermo          12     3     15
    sano              8    77     85
    total            20    80    100
    """

    #: Los nombres de las clases, en el orden de las filas y de las columnas.
    labels: Labels
    #: La clase positiva, si se ha elegido. La heredan las matrices que salen de esta.
    positive: Label | None = None
    #: Las filas de las que sale la matriz, si se construyó con ``groups=``.
    grouped: GroupedRows | None = None
    #: Si se construyó con ``sample_weight=``, sus celdas no son números de casos.
    weighted: bool = False
    #: Dónde están sus recuentos: en un array o, si son réplicas, solo los de las celdas que usan.
    storage: Storage

    @explained
    def __init__(
        self, counts: ArrayLike, labels: Column | None = None, *, positive: Label | None = None
    ) -> None:
        array, classes = _checked(counts, labels)
        vars(self).update(storage=Dense(array), labels=classes)
        vars(self).update(positive=chosen_positive(classes, positive))

    @staticmethod
    def unchecked(counts: Array | Storage, labels: Labels, **origin: Any) -> "ConfusionMatrix":
        """Envuelve, sin copiar ni comprobar, unos recuentos que ya se saben válidos."""
        matrix = object.__new__(ConfusionMatrix)
        storage = Dense(counts) if isinstance(counts, np.ndarray) else counts
        vars(matrix).update(storage=storage, labels=labels, **origin)
        return matrix

    def with_counts(self, counts: Array | Storage) -> "ConfusionMatrix":
        """Otra matriz, o una pila, con las mismas clases y la misma clase positiva."""
        return self.unchecked(counts, self.labels, positive=self.positive)

    @property
    def counts(self) -> Array:
        """Los recuentos, en un array de solo lectura."""
        return read_only(self.storage.counts)

    @property
    def stack_shape(self) -> tuple[int, ...]:
        """La forma de la pila: ``()`` si es una sola matriz."""
        return self.storage.shape

    @property
    def diagonal(self) -> Array:
        """Los aciertos de cada clase."""
        return read_only(self.storage.margin("diagonal"))

    @property
    def true_totals(self) -> Array:
        """Los casos de cada clase real: la suma de cada fila."""
        return read_only(self.storage.margin("true"))

    @property
    def predicted_totals(self) -> Array:
        """Las veces que se predice cada clase: la suma de cada columna."""
        return read_only(self.storage.margin("predicted"))

    @property
    def total(self) -> Any:
        """El número de casos."""
        return self.storage.total

    def count(self, true: Label, predicted: Label) -> Any:
        """Los casos de la clase ``true`` a los que se les predice ``predicted``."""
        return self.storage.cell(self._position(true), self._position(predicted))

    def dot(self, table: Array) -> Any:
        """La suma de las celdas, cada una multiplicada por su casilla de una tabla k × k."""
        return self.storage.dot(table)

    def one_vs_rest(self, positive: Label | None = None) -> Counts:
        """VP, FN, FP y VN de la clase ``positive`` o, si no se indica, de cada clase."""
        margins = self.diagonal, self.true_totals, self.predicted_totals
        if positive is None:
            return Counts.from_totals(*margins, self.total[..., np.newaxis])
        if positive_label(self.labels, positive) not in self.labels:
            nothing = np.zeros_like(self.total)
            return Counts(tp=nothing, fn=nothing, fp=nothing, tn=self.total)
        hits, true, predicted = (margin[..., self._position(positive)] for margin in margins)
        return Counts.from_totals(hits, true, predicted, self.total)

    def normalize(self, by: str = "true") -> pd.DataFrame:
        """Fracciones por fila (``"true"``), columna (``"predicted"``) o del total (``"all"``).

        Es una tabla y no otra matriz: las métricas necesitan los recuentos.
        """
        check_choice(by, "by", ("true", "predicted", "all"))
        self.require_single("normalize")
        totals = {"true": self.true_totals[:, None], "predicted": self.predicted_totals}
        return tables.frame(ratio(self.counts, totals.get(by, self.total)), self.labels)

    def to_frame(self) -> pd.DataFrame:
        """Los recuentos como un DataFrame con los dos ejes nombrados."""
        self.require_single("to_frame")
        return tables.frame(self.counts, self.labels)

    def require_single(self, user: str) -> None:
        """Rechaza una pila allí donde solo tiene sentido una matriz."""
        if self.stack_shape:
            raise ValueError(f"{user} necesita una sola matriz. Elige una con pila[i].")

    def __getitem__(self, index: Any) -> "ConfusionMatrix":
        if not self.stack_shape or (
            isinstance(index, tuple) and len(index) > len(self.stack_shape)
        ):
            raise TypeError(
                "Los corchetes eligen matrices de una pila. Para leer una celda usa "
                "cm.count(real, predicha) o cm.counts[i, j]."
            )
        return self.with_counts(self.storage[index])

    def __add__(self, other: "ConfusionMatrix") -> "ConfusionMatrix":
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        if self.grouped or other.grouped:
            raise ValueError(
                "Al sumar matrices hechas con groups= se perderían los grupos. Junta las filas y "
                "construye una sola matriz."
            )
        positive = other.positive if self.positive is None else self.positive
        if other.positive not in (None, positive):
            raise ValueError(
                f"Una matriz tiene por clase positiva {positive!r} y la otra, {other.positive!r}. "
                "Constrúyelas con el mismo positive=."
            )
        labels = _joint_labels(self.labels, other.labels)
        counts = self._aligned(labels) + other._aligned(labels)
        weighted = self.weighted or other.weighted
        return self.unchecked(counts, labels, positive=positive, weighted=weighted)

    def __radd__(self, other: int) -> "ConfusionMatrix":
        """Permite ``sum(matrices)``, que empieza por 0."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self.labels == other.labels and np.array_equal(self.counts, other.counts)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Una matriz de confusión no se modifica: construye otra.")

    def __repr__(self) -> str:
        return tables.text(self.counts, self.labels) if self._fits() else self._summary()

    def _repr_html_(self) -> str | None:
        return tables.html(self.counts, self.labels) if self._fits() else None

    def _fits(self) -> bool:
        return not self.stack_shape and len(self.labels) <= tables.MAX_CLASSES_SHOWN

    def _summary(self) -> str:
        classes = f"{len(self.labels)} clases: {listing(self.labels)}"
        if self.stack_shape:
            return f"Pila de {' × '.join(map(str, self.stack_shape))} matrices de {classes}"
        return f"Matriz de confusión de {classes}. Usa .to_frame() para verla."

    def _position(self, label: Label) -> int:
        if label not in self.labels:
            raise ValueError(
                f"{label!r} no es ninguna de las clases, que son {listing(self.labels)}."
            )
        return self.labels.index(label)

    def _aligned(self, labels: Labels) -> Array:
        if labels == self.labels:
            return self.counts
        position = {label: code for code, label in enumerate(labels)}
        where = np.array([position[label] for label in self.labels])
        counts = np.zeros((*self.stack_shape, len(labels), len(labels)), self.counts.dtype)
        counts[..., where[:, None], where] = self.counts
        return counts


def _checked(counts: ArrayLike, labels: Column | None) -> tuple[Array, Labels]:
    if isinstance(table := as_pandas(counts), pd.DataFrame):
        counts, labels = read_frame(table, labels)
    try:
        array = np.array(counts)
    except ValueError:
        raise ValueError("Las filas de la matriz no tienen todas la misma longitud.") from None
    if array.ndim < 2 or array.shape[-1] != array.shape[-2] or not array.size:
        raise ValueError(
            f"Una matriz de confusión es cuadrada, pero la forma recibida es {array.shape}. Si "
            "tienes etiquetas y no recuentos, usa confusion_matrix(y_true, y_pred)."
        )
    if array.dtype.kind not in "iuf" or not np.isfinite(array).all() or array.min() < 0:
        raise ValueError("Los recuentos deben ser números finitos y no negativos.")
    classes = class_names(range(array.shape[-1]) if labels is None else labels)
    if len(classes) != array.shape[-1]:
        raise ValueError(
            f"labels nombra {len(classes)} clases y la matriz tiene {array.shape[-1]}."
        )
    return array.astype(float if array.dtype.kind == "f" else np.int64, copy=False), classes


def _joint_labels(first: Labels, second: Labels) -> Labels:
    known = set(first)
    new = tuple(label for label in second if label not in known)
    if not new:
        return first
    check_spelling(first, new, "la segunda matriz")
    return FoundLabels(class_names(first + new, "la suma de las matrices"))
