"""Los decoradores que convierten una fórmula en una métrica.

La fórmula solo hace la cuenta. Aquí se resuelve, una vez para todas, lo demás: comprobar el
argumento, que 0/0 sea NaN, elegir la clase o promediar y devolver un ``float`` o un array.
"""

import inspect
import math
from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import (
    Any,
    Concatenate,
    NotRequired,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypedDict,
    Unpack,
    overload,
)

import numpy as np

from ..arrays import FloatArray
from ..confusion import ConfusionMatrix, Counts, MultilabelCounts
from ..labels import Label
from ..options import with_positive
from .arguments import check_call
from .averaging import summarize
from .registry import Facts, Metric, declare

#: Un número para una matriz; un array para una pila.
Value: TypeAlias = float | FloatArray
Tally: TypeAlias = ConfusionMatrix | MultilabelCounts
P = ParamSpec("P")

_CHOICES = """\
Indica la clase con ``positive=`` (si no, es la que lleve la matriz o, con ceros y unos, el 1) o un
promedio con ``average=``: ``"macro"`` y ``"weighted"`` recorren las clases con casos reales,
``"micro"`` suma sus recuentos y ``"samples"`` promedia las filas de ``multilabel_counts``. Si la
cuenta es 0/0, da NaN."""


class Declared(TypedDict):
    """Lo que escribe en su decorador cada métrica: los campos de ``Facts``."""

    meaning: str
    higher_is_better: NotRequired[bool]
    undefined: NotRequired[str]
    bounds: NotRequired[tuple[float, float]]
    why_no_interval: NotRequired[str]


class ClassMetric(Protocol):
    """Una métrica de una clase frente al resto."""

    def __call__(
        self, cm: Tally, *, positive: Label | None = None, average: str | None = None
    ) -> Value: ...


class BetaMetric(Protocol):
    """Una métrica de una clase frente al resto que depende de ``beta``."""

    def __call__(
        self, cm: Tally, *, beta: float, positive: Label | None = None, average: str | None = None
    ) -> Value: ...


def matrix_metric(
    name: str, **declared: Unpack[Declared]
) -> Callable[
    [Callable[Concatenate[ConfusionMatrix, P], Any]],
    Callable[Concatenate[ConfusionMatrix, P], Value],
]:
    """Declara una métrica de la matriz entera."""

    def decorate(formula: Any) -> Any:
        @wraps(formula)
        def metric(cm: ConfusionMatrix, *extra: object, **options: Any) -> Value:
            if isinstance(cm, MultilabelCounts):
                raise TypeError(f"{formula.__name__} no admite varias etiquetas por fila. Usa f1.")
            _check_matrix(formula.__name__, cm, extra)
            options = with_positive(options)
            return _compute(metric, options, lambda: formula(cm, **options))

        formula.__signature__ = inspect.signature(formula).replace(return_annotation=Value)
        takes_positive = "positive" in formula.__signature__.parameters
        declare(metric, Facts(name, takes_positive=takes_positive, **declared))
        return metric

    return decorate


class per_class_metric:
    """Declara una métrica de una clase frente al resto.

    ``if_undefined`` es lo que aporta a un promedio una clase cuyo valor es 0/0.
    """

    def __init__(
        self, name: str, *, if_undefined: float = math.nan, **declared: Unpack[Declared]
    ) -> None:
        self.facts = Facts(name, takes_positive=True, takes_average=True, **declared)
        self.if_undefined = if_undefined

    @overload
    def __call__(self, formula: Callable[[Counts], Any]) -> ClassMetric: ...
    @overload
    def __call__(self, formula: Callable[[Counts, float], Any]) -> BetaMetric: ...
    def __call__(self, formula: Any) -> Any:
        if_undefined = self.if_undefined

        @wraps(formula)
        def metric(cm: Tally, *extra: object, average: str | None = None, **options: Any) -> Value:
            options = with_positive(options)
            positive = options.pop("positive", None)
            _check_matrix(formula.__name__, cm, extra)
            bound = partial(formula, **options)
            return _compute(
                metric, options, lambda: summarize(bound, cm, positive, average, if_undefined)
            )

        summary, _, example = inspect.cleandoc(formula.__doc__ or "").partition("\n\n")
        metric.__doc__ = f"{summary}\n\n{_CHOICES}\n\n{example}"
        formula.__signature__ = _public_signature(formula)
        declare(metric, self.facts)
        return metric


def _check_matrix(name: str, cm: object, extra: tuple[object, ...]) -> None:
    if extra or not isinstance(cm, Tally):
        raise TypeError(
            f"{name} recibe una matriz de confusión y, por su nombre, las opciones: escribe "
            f"{name}(confusion_matrix(y_true, y_pred), ...). En scoring=, usa cl.scorer(cl.{name})."
        )


def _compute(metric: Metric, options: Mapping[str, Any], formula: Callable[[], Any]) -> Value:
    try:
        with np.errstate(divide="ignore", invalid="ignore"):
            result = formula()
    except TypeError:
        check_call(metric, options)
        raise
    return result if result.ndim else float(result)


def _public_signature(formula: Callable[..., Any]) -> inspect.Signature:
    """La firma que ve ``help``: la de quien llama, con las opciones propias de la fórmula."""
    signature = inspect.signature(ClassMetric.__call__)
    _, cm, *choices = signature.parameters.values()
    _, *own = inspect.signature(formula).parameters.values()
    options = [option.replace(kind=option.KEYWORD_ONLY) for option in own]
    return signature.replace(parameters=[cm, *options, *choices])
