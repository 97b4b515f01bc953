"""El intervalo de confianza de cualquier métrica: aquí se elige el método."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..arrays import Seed, check_choice, random_generator
from ..confusion import ConfusionMatrix, MultilabelCounts, confusion_matrix
from ..curves import roc_auc
from ..labels import Column, Label, binary_scores, chosen_positive
from ..metrics import Metric, accuracy, evaluate, facts, metric_name, unwrap, why_undefined
from ..options import explained, with_positive
from . import areas
from .adverse import adverse_cases
from .bootstrap import bootstrap_aucs, bootstrap_limits
from .checks import check_cases, checked_groups, tail_probability
from .dirichlet import dirichlet_limits
from .draws import METHODS, check_resamples, percentiles
from .influence import Losses, decompose
from .losses import mean_limits
from .preparation import bind_matrix, bind_scores, column_notes, prepared
from .proportions import exact_limits, outcomes
from .results import Interval
from .sample import Sample


def interval(
    cm: Any,
    *rest: Any,
    metric: Metric = accuracy,
    labels: Column | None = None,
    groups: Column | None = None,
    level: float = 0.95,
    method: str = "auto",
    n_resamples: int = 2000,
    rng: Seed = None,
    **options: Any,
) -> Interval:
    """El intervalo de confianza de ``metric``, que recibe las demás opciones (``positive=``...).

    Se escribe ``interval(cm, metric)``, con una matriz de confusión, o ``interval(y_true, y_pred,
    metric)``, con las filas. Para ``roc_auc``, ``average_precision``, ``brier_score`` y
    ``log_loss`` van las puntuaciones en lugar de ``y_pred``. Si las filas vienen en ``groups``,
    se mide a cuántos casos independientes equivalen. El resultado dice su método y cómo citarlo.

    Una proporción (exactitud, sensibilidad, precisión...) y el F1 de una clase reciben el
    intervalo exacto, que no depende de ``rng``. Las demás métricas de la matriz, el método
    ``"dirichlet"``: cada fila recibe un peso exponencial al azar, y se añade un *caso adverso*,
    una fila ficticia puesta donde más baja la métrica (para el límite inferior) o donde más la
    sube. ``method="bootstrap"`` es el de percentiles, que con pocos errores o con muchas clases
    cubre mucho menos de lo que promete.

    Una función propia recibe las matrices de una en una; si sabe calcular una pila entera, dilo
    con ``vectorized=True``.

    >>> import course_lib as cl
    >>> cm = cl.ConfusionMatrix([[15, 0], [8, 77]], labels=["enfermo", "sano"])
    >>> f"{interval(cm, cl.recall, positive='enfermo'):.2f}"
    '1.00 [0.78, 1.00]'
    >>> real, probabilidad = [1, 0] * 50, [0.8, 0.1, 0.4, 0.3] * 25
    >>> f"{interval(real, probabilidad, cl.brier_score):.2f}"
    '0.13 [0.10, 0.16]'
    """
    outputs, metric = _by_position(cm, rest, metric)
    options = with_positive(options)
    if outputs is not None and facts(metric).reads != "matrix":
        metric = bind_scores(metric, options, labels)
        return _score_interval(cm, outputs, metric, groups, level, method, n_resamples, rng)
    metric, positive = bind_matrix(metric, options)
    if outputs is not None:
        cm = confusion_matrix(cm, outputs, positive=positive, labels=labels, groups=groups)
    elif labels is not None or groups is not None:
        raise TypeError("Con una matriz, labels= y groups= se indican en confusion_matrix.")
    shared: dict[str, Any] = {"level": level, "method": method, "n_resamples": n_resamples}
    (found,) = intervals(cm, {"métrica": metric}, positive=positive, rng=rng, **shared).values()
    return found


def _by_position(first: Any, rest: tuple[Any, ...], metric: Metric) -> tuple[Any, Metric]:
    """Las salidas del modelo, o ``None`` si se ha dado una matriz, y la métrica."""
    if isinstance(first, ConfusionMatrix | MultilabelCounts):
        rest = None, *rest
    elif rest and (rest[0] is None or callable(rest[0])):
        rest = ()
    if len(rest) not in (1, 2):
        raise TypeError(
            "Escribe interval(confusion_matrix(y_true, y_pred), metric) o interval(y_true, y_pred, "
            "metric), y las demás opciones por su nombre."
        )
    return rest[0], rest[1] if len(rest) == 2 else metric


def intervals(
    cm: ConfusionMatrix,
    metrics: Mapping[str, Metric],
    *,
    positive: Label | None = None,
    level: float = 0.95,
    method: str = "auto",
    n_resamples: int = 2000,
    rng: Seed = None,
) -> dict[str, Interval]:
    """Lo mismo que ``interval`` para varias métricas de la matriz, con los mismos sorteos.

    >>> import course_lib as cl
    >>> cm = cl.ConfusionMatrix([[12, 3], [8, 77]])
    >>> found = intervals(cm, {"exactitud": cl.accuracy, "MCC": cl.mcc}, rng=0)
    >>> found["exactitud"].value, 0.5 in found["MCC"]
    (0.89, True)
    """
    check_cases(cm, "interval")
    check_choice(method, "method", METHODS)
    tail_probability(level)
    sample, generator = Sample.of_matrix(cm), random_generator(rng)
    if positive is not None:
        sample = replace(sample, positive=chosen_positive(cm.labels, positive))
    found, pending = {}, {}
    for key, given in metrics.items():
        metric = prepared(given, sample.labels, sample.positive)
        value = float(evaluate(metric, sample.observed[0]))
        kind = "dirichlet" if method == "auto" else method
        found[key] = Interval(value, math.nan, math.nan, kind, level, metric_name(metric))
        if math.isnan(value):
            found[key] = replace(found[key], notes=(f"No está definida: {why_undefined(metric)}.",))
        elif method == "auto" and (counted := outcomes(sample, metric)):
            low, high = exact_limits(sample, metric, counted, level)
            kind = "korn-graubard" if sample.is_grouped else "exact"
            found[key] = replace(found[key], low=low, high=high, method=kind)
        else:
            pending[key] = metric
    if not pending:
        return found
    check_resamples(n_resamples, level)
    if method == "bootstrap":
        limits = bootstrap_limits(sample, [*pending.values()], level, n_resamples, generator)
    else:
        cases = adverse_cases(sample, pending.values())
        limits = dirichlet_limits(sample, cases, level, n_resamples, generator)
    return found | {k: replace(found[k], **limits[m]._asdict()) for k, m in pending.items()}


@explained
def auc_interval(
    y_true: Column,
    scores: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    average: str | None = None,
    groups: Column | None = None,
    method: str = "beta",
    level: float = 0.95,
    n_resamples: int = 2000,
    rng: Seed = None,
) -> Interval:
    """El intervalo de confianza del área bajo la curva ROC.

    ``"delong"`` es el de los libros, AUC ± z · error típico, recortado a [0, 1]: con pocos
    positivos cubre poco, y con un AUC de 1 se reduce a un punto. Lo mismo le pasa a
    ``"bootstrap"`` (percentiles, remuestreando cada clase), el único que usa ``rng``.

    El método por defecto, ``"beta"``, es una adaptación del curso. Añade a la media y a la
    varianza de DeLong un caso ficticio situado al azar entre el AUC y 0 (o entre el AUC y 1, para
    el límite superior), y toma el percentil de la distribución beta con esos momentos. Los tres
    admiten ``groups``.

    >>> real, puntuación = [1, 1, 1, 1, 0, 0, 0, 0], [0.9, 0.8, 0.7, 0.35, 0.4, 0.3, 0.2, 0.1]
    >>> f"{auc_interval(real, puntuación, method='delong'):.3f}"
    '0.938 [0.764, 1.000]'
    """
    metric = bind_scores(roc_auc, {"positive": positive, "average": average}, labels)
    return _score_interval(y_true, scores, metric, groups, level, method, n_resamples, rng)


def _score_interval(
    y_true: Column,
    scores: Column,
    metric: Metric,
    groups: Column | None,
    level: float,
    method: str,
    n_resamples: int,
    rng: Seed,
) -> Interval:
    """Lo que hace ``interval`` con una métrica de puntuaciones."""
    function, options = unwrap(metric)
    of_auc = ("auto", "beta", "delong") + ("bootstrap",) * (options.get("average") is None)
    check_choice(method, "method", of_auc if function is roc_auc else ("auto",))
    units, name = checked_groups(groups, {"y_true": y_true, "scores": scores}), metric_name(metric)
    found = decompose(metric, y_true, scores, "scores")
    if isinstance(found, Losses):
        low, high, notes = mean_limits(found, 0.0, units, level)
        result = Interval(found.value, low, high, "gamma", level, name, notes=notes)
    elif method == "delong":
        result = areas.delong_interval(found, units, level, name)
    elif method == "bootstrap":
        check_resamples(n_resamples, level)
        positive, labels = options.get("positive"), options.get("labels")
        is_positive, values, *_ = binary_scores(y_true, scores, positive, labels=labels)
        error = areas.textbook_error(found, found.parts, units)
        aucs = bootstrap_aucs(is_positive, values, units, n_resamples, random_generator(rng))
        low, high, notes = percentiles(aucs, aucs, level)
        result = Interval(found.value, low, high, method, level, name, error, notes)
    else:
        result = areas.beta_interval(found, units, level, name)
    return replace(result, notes=result.notes + column_notes(metric, y_true, scores))
