"""El decorador de las métricas que leen puntuaciones, y no una matriz."""

import inspect
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from types import FrameType
from typing import Any, ParamSpec, Unpack

import numpy as np

from ..labels import Label, hard_scores_note, is_table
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
            if len(rows) == 2 and _is_other_class(rows[1], options.get("positive"), caller):
                rows = rows[0], np.subtract(reads == "probabilities", rows[1], dtype=float)
            value = compute(*rows, **options)
            # Un número no puede llevar una nota; los demás resultados del paquete llevan la suya.
            if not _module(caller).startswith("course_lib."):
                y_true, scores = signature.bind(*rows, **options).args
                positive = options.get("positive")
                if note := hard_scores_note(scores) or _reversed_note(y_true, scores, positive):
                    warnings.warn(note, stacklevel=2)
            return value

        options = signature.parameters
        positive, average = "positive" in options, "average" in options
        facts = Facts(name, reads=reads, takes_positive=positive, takes_average=average, **declared)
        declare(metric, facts)
        return metric

    return decorate


def _is_other_class(scores: Any, positive: Label | None, frame: FrameType | None) -> bool:
    """¿Son estas las puntuaciones que ``make_scorer`` ha sacado de la clase que no es la positiva?

    scikit-learn no entiende ``positive=``: sin ``pos_label=``, entrega la columna de la última
    clase, y no lo dice. Solo puede saberse mirando su llamada.
    """
    while frame and _module(frame) != "sklearn.metrics._scorer":
        frame = frame.f_back
    call = frame.f_locals if frame else {}
    if positive is None or "y_pred" not in call or is_table(scores):
        return False
    classes = list(getattr(call.get("estimator"), "classes_", ()))
    if len(classes) != 2 or positive not in classes:
        return False
    handed = classes[-1] if call.get("pos_label") is None else call["pos_label"]
    if positive == handed or call["y_pred"] is scores:
        return bool(positive != handed)
    # Alguien las ha transformado. Si no les ha dado la vuelta, siguen siendo de la otra clase.
    if np.shape(scores) == np.shape(call["y_pred"]) and _correlation(scores, call["y_pred"]) > 0:
        raise ValueError(
            f"make_scorer entrega las puntuaciones de {str(handed)!r}, y no las de {positive!r}. "
            f"Usa cl.scorer, o da a tu función un parámetro pos_label={positive!r}."
        )
    return False


def _reversed_note(y_true: Any, scores: Any, positive: Label | None) -> str | None:
    """Un aviso si los positivos puntúan más de cuatro errores típicos por debajo de los demás."""
    if positive is None or not (isinstance(scores, np.ndarray) and scores.ndim == 1):
        return None
    some = slice(None, None, 1 + len(scores) // 2000)
    is_positive = np.ravel((y_true if hasattr(y_true, "shape") else list(y_true))[some]) == positive
    if not _correlation(is_positive, scores[some]) * np.sqrt(len(is_positive)) < -4:
        return None
    return (
        f"Los casos de {positive!r} reciben las puntuaciones más bajas: parecen las de otra clase. "
        "predict_proba ordena sus columnas como modelo.classes_."
    )


def _correlation(first: Any, second: Any) -> float:
    with warnings.catch_warnings(action="ignore"):
        return float(np.corrcoef(np.asarray([first, second], dtype=float))[0, 1])


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
