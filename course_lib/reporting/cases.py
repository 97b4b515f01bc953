"""Los datos de un informe, ya comprobados: la verdad, los modelos, los grupos y los subgrupos."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..arrays import BoolArray, FloatArray, IntArray, ratio
from ..confusion import ConfusionMatrix, from_cells
from ..labels import Label, Labels, class_scores
from ..metrics import Metric, facts, higher_is_better

#: Una columna ya codificada: volver a leerla no obliga a comparar sus textos.
Coded: TypeAlias = "pd.Categorical[Any]"
#: Las puntuaciones de la clase positiva o, si no la hay, una tabla con una columna por clase.
Scores: TypeAlias = FloatArray | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Model:
    """Las respuestas de un modelo y, si las hay, sus puntuaciones."""

    predicted: Coded
    scores: Scores | None
    matrix: ConfusionMatrix

    @cached_property
    def has_probabilities(self) -> bool:
        if isinstance(self.scores, pd.DataFrame) and not sums_to_one(self.scores):
            return False
        return self.scores is not None and in_unit_range(self.scores)

    @cached_property
    def weakest_first(self) -> IntArray:
        """Los códigos de las clases con casos reales, de menor a mayor sensibilidad."""
        sizes = self.matrix.true_totals
        order = np.lexsort((-sizes, ratio(self.matrix.diagonal, sizes)))
        return order[: np.count_nonzero(sizes)]

    @property
    def only_answer(self) -> Label | None:
        """La clase que responde a todos los casos, si solo usa una."""
        used = np.flatnonzero(self.matrix.predicted_totals)
        return self.matrix.labels[used[0]] if len(used) == 1 else None


@dataclass(frozen=True, eq=False)
class Cases:
    """Una fila por caso. ``notes`` dice qué se ha supuesto; ``warnings``, qué falta."""

    true: Coded
    labels: Labels
    positive: Label | None
    models: dict[str, Model]
    groups: IntArray | None
    #: Las columnas por las que se desglosa el resultado, por su nombre.
    by: dict[str, Coded]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    is_out_of_fold: bool

    @cached_property
    def sizes(self) -> IntArray:
        """Los casos reales de cada clase."""
        return np.bincount(self.true.codes, minlength=len(self.labels))

    @cached_property
    def is_positive(self) -> BoolArray:
        return np.asarray(self.true == self.positive)

    @property
    def n_groups(self) -> int | None:
        return None if self.groups is None else int(self.groups.max()) + 1

    @property
    def majority(self) -> Label:
        return self.labels[int(self.sizes.argmax())]

    @property
    def has_contrast(self) -> bool:
        """¿Hay casos reales de más de una clase y, si hay clase positiva, alguno suyo?"""
        several = np.count_nonzero(self.sizes) > 1
        return bool(several and (self.positive is None or self.is_positive.any()))

    @property
    def has_two_of_each(self) -> bool:
        """Sin dos filas, o dos grupos, de cada clase que aparece no se pueden comparar dos AUC."""
        truth = self.true.codes if self.positive is None else self.is_positive
        if self.groups is not None:
            truth = np.unique(self.groups * len(self.labels) + truth) % len(self.labels)
        return 1 not in np.bincount(truth)

    def higher_is_better(self, metric: Metric) -> bool:
        declared = facts(metric).higher_is_better
        first = next(iter(self.models.values()))
        return higher_is_better(metric, first.matrix) if declared is None else declared

    def always(self, answer: Label) -> Coded:
        """Las predicciones de quien responde siempre lo mismo."""
        codes = np.full(len(self.true), self.labels.index(answer))
        return pd.Categorical.from_codes(codes, dtype=self.true.dtype)

    def matrix_of_always(self, answer: Label) -> ConfusionMatrix:
        """La matriz de quien responde siempre lo mismo."""
        k = len(self.labels)
        cells = np.arange(k) * k + self.labels.index(answer)
        return from_cells(cells, self.sizes, self.labels, self.positive)

    def frequencies(self, columns: Labels) -> pd.DataFrame:
        """Las probabilidades de quien anuncia a todos los casos la frecuencia de cada clase."""
        share = dict(zip(self.labels, self.sizes / len(self.true), strict=True))
        row = [share.get(label, 0.0) for label in columns]
        table = np.broadcast_to(row, (len(self.true), len(columns)))
        return pd.DataFrame(table, columns=list(columns), copy=False)


def column_of(scores: pd.DataFrame, label: Label) -> FloatArray:
    """Por posición: entre corchetes, pandas tomaría ``True`` por una máscara."""
    names: list[Any] = list(scores.columns)
    return np.asarray(scores, dtype=float)[:, names.index(label)]


def in_unit_range(scores: Scores) -> bool:
    values = np.asarray(scores)
    return bool(values.min() >= 0 and values.max() <= 1)


def sums_to_one(scores: pd.DataFrame) -> bool:
    try:
        anyone = np.zeros(len(scores), dtype=int)
        class_scores(anyone, scores.to_numpy(), range(scores.shape[1]), probabilities=True)
    except ValueError:
        return False
    return True


def categorical(codes: IntArray, labels: Labels) -> Coded:
    return pd.Categorical.from_codes(codes, pd.Index(labels, dtype=object))
