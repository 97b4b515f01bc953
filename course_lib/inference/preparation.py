"""Deja lista la métrica que recibe un intervalo o una prueba, o dice por qué no sirve."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from ..arrays import FloatArray
from ..confusion import from_cells
from ..labels import Column, Label, Labels, score_notes
from ..metrics import (
    Metric,
    PriceList,
    bind,
    evaluate,
    expected_cost,
    facts,
    for_class,
    is_declared,
    metric_name,
    unwrap,
)
from ..metrics.arguments import check_score_call


def bind_matrix(metric: Metric, options: Mapping[str, Any]) -> tuple[Metric, Label | None]:
    """La métrica con sus opciones y la clase positiva, que una lambda recibirá con la matriz."""
    positive = options.get("positive")
    if callable(metric):
        known = inspect.signature(metric, follow_wrapped=is_declared(metric)).parameters.values()
        if not any(p.name == "positive" or p.kind is p.VAR_KEYWORD for p in known):
            options = {name: value for name, value in options.items() if name != "positive"}
    return bind(metric, options), positive


def bind_scores(metric: Metric, options: Mapping[str, Any], labels: Column | None) -> Metric:
    """La métrica de puntuaciones con sus opciones ya fijadas."""
    check_score_call(metric, options)
    return partial(metric, **options, **({} if labels is None else {"labels": labels}))


def column_notes(metric: Metric, y_true: Column, *columns: Column) -> tuple[str, ...]:
    """Los avisos de unas columnas de puntuaciones, sin repetir ninguno."""
    positive, by_class = unwrap(metric)[1].get("positive"), facts(metric).takes_positive
    notes = (score_notes(y_true, column, positive, by_class=by_class) for column in columns)
    return tuple(dict.fromkeys(note for found in notes for note in found))


def prepared(metric: Metric, labels: Labels, positive: Label | None) -> Metric:
    """La métrica, lista para aplicarla muchas veces: con su clase y con sus costes en una tabla."""
    metric = for_class(bind(metric, {}), positive)
    function, options = unwrap(metric)
    if function is expected_cost:
        return partial(function, costs=PriceList(options["costs"], labels))
    return metric if isinstance(metric, partial) else partial(metric)  # Así sirve de clave.


def why_not_smooth(metric: Metric, labels: Labels, positive: Label | None) -> str:
    """Por qué no tiene intervalo una función ajena, si cambia con saltos o con esquinas."""
    if is_declared(metric):
        return ""
    k = len(labels)
    cells = np.append(np.arange(k) * (k + 1), np.arange(k) * k + np.roll(np.arange(k), 1))

    def with_more(extra: FloatArray) -> FloatArray:
        """La métrica de unas clases empatadas, con 11 aciertos y 2 errores, y algo más."""
        rows = np.repeat([11.0, 2.0], k) + extra
        return evaluate(metric, from_cells(cells, rows, labels, positive))

    # Un redondeo salta al cruzar un entero, o medio.
    crossings = with_more(np.add.outer([0, 0.5], [-1e-8, 1e-8]).reshape(-1, 1)).reshape(2, 2)
    # Con un mínimo, un máximo o una mediana, añadir errores por partes no suma añadirlos juntos.
    thirds = np.random.default_rng(0).integers(3, size=(8, 1, k)) == np.arange(3)[:, np.newaxis]
    errors = np.vstack([np.zeros(k), np.ones(k), thirds.reshape(-1, k)])
    values = with_more(np.hstack([0 * errors, 1e-3 * errors]))
    if not (np.isfinite(values).all() and np.isfinite(crossings).all()):
        return ""
    together, apart = values[1] - values[0], values[2:] - values[0]
    noise = 1e-6 * np.abs(values).max() + 1e-7
    if np.abs(np.diff(crossings)).max() > 10 * noise:
        return (
            f"«{metric_name(metric)}» redondea, y para su intervalo recibe recuentos con "
            "decimales. Quita de la función int(), round() y //."
        )
    if np.abs(apart.reshape(-1, 3).sum(axis=1) - together).max() > np.abs(apart).max() / 10 + noise:
        return (
            f"«{metric_name(metric)}» elige entre varios valores (con min, max, abs o una "
            "mediana), y remuestrear daría un intervalo que no cubre. Calcula el de cada valor con "
            "level=1 - 0.05 / k, si son k: el mínimo queda entre el menor de los límites "
            "inferiores y el menor de los superiores."
        )
    return ""
