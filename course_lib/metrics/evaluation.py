"""Aplica cualquier métrica, también la ``lambda`` de un estudiante, a una pila de matrices."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from ..arrays import FloatArray
from ..batches import batch_slices
from ..confusion import ConfusionMatrix, from_cells
from ..labels import Label
from ..options import with_positive
from ..progress import with_progress
from .arguments import check_call
from .registry import Metric, facts, is_declared, metric_name, unwrap

#: Cuántas matrices prueba ``evaluate_long`` en cada sitio, y con cuántas avanza su barra.
PROBES, PART = 4, 1000


class _Vectorized(partial[Any]):
    """Una función ajena al paquete que sabe calcular una pila entera."""


def bind(metric: Metric, options: Mapping[str, Any]) -> Metric:
    """La métrica con sus opciones (``positive=``, ``costs=``...) ya fijadas."""
    if not callable(metric):
        raise TypeError(
            f"metric debe ser una función de la matriz, como cl.accuracy, no {metric!r}."
        )
    options = with_positive(options)
    vectorized = options.pop("vectorized", False) or isinstance(metric, _Vectorized)
    check_call(metric, options)
    if vectorized and not is_declared(metric):
        return _Vectorized(metric, **options)
    return partial(metric, **options) if options else metric


def for_class(metric: Metric, positive: Label | None) -> Metric:
    """La métrica referida a ``positive``, si admite una clase y no lleva otra ni un promedio."""
    options = unwrap(metric)[1]
    chosen = options.get("positive") is not None or options.get("average") is not None
    if positive is None or chosen or not facts(metric).takes_positive:
        return metric
    return partial(metric, positive=positive)


def evaluate(metric: Metric, stack: ConfusionMatrix) -> FloatArray:
    """Un valor por cada matriz de la pila.

    Una función ajena al paquete recibe las matrices de una en una, salvo que se haya declarado
    con ``vectorized=True``.
    """
    if is_declared(metric):
        return np.asarray(metric(stack), dtype=float)
    with np.errstate(divide="ignore", invalid="ignore"):
        if not stack.stack_shape:
            return np.asarray(_single(metric, stack))
        size, *inner = stack.stack_shape
        if inner:
            return np.stack([evaluate(metric, stack[i]) for i in range(size)])
        if isinstance(metric, _Vectorized):
            batches = batch_slices(size, len(stack.labels) ** 2)
            return np.concatenate([np.empty(0), *(_batch(metric, stack[p]) for p in batches)])
        return np.array([_single(metric, stack[i]) for i in range(size)], dtype=float)


def evaluate_long(metric: Metric, stack: ConfusionMatrix) -> FloatArray:
    """``evaluate`` para los umbrales de un barrido, que pueden ser millones.

    Ahí compensa probar una función ajena con la pila entera: el resultado vale si coincide, en
    unas cuantas matrices, con el que da de una en una.
    """
    if is_declared(metric) or isinstance(metric, _Vectorized):
        return evaluate(metric, stack)
    (size,) = stack.stack_shape
    with suppress(Exception):  # Si el fallo no se debe a la pila, reaparece con la primera matriz.
        values = evaluate(_Vectorized(metric), stack)
        # Una condición se delata donde cambia de respuesta, a un lado o al otro.
        changes = np.flatnonzero(values[1:] != values[:-1])
        ends = np.append(changes[:PROBES], changes[-PROBES:])
        spread = np.linspace(0, size - 1, PROBES, dtype=int)
        probes = np.unique([*spread, *ends, *ends + 1, values.argmin(), values.argmax()])
        if np.allclose(values[probes], evaluate(metric, stack[probes]), 1e-9, 0, equal_nan=True):
            return values
    parts = with_progress(range(0, size, PART), "Umbrales, por millares")
    return np.concatenate([evaluate(metric, stack[start : start + PART]) for start in parts])


def reads_cells(metric: Metric) -> bool:
    """¿Puede distinguir unos errores de otros? Si no, le bastan la diagonal y los totales."""
    options = unwrap(metric)[1]
    return not is_declared(metric) or any(options.get(name) for name in ("costs", "weights"))


def higher_is_better(metric: Metric, cm: ConfusionMatrix) -> bool:
    """Lo que declare la métrica o, si es ajena, hacia dónde va siempre que un modelo mejora."""
    if (declared := facts(metric).higher_is_better) is not None:
        return declared
    pairs = [[float(evaluate(metric, table)) for table in pair] for pair in _improvements(cm)]
    rises = {b > a for a, b in pairs if abs(b - a) > 1e-12 * min(abs(a), abs(b))}
    if len(cm.labels) > 1 and len(rises) != 1:
        why = "unas veces sube y otras baja" if rises else "no cambia"
        raise ValueError(
            f"«{metric_name(metric)}» {why} cuando un modelo acierta más, así que no se sabe si un "
            "valor alto es bueno o malo. Usa otra métrica. Para acercarte a un valor, ponlo como "
            "condición: best(cl.specificity, subject_to=lambda cm: cl.recall(cm) >= 0.7)."
        )
    return rises != {False}


def _improvements(cm: ConfusionMatrix) -> Iterator[tuple[ConfusionMatrix, ConfusionMatrix]]:
    """Del azar al modelo perfecto, y un acierto más por clase para uno que casi no distingue."""
    k = len(cm.labels)
    support, codes = np.maximum(cm.true_totals, 1), np.arange(k)
    chance, perfect = np.broadcast_to(support[:, None], (k, k)), np.diag(support * k)
    for better in (perfect, (chance + perfect) / 2):  # a medio camino, nada divide entre cero
        yield cm.with_counts(chance), cm.with_counts(better)
    for usual in (0, k - 1):
        cells = np.append(codes * (k + 1), codes * k + usual)
        rows = np.array([np.append(np.full(k, hits), support * k - hits) for hits in (1, 2)])
        stack = from_cells(cells, rows, cm.labels, cm.positive)
        yield stack[0], stack[1]


def _single(metric: Metric, cm: ConfusionMatrix) -> float:
    try:
        value = metric(cm)
    except ZeroDivisionError:  # Con números de Python, 0/0 no da NaN por sí solo.
        return np.nan
    if np.ndim(value) or np.asarray(value).dtype.kind not in "biuf":
        raise ValueError("La métrica debe devolver un solo número por matriz de confusión.")
    return float(value)


def _batch(metric: Metric, stack: ConfusionMatrix) -> FloatArray:
    values = np.asarray(metric(stack), dtype=float)
    if values.shape != stack.stack_shape:
        raise ValueError(
            "Con vectorized=True, la métrica recibe una pila de matrices y debe devolver un "
            "número por cada una. Suma con axis=-1, o quita esa opción."
        )
    return values
