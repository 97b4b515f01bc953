"""La permutación emparejada: si dos modelos valen lo mismo, da igual cuál dio cada respuesta."""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array, FloatArray, IntArray
from ..confusion import from_cells
from ..metrics import Metric
from .adverse import adverse_cases
from .dirichlet import dirichlet_limits
from .draws import batches, frozen
from .proportions import shares_total
from .results import Tested
from .sample import Sample, measure

#: Mientras el p-valor esté a menos de tantos errores típicos del umbral, se sortea el doble...
DOUBT = 4
#: ...hasta tantas veces.
DOUBLINGS = 5


def swap_tests(
    sample: Sample, metrics: list[Metric], level: float, size: int, rng: np.random.Generator
) -> dict[Metric, Tested]:
    """El intervalo y el p-valor de la diferencia en cada métrica de la matriz."""
    cases, results = adverse_cases(sample, metrics), {}
    limits = dirichlet_limits(sample, cases, level, size, rng)
    for metric, null in _swapped(sample, metrics, rng, size).items():
        difference, variance = float(measure(metric, sample.observed)), 0.0
        if not shares_total(sample, metric):
            towards_zero = cases[metric][difference < 0]
            variance = max(sample.jackknife(metric).variance, 2 * towards_zero.effect**2)

        def more(n: int, metric: Metric = metric) -> FloatArray:
            return _swapped(sample, [metric], rng, n)[metric]

        tested = settled_pvalue(difference, null, more, level, variance)
        results[metric] = Tested(limits[metric], *tested)
    return results


def settled_pvalue(
    difference: float,
    null: FloatArray,
    more: Callable[[int], FloatArray],
    level: float,
    variance: float = 0.0,
) -> tuple[float, bool]:
    """El p-valor medio, bilateral, frente a las permutaciones ``null``, y si es el mínimo posible.

    Si queda tan cerca de ``1 - level`` que decidiría la semilla, se piden ``more``.
    """
    for remaining in range(DOUBLINGS, -1, -1):
        count = _mid_count(abs(difference), np.abs(null), _widening(null, variance))
        pvalue, error = count / (len(null) + 1), math.sqrt(level * (1 - level) / len(null))
        if not remaining or abs(pvalue - (1 - level)) > DOUBT * error:
            break
        null = np.append(null, more(len(null)))
    return pvalue, count == 1


def _mid_count(observed: float, distances: FloatArray, widening: float) -> float:
    """Cuántas permutaciones, con la real, llegan a ``observed``; las que lo igualan, por mitades.

    Si nada lo supera cuentan enteras, para que un 5 a 0 no sea concluyente. Entre dos valores
    posibles se interpola: si no, ensancharlas una pizca desharía de golpe todos los empates.
    """
    # Con menos cifras, el último decimal no decide un empate.
    every = np.append(np.where(np.isnan(distances), np.inf, distances), observed)
    every = every.round(13).astype(np.float32).astype(float)
    values, times = np.unique(every, return_counts=True)
    counts = times[::-1].cumsum()[::-1] - np.append(times[:-1] - 1, 0) / 2
    return float(np.floor(np.interp(every[-1] / widening, values, counts)))


def _widening(null: FloatArray, variance: float) -> float:
    """Por cuánto hay que multiplicar las permutaciones si su varianza no llega a ``variance``.

    Pasa cuando dos modelos valen lo mismo sin ser intercambiables.
    """
    squares = null[np.isfinite(null)] ** 2
    return math.sqrt(max(1, variance / squares.mean())) if squares.any() else 1


def _swapped(
    sample: Sample, metrics: list[Metric], rng: np.random.Generator, size: int
) -> dict[Metric, FloatArray]:
    """La diferencia en cada métrica tras intercambiar los dos modelos en unas unidades al azar."""
    values = {metric: np.empty(size) for metric in metrics}
    # Intercambiar dos respuestas iguales no cambia nada.
    units = sample.units * (sample.per_unit(sample.cells[0] != sample.cells[1]) > 0)
    pair = sample.cells.ravel(), sample.cells[::-1].ravel()
    for part in batches(sample, size):
        moved = sample.rows(_halves(units, part.stop - part.start, rng))
        rows = np.hstack([sample.rows(sample.units) - moved, moved])
        tables = [from_cells(cells, rows, sample.labels, sample.positive) for cells in pair]
        for metric, row in values.items():
            row[part] = measure(metric, tables)
    return values


def _halves(units: IntArray, size: int, rng: np.random.Generator) -> Array:
    """Cuántas caras salen, ``size`` veces, al lanzar ``units`` monedas de cada tipo."""
    # Hasta 63 monedas caben en los bits de un entero al azar, que es mucho más rápido.
    many = units > 63
    masks = (np.uint64(1) << np.where(many, 0, units).astype(np.uint64)) - np.uint64(1)
    bits = rng.integers(2**63, size=(size, len(units)), dtype=np.uint64)
    heads: FloatArray = np.bitwise_count(bits & masks).astype(float)
    heads[:, many] = frozen(rng).binomial(units[many], 0.5, (size, np.count_nonzero(many)))
    return heads
