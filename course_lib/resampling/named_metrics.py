"""Las métricas que se piden a ``cross_evaluate``: sus opciones, sus nombres y cómo buscarlas."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from ..display import listing
from ..labels import Label, Labels, positive_label
from ..metrics import Metric, facts, for_class, metric_name, unwrap
from ..metrics.arguments import check_call, check_score_call


def named_metrics(
    metrics: Any, labels: Labels, positive: Label | None, options: Mapping[str, Any]
) -> dict[str, Metric]:
    """Cada métrica, por su nombre, con la clase positiva y las opciones que admite."""
    if isinstance(metrics, Mapping):
        given = list(metrics.values())
    else:
        given = [metrics] if isinstance(metrics, str) or not np.iterable(metrics) else list(metrics)
    if not given or not all(map(callable, given)):
        raise TypeError(
            f"metrics debe ser una lista de funciones, como [cl.accuracy, cl.roc_auc], no {given}."
        )
    if any(str(getattr(metric, "__module__", "")).startswith("sklearn") for metric in given):
        raise TypeError(
            "metrics no admite las funciones de scikit-learn. Usa las del paquete, como cl.f1 o "
            "cl.roc_auc, o una función de la matriz de confusión."
        )
    for option in options:
        if not any(_accepts(metric, option) for metric in given):
            raise TypeError(
                f"La opción {option}= no existe aquí ni en ninguna de las métricas. Las métricas "
                "se pasan con metrics=, la clase positiva con positive= y la semilla con rng=."
            )
    bound = [for_class(_with_options(metric, options), positive) for metric in given]
    for metric in bound:
        known, fixed = facts(metric), unwrap(metric)[1]
        (check_call if known.reads == "matrix" else check_score_call)(metric, fixed)
        if known.takes_positive and known.reads != "probabilities" and not fixed.get("average"):
            positive_label(labels, fixed.get("positive"), or_else=" o un promedio con average=")
    names = list(metrics) if isinstance(metrics, Mapping) else list(map(metric_name, bound))
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(
            f"Hay dos métricas que se llaman «{repeated[0]}». Dales nombre con un diccionario: "
            'metrics={"una": ..., "otra": ...}.'
        )
    return dict(zip(names, bound, strict=True))


def find_metric(wanted: Metric | str | None, metrics: Mapping[str, Metric]) -> str:
    """El nombre de la que se busca, por su función o por su nombre; con ``None``, de la única."""
    found = [name for name, metric in metrics.items() if _matches(wanted, name, metric)]
    if len(found) != 1:
        raise ValueError(
            f"Indica, por su función o por su nombre, una de las métricas que se pidieron en "
            f"metrics=: {listing(found or metrics)}."
        )
    return found[0]


def _accepts(metric: Metric, option: str) -> bool:
    return option in inspect.signature(metric).parameters


def _with_options(metric: Metric, options: Mapping[str, Any]) -> Metric:
    """Añade las opciones que la métrica admite, sin pisar las que ya lleva."""
    fixed = set(unwrap(metric)[1])
    if "positive" in fixed:
        fixed.add("average")
    new = {key: v for key, v in options.items() if key not in fixed and _accepts(metric, key)}
    return partial(metric, **new) if new else metric


def _matches(wanted: Metric | str | None, name: str, metric: Metric) -> bool:
    """¿Es esa la métrica que se busca? Las opciones que no se repitan se sobrentienden."""
    if wanted is None or isinstance(wanted, str):
        return wanted in (None, name)
    (function, options), (own_function, own) = unwrap(wanted), unwrap(metric)
    return function is own_function and all(
        key in own and (own[key] is value or np.array_equal(own[key], value))
        for key, value in options.items()
    )
