"""El decorador de las métricas que leen puntuaciones, y no una matriz."""

import inspect
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, Unpack

import numpy as np

from ..labels import Label, hard_scores_note
from ..options import explained, with_positive
from .definition import Declared
from .registry import Facts, Reads, declare

P = ParamSpec("P")


class _Unnamed:
    """El ``pos_label`` por defecto, del que ``make_scorer`` saca qué columna debe entregar.

    No entiende ``positive=``, y sin un ``pos_label`` entregaría la de la última clase sin decirlo.
    """

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str | int | float):
            raise ValueError(
                "make_scorer no sabe de qué clase son las puntuaciones que debe entregar, porque "
                "no entiende positive=. Pásale pos_label= o, mejor, usa cl.scorer(métrica, "
                "positive=...)."
            )
        return other is self

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return "positive"


_POS_LABEL = inspect.Parameter("pos_label", inspect.Parameter.KEYWORD_ONLY, default=_Unnamed())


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
            options = with_positive(options)
            value = compute(*rows, **options)
            # Un número no puede llevar una nota; los demás resultados del paquete llevan la suya.
            if not sys._getframe(1).f_globals.get("__name__", "").startswith("course_lib."):
                y_true, scores = signature.bind(*rows, **options).args
                positive = options.get("positive")
                if note := hard_scores_note(scores) or _reversed_note(y_true, scores, positive):
                    warnings.warn(note, stacklevel=2)
            return value

        options = signature.parameters
        positive, average = "positive" in options, "average" in options
        if positive:
            vars(metric)["__signature__"] = signature.replace(
                parameters=[*options.values(), _POS_LABEL]
            )
        facts = Facts(name, reads=reads, takes_positive=positive, takes_average=average, **declared)
        declare(metric, facts)
        return metric

    return decorate


def _reversed_note(y_true: Any, scores: Any, positive: Label | None) -> str | None:
    """Un aviso si los positivos puntúan más de cuatro errores típicos por debajo de los demás."""
    if positive is None or not (isinstance(scores, np.ndarray) and scores.ndim == 1):
        return None
    some = slice(None, None, 1 + len(scores) // 2000)
    is_positive = np.ravel((y_true if hasattr(y_true, "shape") else list(y_true))[some]) == positive
    with warnings.catch_warnings(action="ignore"):
        correlation = np.corrcoef(is_positive, scores[some].astype(float))[0, 1]
    if not correlation * np.sqrt(len(is_positive)) < -4:
        return None
    return (
        f"Los casos de {positive!r} reciben las puntuaciones más bajas: parecen las de otra clase. "
        "predict_proba ordena sus columnas como classes_, y make_scorer entrega la última. En "
        "scoring=, usa cl.scorer."
    )
