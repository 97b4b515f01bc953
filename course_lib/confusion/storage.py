"""Las formas de guardar los recuentos de una matriz, o de una pila.

Con mil clases, casi todo el millón de celdas está vacío, y las métricas solo piden la diagonal y
los totales. Por eso una pila de réplicas no construye sus ``counts`` hasta que alguien los lee.
Una celda se nombra con ``real * k + predicha``.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from ..arrays import Array, IntArray

#: Da el peso de cada una de unas celdas.
Weight: TypeAlias = Callable[[IntArray], Array]
#: De cada clase, sus aciertos, sus casos reales o las veces que se predice.
Margin: TypeAlias = Literal["diagonal", "true", "predicted"]


class Storage(ABC):
    """Los recuentos de unas matrices de ``k`` clases, apiladas con la forma ``shape``."""

    def __init__(self, k: int, shape: tuple[int, ...]) -> None:
        self.k, self.shape = k, shape
        self._margins: dict[Margin, Array] = {}

    def margin(self, name: Margin) -> Array:
        """Un margen de cada matriz. Solo se calcula la primera vez."""
        if name not in self._margins:
            self._margins[name] = self._compute(name)
        return self._margins[name]

    @abstractmethod
    def _compute(self, name: Margin) -> Array: ...

    @abstractmethod
    def entries(self) -> tuple[IntArray, Array]:
        """Las celdas que se usan y sus valores. Si una se repite, sus valores se suman."""

    @abstractmethod
    def pick(self, index: Any) -> "Storage":
        """Las matrices de la pila que elige ``index``."""

    @cached_property
    def counts(self) -> Array:
        return _sum_into(*self.entries(), self.k**2).reshape(*self.shape, self.k, self.k)

    @cached_property
    def total(self) -> Any:
        return np.einsum("...i->...", self.margin("true"))

    def __getitem__(self, index: Any) -> "Storage":
        return Part(self, index)

    def weighted_sum(self, weight: Weight) -> Any:
        """La suma de las celdas de cada matriz, cada una por su peso."""
        cells, values = self.entries()
        return np.einsum("...j,...j->...", values, weight(cells))

    def dot(self, table: Array) -> Any:
        """Lo mismo, con los pesos en una tabla k × k."""
        return self.weighted_sum(table.take)

    def cell(self, true: int, predicted: int) -> Any:
        """El valor de una celda en cada matriz."""
        return self.weighted_sum(lambda cells: cells == true * self.k + predicted)


class Dense(Storage):
    """Todas las celdas, en un array ``(..., k, k)``."""

    def __init__(self, counts: Array) -> None:
        super().__init__(counts.shape[-1], counts.shape[:-2])
        self.counts = counts

    def _compute(self, name: Margin) -> Array:
        if name == "diagonal":
            return self.counts.diagonal(axis1=-2, axis2=-1)
        kept = "i" if name == "true" else "j"
        return np.asarray(np.einsum(f"...ij->...{kept}", self.counts))

    def entries(self) -> tuple[IntArray, Array]:
        return np.arange(self.k**2), self.counts.reshape(*self.shape, self.k**2)

    def pick(self, index: Any) -> Storage:
        return Dense(self.counts[index])

    __getitem__ = pick

    def dot(self, table: Array) -> Any:
        return np.einsum("...ij,ij->...", self.counts, table)

    def cell(self, true: int, predicted: int) -> Any:
        return self.counts[..., true, predicted][()]


class Sparse(Storage):
    """La matriz ``b`` vale ``values[b, j]`` en la celda ``cells[j]``, o en ``cells[b, j]``."""

    def __init__(self, k: int, cells: IntArray, values: Array) -> None:
        super().__init__(k, values.shape[:-1])
        self.cells, self.values = cells, values

    def _compute(self, name: Margin) -> Array:
        true, predicted = np.divmod(self.cells, self.k)
        if name != "diagonal":
            return _sum_into(true if name == "true" else predicted, self.values, self.k)
        if (hits := true == predicted).ndim == 1:
            return _sum_into(true[hits], self.values[..., hits], self.k)
        return _sum_into(true, self.values * hits, self.k)

    @cached_property
    def total(self) -> Any:
        return np.einsum("...j->...", self.values, dtype=float)

    def entries(self) -> tuple[IntArray, Array]:
        return self.cells, self.values

    def pick(self, index: Any) -> Storage:
        return Sparse(self.k, *(a[index] if a.ndim > 1 else a for a in self.entries()))


class Enlarged(Storage):
    """Unas matrices con unos casos más, cada una multiplicada por su ``scale``.

    Los márgenes de ``base`` no se recalculan: sirven para todo lo que se le quiera añadir.
    """

    def __init__(self, base: Storage, extra: Storage, scale: Array) -> None:
        super().__init__(base.k, scale.shape)
        self.base, self.extra, self.scale = base, extra, scale[..., np.newaxis]

    def _compute(self, name: Margin) -> Array:
        both: Array = np.add(self.base.margin(name), self.extra._compute(name), dtype=float)
        both *= self.scale
        return both

    @cached_property
    def total(self) -> Any:
        return (self.base.total + self.extra.total) * self.scale[..., 0]

    def entries(self) -> tuple[IntArray, Array]:
        pairs = zip(self.base.entries(), self.extra.entries(), strict=True)
        cells, values = (_side_by_side(*pair, self.shape) for pair in pairs)
        return cells, values * self.scale

    def pick(self, index: Any) -> Storage:
        base, extra = (part.pick(index) if part.shape else part for part in (self.base, self.extra))
        return Enlarged(base, extra, self.scale[index][..., 0])

    def weighted_sum(self, weight: Weight) -> Any:
        both = self.base.weighted_sum(weight) + self.extra.weighted_sum(weight)
        return both * self.scale[..., 0]


class OnlyMargins(Storage):
    """Unas matrices de las que solo se han sorteado los márgenes. Sus celdas son NaN."""

    def __init__(self, diagonal: Array, true: Array, predicted: Array) -> None:
        super().__init__(diagonal.shape[-1], diagonal.shape[:-1])
        arrays = np.broadcast_arrays(diagonal, true, predicted)
        self.known: dict[Margin, Array] = dict(zip(get_args(Margin), arrays, strict=True))

    def _compute(self, name: Margin) -> Array:
        return self.known[name]

    def entries(self) -> tuple[IntArray, Array]:
        return np.zeros(1, dtype=np.intp), np.full((*self.shape, 1), np.nan)

    def pick(self, index: Any) -> Storage:
        return OnlyMargins(*(margin[index] for margin in self.known.values()))


class Part(Storage):
    """Unas matrices de una pila. Comparten sus márgenes, que se calculan una vez para todas."""

    def __init__(self, whole: Storage, index: Any) -> None:
        super().__init__(whole.k, np.shape(whole.total[index]))
        self.whole, self.index = whole, index

    def _compute(self, name: Margin) -> Array:
        return np.asarray(self.whole.margin(name)[self.index])

    def entries(self) -> tuple[IntArray, Array]:
        return self.whole.pick(self.index).entries()

    def pick(self, index: Any) -> Storage:
        return self.whole.pick(self.index).pick(index)


def _side_by_side(left: Array, right: Array, shape: tuple[int, ...]) -> Array:
    """Junta los dos arrays por su último eje; el que no sea una pila se repite en cada matriz."""
    width = left.shape[-1]
    both = np.empty((*shape, width + right.shape[-1]), np.result_type(left, right))
    both[..., :width], both[..., width:] = left, right
    return both


def _sum_into(bins: IntArray, values: Array, size: int) -> Array:
    """Suma, en cada matriz de la pila, los valores que van a la misma casilla."""
    shape = values.shape[:-1]
    if not shape:
        return np.bincount(bins, values, size)
    if bins.ndim == 1 and size <= 8:  # con pocas casillas, un producto de matrices es más rápido
        return np.asarray(values @ np.eye(size).take(bins, axis=0))
    starts = size * np.arange(np.prod(shape, dtype=int))
    sums = np.bincount((starts[:, None] + bins).ravel(), values.ravel(), size * len(starts))
    return sums.reshape(*shape, size)
