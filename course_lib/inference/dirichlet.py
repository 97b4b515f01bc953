"""El intervalo por defecto de una métrica de la matriz que no es una proporción.

1. Cada fila recibe un peso al azar, y también el caso adverso: eso es una réplica.
2. Los límites son los percentiles de las réplicas.
3. Con grupos, las filas se dividen antes entre las que hacen falta para valer un caso.
"""

import math

import numpy as np
from scipy import special

from ..arrays import FloatArray
from ..display import listing
from ..metrics import Metric
from .adverse import AdverseCase, Cases, ignored_classes
from .checks import tail_probability
from .draws import batches, percentiles
from .groups import Groups
from .results import Limits
from .sample import Sample, measure


def dirichlet_limits(
    sample: Sample, cases: Cases, level: float, n_resamples: int, rng: np.random.Generator
) -> dict[Metric, Limits]:
    """El intervalo de cada métrica de ``cases``. Sin grupos, todas comparten los sorteos."""
    if not sample.is_grouped:
        drawn = _replicas(sample, cases, 1, n_resamples, rng)
        return {m: _limits(sample, m, cases[m], drawn[m], 1, level) for m in cases}
    limits = {}
    for metric, pair in cases.items():
        rows_per_case = _rows_per_case(sample, metric, pair, level)
        drawn = _replicas(sample.ungrouped, {metric: pair}, rows_per_case, n_resamples, rng)
        limits[metric] = _limits(sample, metric, pair, drawn[metric], rows_per_case, level)
    return limits


def _replicas(
    sample: Sample, cases: Cases, rows_per_case: float, n_resamples: int, rng: np.random.Generator
) -> dict[Metric, FloatArray]:
    """Cada caso, también el ficticio, recibe un peso exponencial; c iguales suman una gamma."""
    adverse = rng.standard_exponential(n_resamples)
    values = {metric: np.empty((2, n_resamples)) for metric in cases}
    shapes = sample.units / rows_per_case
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
        variance, bias = (rows_per_case * each for each in sample.ungrouped.jackknife(metric))

        # Las réplicas de una clase de m casos varían de menos, en (m − 1) / (m + 1). El caso
        # adverso lo compensa si le toca entero; si se reparte, lo que falta lo dice el jackknife.
        margin = special.ndtri(1 - tail_probability(level)) * math.sqrt(variance)
        scattered = 1 - max(case.shares @ case.shares for case in cases)
        short = scattered * max(0, margin - (high - low) / 2)

        # El sesgo de cada clase no se cancela al promediar, y las réplicas suman el suyo al de la
        # estimación. El jackknife afina este último, pero se dispara con cocientes inestables.
        drift = np.clip(estimate, *np.sort(np.nanmedian(draws, axis=1))) - estimate
        shift = drift + np.clip(bias, *sorted([drift, 2 * drift]))

        least, most = (case.extreme(sample, metric) for case in cases)
        low = np.fmax(low - short - shift, np.fmin(low, least))
        high = np.fmin(high + short - shift, np.fmax(high, most))
    if len(ignored := ignored_classes(sample, metric)):
        names = listing(sample.labels[code] for code in ignored)
        notes += (f"No hay casos reales de {names}: el resultado solo habla de las demás clases.",)
    # Con pesos decimales, una exactitud de 1 puede salir 1 + 2e-16.
    low, high = (float(f"{limit:.12g}") for limit in (low, high))
    return Limits(min(low, estimate), max(high, estimate), notes)


def _rows_per_case(
    sample: Sample, metric: Metric, cases: tuple[AdverseCase, AdverseCase], level: float
) -> float:
    """Cuántas filas de estos grupos informan sobre la métrica lo que un caso independiente."""
    swing = (cases[0].effects + cases[1].effects)[sample.cells[0] // len(sample.labels)]
    if not swing.any():
        return 1.0
    groups = Groups(sample.per_unit(swing), sample.per_unit(swing**2), sample.units)
    by_groups, by_rows = (each.jackknife(metric).variance for each in (sample, sample.ungrouped))
    adverse = max(case.effects.max() for case in cases)
    return groups.design_effect(by_groups * groups.penalty(level), by_rows, adverse)
