"""La permutación emparejada: si dos modelos valen lo mismo, da igual cuál dio cada respuesta."""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array, FloatArray, IntArray
from ..confusion import from_cells
from ..metrics import Metric
from .adverse import AdverseCase, adverse_cases, row_swings
from .dirichlet import dirichlet_limits
from .draws import batches, frozen
from .groups import Groups
from .proportions import shares_total
from .results import Tested
from .sample import Sample, measure

#: Mientras el p-valor esté a menos de tantos errores típicos del umbral, se sortea el doble...
DOUBT = 4
#: ...hasta tantas veces.
DOUBLINGS = 5
ANY_VARIANCE = 0.0, math.inf


def swap_tests(
    sample: Sample, metrics: list[Metric], level: float, size: int, rng: np.random.Generator
) -> dict[Metric, Tested]:
    """El intervalo y el p-valor de la diferencia en cada métrica de la matriz."""
    cases, results = adverse_cases(sample, metrics), {}
    limits = dirichlet_limits(sample, cases, level, size, rng)
    for metric, null in _swapped(sample, metrics, rng, size).items():
        difference, variances = float(measure(metric, sample.observed)), ANY_VARIANCE
        if not shares_total(sample, metric):
            variances = _plausible_variances(sample, metric, cases[metric], difference)

        def more(n: int, metric: Metric = metric) -> FloatArray:
            return _swapped(sample, [metric], rng, n)[metric]

        tested = settled_pvalue(difference, null, more, level, variances)
        results[metric] = Tested(limits[metric], *tested)
    return results


def _plausible_variances(
    sample: Sample, metric: Metric, cases: tuple[AdverseCase, AdverseCase], difference: float
) -> tuple[float, float]:
    """Entre qué valores estaría la varianza de las permutaciones, con modelos intercambiables.

    La mayor cuenta con el caso adverso, y con que permutar convierte en ruido la propia diferencia.
    """
    seen, unseen = sample.jackknife(metric), cases[difference < 0].effect ** 2
    least, swing = max(seen.variance, 2 * unseen), row_swings(sample, cases)
    if not (seen.complete and swing.any()):
        return least, math.inf
    units = Groups(sample.per_unit(swing), sample.per_unit(swing**2), sample.units)
    return least, max(least, seen.variance + unseen + difference**2 / units.freedom)


def settled_pvalue(
    difference: float,
    null: FloatArray,
    more: Callable[[int], FloatArray],
    level: float,
    variances: tuple[float, float] = ANY_VARIANCE,
) -> tuple[float, bool]:
    """El p-valor medio, bilateral, frente a las permutaciones ``null``, y si es el mínimo posible.

    Si queda tan cerca de ``1 - level`` que decidiría la semilla, se piden ``more``.
    """
    for remaining in range(DOUBLINGS, -1, -1):
        count = _mid_count(abs(difference), np.abs(null), _scale(null, variances))
        pvalue, error = count / (len(null) + 1), math.sqrt(level * (1 - level) / len(null))
        if not remaining or abs(pvalue - (1 - level)) > DOUBT * error:
            break
        null = np.append(null, more(len(null)))
    return pvalue, count == 1


def _mid_count(observed: float, distances: FloatArray, scale: float) -> float:
    """Cuántas permutaciones, con la real, llegan a ``observed``; las que lo igualan, por mitades.

    Si nada lo supera cuentan enteras, para que un 5 a 0 no sea concluyente. Entre dos valores
    posibles se interpola: si no, ensancharlas una pizca desharía de golpe todos los empates.
    """
    # Con menos cifras, el último decimal no decide un empate.
    every = np.append(np.where(np.isnan(distances), np.inf, distances), observed)
    every = every.round(13).astype(np.float32).astype(float)
    values, times = np.unique(every, return_counts=True)
    counts = times[::-1].cumsum()[::-1] - np.append(times[:-1] - 1, 0) / 2
    return float(np.floor(np.interp(every[-1] / scale, values, counts)))


def _scale(null: FloatArray, variances: tuple[float, float]) -> float:
    """Por cuánto hay que multiplicar las permutaciones para que su varianza caiga entre esas dos.

    Se sale cuando los modelos no son intercambiables, como si cada uno favorece a una clase.
    """
    squares = null[np.isfinite(null)] ** 2
    return math.sqrt(np.clip(squares.mean(), *variances) / squares.mean()) if squares.any() else 1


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
