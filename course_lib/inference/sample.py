"""El conjunto de prueba reducido a lo que se sortea: unidades independientes y sus celdas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
import pandas as pd
import scipy

from ..arrays import Array, BoolArray, FloatArray, IntArray, ratio
from ..confusion import ConfusionMatrix, from_cells
from ..labels import Label, Labels, is_zero_one
from ..metrics import Metric, evaluate
from .checks import check_groups

#: Una matriz, o una pila, por cada modelo: uno al estimar y dos al comparar.
Tables: TypeAlias = Sequence[ConfusionMatrix]
#: Si hay más clases de unidad que estas, el jackknife las reparte al azar en otros tantos bloques.
LEFT_OUT = 200


class Jackknife(NamedTuple):
    """La varianza y el sesgo de una métrica, y si queda definida se quite lo que se quite."""

    variance: float
    bias: float
    complete: bool


@dataclass(frozen=True, eq=False)
class Sample:
    """Las filas de prueba, resumidas en cuántas hay de cada tipo.

    El tipo ``j`` cae en la celda ``cells[i, j]`` de la matriz del modelo ``i``. Una unidad es lo
    que se sortea, y de cada clase de unidad hay ``units`` iguales. Sin grupos, las unidades son
    las filas; con ellos, ``rows_per_unit[j, u]`` dice cuántas de tipo ``j`` trae un grupo ``u``.
    """

    labels: Labels
    positive: Label | None
    cells: IntArray
    units: IntArray
    rows_per_unit: Any = None

    @classmethod
    def of_matrix(cls, cm: ConfusionMatrix) -> Self:
        """La muestra de un solo modelo."""
        cells = np.flatnonzero(cm.counts)
        names = _at_least_two(cm.labels), cm.positive
        if cm.grouped is None:
            return cls(*names, cells[np.newaxis], cm.counts.ravel()[cells].astype(np.int64))
        kinds, _ = pd.factorize(cm.grouped.cells, sort=True)
        return cls(*names, cells[np.newaxis], *_group_units(kinds, cm.grouped.groups))

    @classmethod
    def of_pair(
        cls, codes: list[IntArray], labels: Labels, positive: Label | None, groups: IntArray | None
    ) -> Self:
        """La muestra de dos modelos: el tipo de una fila es su clase y sus dos predicciones."""
        k = len(labels)
        triple = (codes[0].astype(np.int64, copy=False) * k + codes[1]) * k + codes[2]
        kinds, triples = pd.factorize(triple, sort=True)
        true, a, b = triples // k**2, triples // k % k, triples % k
        cells = np.stack([true * k + a, true * k + b]).astype(np.intp)
        units = (np.bincount(kinds), None) if groups is None else _group_units(kinds, groups)
        return cls(_at_least_two(labels), positive, cells, *units)

    @property
    def is_grouped(self) -> bool:
        return self.rows_per_unit is not None

    @property
    def footprint(self) -> int:
        """Cuántos números ocupa una réplica."""
        return max(self.cells.shape[1], len(self.units), len(self.labels))

    @cached_property
    def observed(self) -> Tables:
        """Las matrices del conjunto de prueba."""
        return self.tables(self.rows(self.units))

    @cached_property
    def total(self) -> float:
        """El número de filas."""
        return float(self.observed[0].total)

    @cached_property
    def ungrouped(self) -> Self:
        """Las mismas filas, tomadas como independientes."""
        if not self.is_grouped:
            return self
        return replace(self, units=self.rows(self.units).astype(np.int64), rows_per_unit=None)

    def rows(self, weights: Array) -> FloatArray:
        """Las filas de cada tipo que resultan de dar estos pesos a las unidades."""
        rows = weights.astype(float, copy=False)
        return (self.rows_per_unit @ rows.T).T if self.is_grouped else rows

    def per_unit(self, values: Array) -> FloatArray:
        """Lo que suma cada clase de unidad, si cada tipo de fila vale ``values``."""
        floats = values.astype(float)
        return self.rows_per_unit.T @ floats if self.is_grouped else floats

    def in_one_group(self) -> BoolArray:
        """De cada tipo de fila, si todos los casos de su clase real son del mismo grupo."""
        true, k = self.cells[0] // len(self.labels), len(self.labels)
        of_class = scipy.sparse.eye_array(k, format="csc")[:, true]
        groups = (of_class @ self.rows_per_unit > 0) @ self.units
        return np.asarray(groups[true] == 1)

    def tables(self, rows: FloatArray) -> Tables:
        """Las matrices que tienen estas filas de cada tipo."""
        return [from_cells(model, rows, self.labels, self.positive) for model in self.cells]

    def jackknife(self, metric: Metric) -> Jackknife:
        """Repite la métrica quitando una unidad cada vez."""
        tables, times = self._left_out
        values = measure(metric, tables)
        defined = np.isfinite(values)
        values, times = values[defined], times[defined]
        if (others := float(times.sum() - 1)) < 1:
            return Jackknife(0, 0, complete=False)
        mean = np.average(values, weights=times)
        variance = np.average((values - mean) ** 2, weights=times)
        bias = others * float(mean - measure(metric, self.observed))
        return Jackknife(others * variance, bias, bool(defined.all()))

    @cached_property
    def _left_out(self) -> tuple[Tables, IntArray]:
        """Las matrices sin cada clase de unidad, o sin cada bloque, y cuántos hay iguales."""
        removed: Array
        if len(self.units) <= LEFT_OUT:
            removed, times = np.eye(len(self.units), dtype=np.int64), self.units
        else:
            blocks = np.random.default_rng(0).multinomial(
                self.units, np.full(LEFT_OUT, 1 / LEFT_OUT)
            )
            removed, times = blocks.T, np.ones(LEFT_OUT, dtype=np.intp)
        rows = self.rows(self.units - removed)
        rows *= np.nan_to_num(ratio(self.total, rows.sum(axis=1, keepdims=True)), posinf=0)
        return self.tables(rows), times


def measure(metric: Metric, tables: Tables) -> FloatArray:
    """La métrica del único modelo o, si hay dos, la del primero menos la del segundo."""
    values = [evaluate(metric, table) for table in tables]
    with np.errstate(invalid="ignore"):
        return values[0] if len(values) == 1 else values[0] - values[1]


def _group_units(kinds: IntArray, groups: IntArray) -> tuple[IntArray, Any]:
    """Junta los grupos de igual contenido: un millón de parejas de filas son unos pocos tipos."""
    table = scipy.sparse.csc_array((np.ones(len(kinds), dtype=np.int64), (kinds, groups)))
    check_groups(table.shape[1])
    # La huella de un grupo suma un número fijo de 64 bits por cada una de sus filas.
    keys = np.random.default_rng(0).integers(-(2**63), 2**63, table.shape[0])
    prints = np.asarray(table.T @ keys)
    _, first, units = np.unique(prints, return_index=True, return_counts=True)
    return units, table[:, first].tocsr().astype(float)


def _at_least_two(labels: Labels) -> Labels:
    """Con una sola clase no hay celda para un error, y sin embargo podría cometerse."""
    if len(labels) > 1:
        return labels
    (only,) = labels
    if isinstance(only, str):
        return only, f"no {only}"
    return only, type(only)(not only) if is_zero_one(labels) else only + 1
