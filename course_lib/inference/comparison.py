"""Compara dos modelos sobre las mismas filas: aquí se elige el método."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..arrays import Seed, check_choice, random_generator
from ..curves import roc_auc
from ..labels import Column, Label, check_same_rows, chosen_positive, encode
from ..metrics import (
    Metric,
    accuracy,
    evaluate,
    facts,
    metric_name,
    unwrap,
    why_undefined,
)
from ..options import explained
from ..progress import over_columns
from . import areas
from .bootstrap import bootstrap_tests
from .checks import checked_groups, tail_probability
from .draws import METHODS, check_resamples
from .influence import Area, Losses, decompose
from .losses import compare_losses
from .paired import exact_test
from .preparation import bind_matrix, bind_scores, column_notes, prepared
from .results import Comparison
from .sample import Sample
from .swaps import swap_tests


@explained
def compare(
    y_true: Column,
    pred_a: Column,
    pred_b: Column,
    metric: Metric = accuracy,
    *,
    labels: Column | None = None,
    groups: Column | None = None,
    level: float = 0.95,
    method: str = "auto",
    n_resamples: int = 2000,
    rng: Seed = None,
    **options: Any,
) -> Comparison:
    """La diferencia A − B en ``metric``, con su intervalo y su p-valor.

    El p-valor sale de una permutación emparejada: se intercambian al azar las respuestas de A y
    de B en cada fila o, con ``groups``, en cada grupo entero. Es el *p-valor medio*: las
    permutaciones que empatan con la diferencia observada cuentan la mitad, salvo que ninguna la
    supere. Su escala se corrige si los modelos no son intercambiables, como con dos umbrales
    distintos. El intervalo es el de ``interval``, con el mismo peso para cada fila en los dos
    modelos.

    Para la exactitud, la sensibilidad o la especificidad de filas independientes no hace falta
    sortear: resultan el p-valor medio de McNemar (``mcnemar`` da el exacto) y el intervalo de Fay y
    Lumbard. ``method="bootstrap"`` saca las dos cosas del bootstrap de percentiles.

    Se sortean ``n_resamples`` permutaciones, y hasta 32 veces más mientras el p-valor quede tan
    cerca de ``1 - level`` que el veredicto dependería de ``rng``.

    Con ``roc_auc``, ``average_precision``, ``brier_score`` o ``log_loss``, ``pred_a`` y ``pred_b``
    son las puntuaciones. Las dos áreas se comparan como explica ``compare_auc``.

    >>> real, a, b = [1] * 20 + [0] * 20, [1] * 19 + [0] * 21, [1] * 7 + [0] * 33
    >>> result = compare(real, a, b)
    >>> f"{result:.2f}", result.conclusive
    ('0.30 [0.11, 0.46]', True)
    """
    shared: dict[str, Any] = {"level": level, "method": method, "n_resamples": n_resamples}
    if facts(metric).reads != "matrix":
        metric = bind_scores(metric, options, labels)
        return _compare_scores(y_true, pred_a, pred_b, metric, groups, rng=rng, **shared)
    metric, positive = bind_matrix(metric, options)
    shared |= {"positive": positive, "labels": labels, "groups": groups, "rng": rng}
    (found,) = comparisons(y_true, pred_a, pred_b, {metric_name(metric): metric}, **shared).values()
    return found


def comparisons(
    y_true: Column,
    pred_a: Column,
    pred_b: Column,
    metrics: Mapping[str, Metric],
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    level: float = 0.95,
    method: str = "auto",
    n_resamples: int = 2000,
    rng: Seed = None,
) -> dict[str, Comparison]:
    """Lo mismo que ``compare`` para varias métricas de la matriz, con los mismos sorteos."""
    check_choice(method, "method", METHODS)
    tail_probability(level)
    columns = {"y_true": y_true, "pred_a": pred_a, "pred_b": pred_b}
    units, generator = checked_groups(groups, columns), random_generator(rng)
    codes, classes = encode(columns, labels)
    sample = Sample.of_pair(codes, classes, chosen_positive(classes, positive), units)
    found, pending = {}, {}
    for key, given in metrics.items():
        metric = prepared(given, sample.labels, sample.positive)
        a, b = (float(evaluate(metric, table)) for table in sample.observed)
        kind = "bootstrap" if method == "bootstrap" else "permutation"
        blank = Comparison(a, b, math.nan, math.nan, math.nan, kind, level, metric_name(metric))
        if math.isnan(a - b):
            note = f"La diferencia no está definida: {why_undefined(metric)}."
            found[key] = replace(blank, notes=(note,))
        elif method == "auto" and (tested := exact_test(sample, metric, level)):
            found[key] = replace(blank, method="mcnemar").completed(tested)
        else:
            found[key], pending[key] = blank, metric
    if not pending:
        return found
    check_resamples(n_resamples, level)
    drawn = bootstrap_tests if method == "bootstrap" else swap_tests
    results = drawn(sample, [*pending.values()], level, n_resamples, generator)
    return found | {key: found[key].completed(results[metric]) for key, metric in pending.items()}


@explained
def compare_auc(
    y_true: Column,
    scores_a: Column,
    scores_b: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    average: str | None = None,
    groups: Column | None = None,
    method: str = "auto",
    level: float = 0.95,
) -> Comparison:
    """La diferencia A − B entre dos AUC, con la varianza emparejada de DeLong.

    La prueba de los libros, ``method="delong"``, da demasiados falsos positivos si hay pocos
    positivos o si un modelo apenas ha fallado. Por defecto se cambia su normal por una t, y al
    mejor modelo, si casi no tiene errores, se le suma la varianza de un caso mal ordenado.

    >>> real = [1, 1, 1, 0, 0, 0]
    >>> result = compare_auc(real, [6, 5, 4, 3, 2, 1], [6, 5, 2, 4, 3, 1])
    >>> round(result.difference, 3), result.conclusive
    (0.222, False)
    """
    metric = bind_scores(roc_auc, {"positive": positive, "average": average}, labels)
    return _compare_scores(y_true, scores_a, scores_b, metric, groups, level, method)


def _compare_scores(
    y_true: Column,
    scores_a: Column,
    scores_b: Column,
    metric: Metric,
    groups: Column | None,
    level: float,
    method: str,
    n_resamples: int = 2000,
    rng: Seed = None,
) -> Comparison:
    """Lo que hace ``compare`` con una métrica de puntuaciones."""
    check_choice(method, "method", ("auto",) + ("delong",) * (unwrap(metric)[0] is roc_auc))
    columns, name = {"scores_a": scores_a, "scores_b": scores_b}, metric_name(metric)
    units = checked_groups(groups, {"y_true": y_true, **columns})
    keys = over_columns(columns, "Modelos", check_same_rows(columns))
    a, b = (decompose(metric, y_true, columns[key], key) for key in keys)
    if isinstance(a, Area) and isinstance(b, Area):
        compare = areas.compare_delong if method == "delong" else areas.compare_areas
        result = compare(a, b, units, level, name)
    elif isinstance(a, Losses) and isinstance(b, Losses):
        check_resamples(n_resamples, level)
        blank = Comparison(a.value, b.value, math.nan, math.nan, math.nan, "swaps", level, name)
        tested = compare_losses(a, b, units, level, n_resamples, random_generator(rng))
        result = blank.completed(tested)
    return replace(result, notes=result.notes + column_notes(metric, y_true, scores_a, scores_b))
