"""Intervalos y comparaciones de Brier y de la pérdida logarítmica, que son medias de filas."""

import math

import numpy as np
from scipy import special

from ..arrays import Array, FloatArray, IntArray
from ..batches import batch_sizes
from .checks import tail_probability
from .groups import Groups
from .influence import Losses
from .results import Limits, Tested
from .swaps import settled_pvalue

#: Con más unidades que estas, las permutaciones las mueven por bloques formados al azar.
SWAPPED = 1000

_INFINITE = "Alguna fila da probabilidad 0 a su clase real, y su pérdida es infinita."
_CERTAIN = (
    "Hay probabilidades de 0 o 1. El intervalo supone que no fallan nunca: un solo fallo haría "
    "infinita la pérdida."
)


def mean_limits(losses: Losses, floor: float, groups: IntArray | None, level: float) -> Limits:
    """Los límites de una pérdida media, o de una diferencia, que no baja de ``floor``."""
    rows, tail = losses.rows, tail_probability(level)
    if not np.isfinite(rows).all():
        return Limits(math.nan, math.nan, (_INFINITE,))
    errors, rows_per_case = rows - losses.value, 1.0
    notes = () if np.isfinite(losses.if_mislabelled).all() else (_CERTAIN,)
    if max(np.abs(errors).max(), abs(slip := _mislabelled(losses) - losses.value)) < 1e-12:
        return Limits(losses.value, losses.value, (*notes, "Todas las filas valen lo mismo."))
    if groups is not None:
        units = Groups.of_rows(np.ones(len(rows)), groups)
        by_groups, by_rows = units.variance(np.bincount(groups, errors)), float(errors @ errors)
        rows_per_case = units.design_effect(by_groups, by_rows, slip)
        # El caso adverso pesa rows_per_case filas. Las demás se reescalan para que, con tan pocos
        # casos, su media tenga la varianza que se mide entre grupos, corregida con su t.
        seen = max(1, by_groups * units.penalty(level) / (by_rows or 1))
        errors *= math.sqrt(seen / rows_per_case)
    cases, worst = len(rows) / rows_per_case, _adverse(losses, rows_per_case) - losses.value
    low = losses.value - _margin(-errors, -worst[0], cases, tail)
    high = losses.value + _margin(errors, worst[1], cases, tail)
    return Limits(max(low, floor), min(high, losses.ceiling), notes)


def compare_losses(
    a: Losses, b: Losses, groups: IntArray | None, level: float, size: int, rng: np.random.Generator
) -> Tested:
    """El intervalo de la diferencia y su p-valor.

    Intercambiar los dos modelos en una fila, o en un grupo, cambia el signo de su diferencia. Las
    permutaciones se ensanchan con el caso adverso: un modelo demasiado seguro pierde mucho en muy
    pocas filas, y la muestra puede no traer ninguna.
    """
    with np.errstate(invalid="ignore"):
        gaps = Losses(a.rows - b.rows, a.if_mislabelled - b.if_mislabelled, a.ceiling)
    limits = mean_limits(gaps, -a.ceiling, groups, level)
    if math.isnan(limits.low):
        return Tested(limits, math.nan)
    sums: Array = gaps.rows if groups is None else np.bincount(groups, gaps.rows)
    if len(sums) > SWAPPED:
        blocks = np.bincount(rng.permutation(len(sums)) % SWAPPED, sums)
        # Se les da la varianza de las unidades, para que el p-valor no dependa del reparto.
        sums = blocks * math.sqrt((sums @ sums) / (blocks @ blocks or 1))
    lowest, highest = _adverse(gaps)
    adverse = min(lowest, 0) if gaps.value > 0 else max(highest, 0)
    variance = float(sums @ sums + adverse**2) / len(gaps.rows) ** 2

    def swapped(size: int) -> FloatArray:
        shapes = ((n, len(sums)) for n in batch_sizes(size, len(sums)))
        totals = [(2.0 * rng.integers(2, size=shape) - 1) @ sums for shape in shapes]
        return np.concatenate(totals, dtype=float) / len(gaps.rows)

    tested = settled_pvalue(gaps.value, swapped(size), swapped, level, (variance, math.inf))
    return Tested(limits, *tested)


def _adverse(losses: Losses, rows_per_case: float = 1) -> FloatArray:
    """Hacia cada lado, un caso de las peores filas o, si es peor, de unas con otra clase real."""
    size = min(round(rows_per_case), len(losses.rows))
    rows, typical = np.sort(losses.rows), _mislabelled(losses)
    return np.array([min(rows[:size].mean(), typical), max(rows[-size:].mean(), typical)])


def _mislabelled(losses: Losses) -> float:
    """La pérdida media que tendrían las filas si su clase real fuera otra."""
    imagined = losses.if_mislabelled[np.isfinite(losses.if_mislabelled)]
    return float(imagined.mean()) if len(imagined) else losses.value


def _margin(errors: FloatArray, adverse: float, cases: float, tail: float) -> float:
    """Cuánto puede subir la media: una gamma con los tres momentos del bootstrap bayesiano."""
    share = 1 / (cases + 1)
    shift = share * adverse
    centred = errors - shift
    squares = centred * centred
    second = (1 - share) * squares.mean() + share * (adverse - shift) ** 2
    third = (1 - share) * (squares @ centred) / len(centred) + share * (adverse - shift) ** 3
    if second < 1e-30:
        return max(0, shift)
    deviation = math.sqrt(second / cases)
    # La asimetría de una media con pesos de Dirichlet, y la gamma que la tiene.
    skew = 2 * third / second**1.5 / math.sqrt(cases + 3)
    shape = 4 / max(skew**2, 1e-8)
    quantile = special.gammaincinv(shape, 1 - tail if skew > 0 else tail)
    return float(max(0, shift + deviation * abs(quantile - shape) / math.sqrt(shape)))
