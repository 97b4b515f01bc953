"""El decorador de las métricas que leen puntuaciones, y no una matriz."""

import inspect
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from types import FrameType
from typing import Any, ParamSpec, Unpack

import numpy as np
import pandas as pd

from ..arrays import correlation
from ..labels import score_notes
from ..options import explained, with_positive
from .definition import Declared
from .registry import Facts, Reads, declare

P = ParamSpec("P")


def score_metric(
    name: str, *, reads: Reads, **declared: Unpack[Declared]
) -> Callable[[Callable[P, float]], Callable[P, float]]:
    """Declara una métrica de las clases reales y sus puntuaciones o probabilidades."""

    def decorate(formula: Callable[P, float]) -> Callable[P, float]:
        compute: Callable[..., float] = explained(formula)
        signature = inspect.signature(formula)

        @wraps(formula)
        def metric(*rows: Any, **options: Any) -> float:
            if rows and hasattr(rows[0], "fit"):
                raise TypeError(f"En scoring=, escribe cl.scorer(cl.{formula.__name__}).")
            caller, options = sys._getframe(1), with_positive(options)
            if len(rows) == 2:
                rows = rows[0], _from_the_model(rows[0], rows[1], reads, options, caller)
            value = compute(*rows, **options)
            # Un número no puede llevar una nota; los demás resultados del paquete llevan la suya.
            if not _module(caller).startswith("course_lib."):
                y_true, scores = signature.bind(*rows, **options).args
                for note in score_notes(y_true, scores, options.get("positive"), by_class=positive):
                    warnings.warn(note, stacklevel=2)
            return value

        options = signature.parameters
        positive, average = "positive" in options, "average" in options
        facts = Facts(name, reads=reads, takes_positive=positive, takes_average=average, **declared)
        declare(metric, facts)
        return metric

    return decorate


def _from_the_model(
    y_true: Any, scores: Any, reads: Reads, options: dict[str, Any], frame: FrameType | None
) -> Any:
    """Si ``scores`` viene de ``make_scorer``, las del modelo, con la clase de cada columna.

    scikit-learn no entiende ``positive=`` ni ``labels=``, y no dice de qué clase es lo que entrega:
    la última, la de ``pos_label=`` o la que haya pedido otra métrica. Solo se ve en su llamada.
    """
    while frame and _module(frame) != "sklearn.metrics._scorer":
        frame = frame.f_back
    call = frame.f_locals if frame else {}
    classes = np.asarray(getattr(call.get("estimator"), "classes_", ())).tolist()
    handed = np.asarray(call.get("y_pred"))
    if handed.dtype.kind not in "biuf" or np.shape(scores) != handed.shape:
        return scores
    # Quien ha cambiado el nombre de las clases ya ha decidido de cuál son las puntuaciones.
    if (handed.shape[1:] or (2,)) != (len(classes),) or not np.array_equal(y_true, call["y_true"]):
        return scores
    table = np.asarray(call["response_method"](call["X"]), dtype=float)
    if table.ndim == 1:
        table = np.column_stack([(reads == "probabilities") - table, table])
    if scores is call["y_pred"]:
        order = classes if options.get("labels") is None else list(options["labels"])
        named = pd.DataFrame(table, columns=classes)
        return named.reindex(columns=order) if {*order} == {*classes} else named
    # Alguien las ha transformado. Si no les ha dado la vuelta, siguen siendo de la otra clase.
    positive = options.get("positive")
    is_binary = handed.ndim == 1 and positive in classes
    if is_binary and correlation(scores, table[:, classes.index(positive)]) < 0:
        (other,) = set(classes) - {positive}
        raise ValueError(
            f"make_scorer entrega las puntuaciones de {other!r}, y no las de {positive!r}. "
            f"Usa cl.scorer, o da a tu función un parámetro pos_label={positive!r}."
        )
    return scores


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
