"""Las réplicas de una métrica de la matriz, y los límites que salen de ellas."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import special

from ..arrays import FloatArray, IntArray, check_count
from ..batches import batch_slices
from ..confusion import from_cells
from ..display import listing
from ..metrics import Metric
from ..progress import with_progress
from .adverse import AdverseCase, Cases, ignored_classes
from .checks import tail_probability
from .groups import Groups
from .results import Limits
from .sample import Sample, measure

METHODS = ("auto", "dirichlet", "bootstrap")


def check_resamples(n_resamples: int, level: float) -> None:
    """Exige réplicas suficientes para que alguna caiga en cada cola."""
    if not _tail_rank(check_count(n_resamples, "n_resamples"), level):
        needed = math.ceil(1 / tail_probability(level) - 1e-6) - 1
        raise ValueError(
            f"Un intervalo con level={level} necesita n_resamples={needed} como mínimo, y mejor "
            f"{50 * (needed + 1)}."
        )


def batches(sample: Sample, n_resamples: int) -> Iterable[slice]:
    """Los lotes en que se reparten las réplicas."""
    parts = list(batch_slices(n_resamples, 4 * sample.footprint))
    return parts if len(parts) == 1 else with_progress(parts, "Réplicas")


def resample_counts(counts: IntArray, size: int, rng: np.random.Generator) -> IntArray:
    """``size`` remuestras con reemplazo de unos casos de los que hay ``counts`` de cada tipo."""
    total = counts.sum()
    return rng.multinomial(total, counts / total, size)


def percentiles(lower: FloatArray, upper: FloatArray, level: float) -> Limits:
    """El percentil bajo de ``lower`` y el alto de ``upper``, sin las réplicas que son 0/0."""
    defined = ~(np.isnan(lower) | np.isnan(upper))
    lower, upper, notes = np.sort(lower[defined]), np.sort(upper[defined]), []
    if missing := np.count_nonzero(~defined):
        notes.append(
            f"Se descartan {missing} de {len(defined)} réplicas, en las que la métrica no está "
            "definida."
        )
    if len(lower) and lower[0] == upper[-1]:
        notes.append("Todas las réplicas dan lo mismo: el intervalo no mide la incertidumbre.")
    if not (rank := _tail_rank(len(lower), level)):
        return Limits(math.nan, math.nan, tuple(notes))
    return Limits(float(lower[rank - 1]), float(upper[-rank]), tuple(notes))


def bootstrap(
    sample: Sample, metrics: Sequence[Metric], n_resamples: int, rng: np.random.Generator
) -> dict[Metric, FloatArray]:
    """El valor de cada métrica en cada remuestra de las unidades."""
    values = {metric: np.empty(n_resamples) for metric in metrics}
    for part in batches(sample, n_resamples):
        units = resample_counts(sample.units, part.stop - part.start, rng)
        tables = sample.tables(sample.rows(units))
        for metric, row in values.items():
            row[part] = measure(metric, tables)
    return values


def swaps(
    sample: Sample, metrics: Sequence[Metric], n_resamples: int, rng: np.random.Generator
) -> dict[Metric, FloatArray]:
    """La diferencia en cada métrica tras intercambiar los dos modelos en unas unidades al azar."""
    values = {metric: np.empty(n_resamples) for metric in metrics}
    # Intercambiar dos respuestas iguales no cambia nada.
    units = sample.units * (sample.per_unit(sample.cells[0] != sample.cells[1]) > 0)
    for part in batches(sample, n_resamples):
        moved = sample.rows(rng.binomial(units, 0.5, (part.stop - part.start, len(units))))
        rows = np.hstack([sample.rows(sample.units) - moved, moved])
        pair = sample.cells.ravel(), sample.cells[::-1].ravel()
        tables = [from_cells(cells, rows, sample.labels, sample.positive) for cells in pair]
        for metric, row in values.items():
            row[part] = measure(metric, tables)
    return values


def dirichlet_limits(
    sample: Sample, cases: Cases, level: float, n_resamples: int, rng: np.random.Generator
) -> dict[Metric, Limits]:
    """El intervalo de cada métrica. Sin grupos, todas comparten los sorteos."""
    rows = sample.ungrouped
    if sample.is_grouped:
        worth = {m: _rows_per_case(sample, m, cases[m], level) for m in cases}
        draws = {m: _dirichlet(rows, {m: cases[m]}, worth[m], n_resamples, rng)[m] for m in cases}
    else:
        worth, draws = dict.fromkeys(cases, 1.0), _dirichlet(rows, cases, 1, n_resamples, rng)
    return {m: _limits(sample, m, cases[m], draws[m], worth[m], level) for m in cases}


def _dirichlet(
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
    return max(1, groups.design_effect(by_groups, by_rows, adverse)) * groups.penalty(level)


def _tail_rank(n_resamples: int, level: float) -> int:
    """El puesto de la réplica que hace de límite: el mayor j con j / (B + 1) dentro de la cola."""
    return math.floor(tail_probability(level) * (n_resamples + 1) + 1e-9)
