"""Intervalos y comparaciones del AUC y de la precisión media, a partir de su varianza."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from ..arrays import FloatArray, IntArray
from .checks import tail_probability
from .groups import Groups
from .influence import Area
from .results import Comparison, Interval, t_comparison

_NO_VARIANCE = (
    "La varianza no está definida con un solo positivo o un solo negativo (o si todos son del "
    "mismo grupo). Hacen falta al menos dos de cada clase."
)
_NO_SPREAD = "La varianza estimada es 0: el resultado no mide la incertidumbre."


class Spread(NamedTuple):
    """Cuánto varía un área, o una diferencia de áreas, y cuánto la movería un caso más."""

    variance: float
    freedom: float
    #: El peso del caso adverso y su cuadrado. El caso va casi entero a la clase menor.
    weight: float
    squared_weight: float


def has_variance(area: Area, groups: IntArray | None) -> bool:
    """¿Hay al menos dos clases con dos casos, o con casos en dos grupos?"""
    true = area.true
    if groups is not None:
        n_groups = int(groups.max()) + 1
        true = (np.unique(true.astype(np.int64) * n_groups + groups) // n_groups).astype(np.intp)
    return bool(np.count_nonzero(np.bincount(true) > 1) > 1)


def spread(area: Area, parts: FloatArray, groups: IntArray | None) -> Spread:
    """La varianza que resulta de estas partes, que pueden ser las de una diferencia."""
    sizes, reach = np.bincount(area.true), area.reach
    # En una clase de un solo caso no se ve cuánto varía. Con un área de 0.5, esto da la varianza
    # de una posición uniforme.
    unseen = (sizes == 1) * (2 * reach) ** 2 * area.value * (1 - area.value) / 3
    by_class = np.bincount(area.true, parts**2) + unseen
    variance, degrees = float(by_class.sum()), (sizes - 1).clip(1)
    shares = by_class if variance else reach**2
    freedom = float(shares.sum() ** 2 / np.sum(shares**2 / degrees))  # Satterthwaite
    if groups is not None:
        units, by_rows = Groups.of_rows(reach[area.true], groups), variance
        variance = units.variance(np.bincount(groups, parts)) + float(unseen.sum())
        freedom = min(freedom, units.freedom)
        rows_per_case = units.design_effect(variance, by_rows, reach.max() / 2)
        reach = reach * (sizes + 1) / (sizes / rows_per_case + 1)
    share = reach**2 / np.sum(reach**2)
    return Spread(variance, freedom, float(share @ reach), float(share @ reach**2))


def textbook_error(area: Area, parts: FloatArray, groups: IntArray | None) -> float:
    """El error típico de DeLong o, con grupos, el de Obuchowski."""
    if not has_variance(area, groups):
        raise ValueError(_NO_VARIANCE)
    return math.sqrt(spread(area, parts, groups).variance)


def delong_interval(area: Area, groups: IntArray | None, level: float, name: str) -> Interval:
    """El de los libros: AUC ± z · error típico."""
    error = textbook_error(area, area.parts, groups)
    margin = float(special.ndtri(1 - tail_probability(level))) * error
    low, high = max(0.0, area.value - margin), min(1.0, area.value + margin)
    return Interval(
        area.value, low, high, "delong", level, name, error, (_NO_SPREAD,) * (not error)
    )


def compare_delong(
    a: Area, b: Area, groups: IntArray | None, level: float, name: str
) -> Comparison:
    """La de los libros: la diferencia entre su error típico, frente a la normal."""
    error = textbook_error(a, a.parts - b.parts, groups)
    names: dict[str, Any] = {
        "method": "delong",
        "metric": name,
        "notes": (_NO_SPREAD,) * (not error),
    }
    return t_comparison(a.value, b.value, error, df=math.inf, level=level, bound=1.0, **names)


def beta_interval(area: Area, groups: IntArray | None, level: float, name: str) -> Interval:
    """A cada lado, el percentil de una beta con la media y la varianza que deja un caso adverso."""
    tail = tail_probability(level)
    if not has_variance(area, groups):
        return Interval(area.value, 0.0, 1.0, "beta", level, name, notes=(_NO_VARIANCE,))
    found = spread(area, area.parts, groups)
    error = math.sqrt(found.variance)
    if groups is not None:
        penalty = Groups.of_rows(area.reach[area.true], groups).penalty(level)
        found = found._replace(variance=found.variance * penalty)
    centre = min(max(area.value - area.bias, area.value / 2), (1 + area.value) / 2)
    low = min(area.value, _beta_lower(centre, found, tail))
    high = max(area.value, 1 - _beta_lower(1 - centre, found, tail))
    return Interval(area.value, low, high, "beta", level, name, error)


def compare_areas(a: Area, b: Area, groups: IntArray | None, level: float, name: str) -> Comparison:
    """Una t sobre la diferencia, que cuenta con un caso perdido que el mejor pudo no mostrar.

    Un modelo que deja el último a un 3 % de los positivos parece perfecto, con varianza 0, en una
    de cada seis muestras de 60. Por eso se añade la varianza de un caso así, por exp(−s) si los
    errores del mejor suman s casos perdidos: es la probabilidad de no ver ninguno a ese ritmo.
    """
    if not has_variance(a, groups):
        raise ValueError(_NO_VARIANCE)
    best = a if a.value >= b.value else b
    found = spread(best, a.parts - b.parts, groups)
    lost, seen = found.squared_weight * best.value**2, (1 - best.value) / found.weight
    variance = max(found.variance + lost * math.exp(-seen), found.squared_weight / 12)
    # Lo añadido no es una estimación, así que no resta grados de libertad.
    freedom = found.freedom * (variance / (found.variance or variance)) ** 2
    df = max(1, min(freedom, len(a.true) - 2 if groups is None else groups.max()))
    names: dict[str, Any] = {"method": "delong-t", "metric": name, "level": level}
    return t_comparison(a.value, b.value, math.sqrt(variance), df=df, bound=1.0, **names)


def _beta_lower(value: float, found: Spread, tail: float) -> float:
    """El límite inferior tras añadir un caso cuya posición es uniforme entre 0 y ``value``."""
    mean = value - found.weight * value / 2
    variance = found.variance + found.squared_weight * value**2 / 3
    if mean * (1 - mean) <= variance:  # Ninguna beta es tan dispersa.
        return 0.0
    size = mean * (1 - mean) / variance - 1
    return float(special.betaincinv(mean * size, (1 - mean) * size, tail))
