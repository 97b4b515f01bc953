"""Los métodos publicados con los que se comparan los del curso, escritos aquí aparte."""

import numpy as np
from scipy import special, stats

import course_lib as cl
from course_lib.confusion import from_cells
from course_lib.metrics import facts, unwrap

RESAMPLES = 999
TAILS = np.array([0.025, 0.975])


def intervals(study, rng):
    """Los límites del 95 % de cada rival que sirve para este estudio."""
    value, resampled, left_out, times = _resample(study, rng)
    n, mean = times.sum(), np.average(left_out, weights=times)
    second, third = (times @ (mean - left_out) ** power for power in (2, 3))
    error, t = np.sqrt(second * (n - 1) / n), stats.t.ppf(TAILS, max(n - 1, 1))
    below = special.ndtri((np.mean(resampled < value) + np.mean(resampled <= value)) / 2)
    z = below + special.ndtri(TAILS)
    shifted = special.ndtr(below + z / (1 - third / (6 * second**1.5) * z))
    found = {
        "percentiles": np.quantile(resampled, TAILS),
        "BCa": np.quantile(resampled, shifted) if np.isfinite(shifted).all() else [value] * 2,
        "jackknife": value - (n - 1) * (mean - value) + t * error,
    }
    if len(study.outputs) == 2:
        return found
    if study.metric is cl.accuracy and study.groups is None:
        hits = int(np.sum(study.y == study.outputs[0]))
        found["Wilson"] = stats.binomtest(hits, len(study.y)).proportion_ci(method="wilson")
    elif study.metric is cl.accuracy:
        size = min(len(study.y), value * (1 - value) / error**2 if error else np.inf)
        size *= (stats.t.ppf(0.975, len(study.y) - 1) / t[1]) ** 2
        hits, misses = value * size + 1e-9, (1 - value) * size + 1e-9
        found["Korn-Graubard"] = stats.beta.ppf(TAILS, [hits, hits + 1], [misses + 1, misses])
    if study.metric is cl.roc_auc:
        delong = cl.auc_interval(study.y, *study.outputs, groups=study.groups, method="delong")
        found["DeLong"] = delong.low, delong.high
        found["DeLong logit"] = _logit(value, delong.standard_error, t)
    if study.metric is cl.average_precision and study.groups is None:
        found["Boyd"] = _logit(value, np.sqrt(value * (1 - value) / study.y.sum()), t)
    return found


def pvalues(study, rng):
    """El p-valor bilateral de cada rival para la diferencia entre dos modelos."""
    value, resampled, left_out, times = _resample(study, rng)
    n, mean = times.sum(), np.average(left_out, weights=times)
    error = np.sqrt(times @ (mean - left_out) ** 2 * (n - 1) / n)
    found = {
        "percentiles": 2 * min(np.mean(resampled <= 0), np.mean(resampled >= 0)),
        "jackknife": 2 * stats.t.sf(abs(value) / error, n - 1),
    }
    if study.metric is cl.roc_auc:
        options = {"groups": study.groups, "method": "delong"}
        found["DeLong"] = cl.compare_auc(study.y, *study.outputs, **options).pvalue
    if facts(study.metric).reads == "matrix":
        cells, table, times = _cells(study)
        moved = _rows(rng.binomial(times, 0.5, (RESAMPLES, len(times))), table)
        values = np.hstack([_rows(times, table) - moved, moved])
        a, b = (_metric(study, each.ravel(), values) for each in (cells, cells[::-1]))
        found["permutación"] = (1 + np.sum(abs(a - b) >= abs(value) - 1e-12)) / (RESAMPLES + 1)
    return found


def chance_pvalues(study, rng):
    """Barajar las filas sin mirar los grupos, y el intervalo del kappa remuestreando grupos."""
    ungrouped = cl.confusion_matrix(study.y, *study.outputs, labels=range(study.classes))
    _, resampled, *_ = _resample(study._replace(metric=cl.kappa), rng)
    return {
        "permutar filas": cl.chance_test(
            ungrouped, study.metric, n_permutations=199, rng=rng
        ).pvalue,
        "percentiles": np.mean(resampled <= 0),
    }


def _logit(value, error, t):
    if not 0 < value < 1:
        return value, value
    return special.expit(special.logit(value) + t * error / (value * (1 - value)))


def _resample(study, rng):
    """La métrica, sus réplicas bootstrap y sus valores al quitar una unidad de cada tipo."""
    if facts(study.metric).reads == "matrix":
        cells, table, times = _cells(study)

        def each_model(weights):
            return [_metric(study, model, _rows(weights, table)) for model in cells]

        drawn = rng.multinomial(times.sum(), times / times.sum(), RESAMPLES)
    else:
        units = np.arange(len(study.y)) if study.groups is None else study.groups
        times = np.ones(units[-1] + 1, dtype=int)

        def each_model(weights):
            return [_of_scores(study, each, weights[:, units]) for each in study.outputs]

        picks = rng.integers(len(times), size=(RESAMPLES, len(times)))
        picks += len(times) * np.arange(RESAMPLES)[:, None]
        drawn = np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape)
    first, *second = each_model(np.vstack([times, drawn, times - np.eye(len(times))]))
    (value,), resampled, left_out = np.split(first - sum(second), [1, RESAMPLES + 1])
    defined = np.isfinite(left_out)
    return value, resampled[np.isfinite(resampled)], left_out[defined], times[defined]


def _cells(study):
    """Las celdas de cada tipo de fila, cuántas trae cada grupo y cuántas unidades hay iguales."""
    cells = study.y * study.classes + np.array(study.outputs)
    cells, kinds, counts = np.unique(cells, axis=1, return_inverse=True, return_counts=True)
    if study.groups is None:
        return cells, None, counts
    table = np.zeros((study.groups[-1] + 1, len(counts)))
    np.add.at(table, (study.groups, kinds.ravel()), 1)
    return cells, table, np.ones(len(table), dtype=int)


def _rows(weights, table):
    return weights.astype(float) if table is None else weights @ table


def _metric(study, cells, values):
    return study.metric(from_cells(cells, values, tuple(range(study.classes))))


def _of_scores(study, scores, weights):
    """La métrica con unos pesos por fila en cada renglón. Supone que no hay empates."""
    function = unwrap(study.metric)[0]
    if function is cl.brier_score:
        return weights @ (scores - study.y) ** 2 / weights.sum(axis=1)
    if function is cl.log_loss:
        return weights @ -np.log(np.where(study.y, scores, 1 - scores)) / weights.sum(axis=1)
    columns = enumerate(scores.T) if scores.ndim == 2 else [(1, scores)]
    areas = []
    for label, column in columns:
        order = np.argsort(-column)
        positive = np.flatnonzero(study.y[order] == label)
        hits, alarms = weights[:, order[positive]], weights[:, order].cumsum(axis=1)[:, positive]
        found = hits.cumsum(axis=1)
        if function is cl.roc_auc:
            each = 1 - (alarms - found) / (weights.sum(axis=1, keepdims=True) - found[:, -1:])
        else:
            each = found / alarms.clip(1)
        areas.append(np.sum(hits * each, axis=1) / found[:, -1])
    return np.ma.masked_invalid(areas).mean(axis=0).filled(np.nan)
