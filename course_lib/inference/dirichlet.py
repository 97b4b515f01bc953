"""El intervalo por defecto de una métrica de la matriz que no es una proporción.

1. Cada fila recibe un peso al azar, y también el caso adverso: eso es una réplica.
2. Los límites son los percentiles de las réplicas. Con muchas clases pequeñas hay que ensancharlos
   (``_shortfall``) y correrlos (``_bias``); con pocas, esos dos arreglos valen casi 0.

Con grupos, las filas se dividen antes entre las que hacen falta para valer un caso.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import special

from ..arrays import FloatArray
from ..display import listing
from ..metrics import Metric
from .adverse import AdverseCase, Cases, ignored_classes, row_swings
from .checks import tail_probability
from .draws import batches, percentiles
from .groups import Groups
from .results import Limits
from .sample import Sample, measure


class Worth(NamedTuple):
    """Cuántas filas hacen falta para valer un caso, y cuántas pesa el caso adverso."""

    case: float = 1
    adverse: float = 1


def dirichlet_limits(
    sample: Sample, cases: Cases, level: float, n_resamples: int, rng: np.random.Generator
) -> dict[Metric, Limits]:
    """El intervalo de cada métrica de ``cases``. Sin grupos, todas comparten los sorteos."""
    if not sample.is_grouped:
        drawn = _replicas(sample, cases, Worth(), n_resamples, rng)
        return {m: _limits(sample, m, cases[m], drawn[m], 1, level) for m in cases}
    limits = {}
    for metric, pair in cases.items():
        worth = _worth(sample, metric, pair, level)
        drawn = _replicas(sample.ungrouped, {metric: pair}, worth, n_resamples, rng)
        limits[metric] = _limits(sample, metric, pair, drawn[metric], worth.case, level)
    return limits


def _replicas(
    sample: Sample, cases: Cases, worth: Worth, n_resamples: int, rng: np.random.Generator
) -> dict[Metric, FloatArray]:
    """Cada caso, también el ficticio, recibe un peso exponencial; c iguales suman una gamma."""
    adverse = rng.standard_exponential(n_resamples) * (worth.adverse / worth.case)
    values = {metric: np.empty((2, n_resamples)) for metric in cases}
    shapes = sample.units / worth.case
    for part in batches(sample, n_resamples):
        tables = sample.tables(rng.standard_gamma(shapes, (part.stop - part.start, len(shapes))))
        for metric, pair in cases.items():
            for side, case in zip(values[metric], pair, strict=True):
                side[part] = measure(metric, case.added_to(tables, adverse[part], sample.total))
    return values


def _limits(
    sample: Sample,
    metric: Metric,
    cases: tuple[AdverseCase, AdverseCase],
    draws: FloatArray,
    rows_per_case: float,
    level: float,
) -> Limits:
    """Los percentiles de las réplicas, con los dos arreglos que piden muchas clases pequeñas."""
    estimate = float(measure(metric, sample.observed))
    low, high, notes = percentiles(draws[0], draws[1], level)
    if math.isfinite(high - low):
        jackknife = sample.ungrouped.jackknife(metric)
        short = _shortfall(high - low, rows_per_case * jackknife.variance, cases, level)
        shift = _bias(estimate, draws, rows_per_case * jackknife.bias)
        # Los arreglos no llevan un límite más allá de lo que la métrica puede valer.
        least, most = (case.extreme(sample, metric) for case in cases)
        low = np.fmax(low - short - shift, np.fmin(low, least))
        high = np.fmin(high + short - shift, np.fmax(high, most))
    if len(ignored := ignored_classes(sample, metric)):
        names = listing(sample.labels[code] for code in ignored)
        notes += (f"No hay casos reales de {names}: el resultado solo habla de las demás clases.",)
    # Con pesos decimales, una exactitud de 1 puede salir 1 + 2e-16.
    low, high = (float(f"{limit:.12g}") for limit in (low, high))
    return Limits(min(low, estimate), max(high, estimate), notes)


def _shortfall(
    width: float, variance: float, cases: tuple[AdverseCase, AdverseCase], level: float
) -> float:
    """Lo que le falta al intervalo, por cada lado, para igualar el del jackknife.

    Las réplicas de una clase de m casos varían de menos, en (m − 1) / (m + 1). El caso adverso lo
    compensa si le toca entero, así que esto solo cuenta en la medida en que se reparte.
    """
    margin = special.ndtri(1 - tail_probability(level)) * math.sqrt(variance)
    scattered = 1 - max(case.shares @ case.shares for case in cases)
    return float(scattered * max(0, margin - width / 2))


def _bias(estimate: float, draws: FloatArray, by_jackknife: float) -> float:
    """Cuánto se apartan las réplicas del valor verdadero: lo suyo, más lo de la estimación.

    Lo suyo se ve si la estimación no cae entre las medianas de los dos lados. El sesgo de la
    estimación es de una a dos veces ese; lo afina el jackknife, que sin ese tope se dispararía.
    """
    of_draws = np.clip(estimate, *np.sort(np.nanmedian(draws, axis=1))) - estimate
    return float(of_draws + np.clip(by_jackknife, *sorted([of_draws, 2 * of_draws])))


def _worth(
    sample: Sample, metric: Metric, cases: tuple[AdverseCase, AdverseCase], level: float
) -> Worth:
    """Lo que informan sobre la métrica las filas de estos grupos."""
    swing = row_swings(sample, cases)
    if not swing.any():
        return Worth()
    groups = Groups(sample.per_unit(swing), sample.per_unit(swing**2), sample.units)
    by_groups, by_rows = (each.jackknife(metric) for each in (sample, sample.ungrouped))
    # De lo que cabe en un solo grupo no se sabe cuánto varía: se supone que falla en bloque.
    unknown = sample.in_one_group() | (not by_groups.complete)
    least = groups._replace(reach=sample.per_unit(swing * unknown)).size
    between, within = by_groups.variance / groups.jackknife_excess, by_rows.variance
    with_t, error = between * groups.penalty(level), max(case.effects.max() for case in cases)
    if len(sample.observed) == 1:
        rows = max(least, groups.design_effect(with_t, within, error))
        return Worth(rows, rows)
    # A una diferencia, que es menos asimétrica, le basta con que la duda cargue el caso adverso.
    doubtful = max(least, groups.design_effect(between, within, error))
    return Worth(max(1, least, with_t / (within or 1)), doubtful)
