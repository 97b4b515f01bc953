"""Lo que cada métrica declara de sí misma, y cómo consultarlo."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

from ..options import with_positive

#: Cualquier función de una matriz de confusión, también una ``lambda``.
Metric: TypeAlias = Callable[..., Any]
Reads: TypeAlias = Literal["matrix", "scores", "probabilities"]

_AVERAGE_NAMES = {"weighted": "promedio ponderado", "samples": "promedio por filas"}
_WEIGHT_NAMES = {"linear": "lineal", "quadratic": "cuadrático"}


@dataclass(frozen=True)
class Facts:
    """La ficha de una métrica."""

    name: str
    #: Qué mide, en media línea.
    meaning: str = ""
    #: Es ``None`` en una función ajena al paquete: hay que probarla para saberlo.
    higher_is_better: bool | None = True
    #: Qué tiene que pasar para que no esté definida.
    undefined: str = "su fórmula divide entre cero"
    #: Una matriz, o bien las clases reales y unas puntuaciones o unas probabilidades.
    reads: Reads = "matrix"
    #: Los valores extremos que puede tomar.
    bounds: tuple[float, float] = (0, 1)
    #: Si ningún intervalo de su valor sería de fiar, la razón.
    why_no_interval: str = ""
    #: ¿Admite ``positive=``? ¿Y ``average=``?
    takes_positive: bool = False
    takes_average: bool = False


# Por identidad y no en un atributo, que ``functools.wraps`` copiaría a cualquier otra función.
_DECLARED: dict[int, Facts] = {}


def declare(metric: Metric, facts: Facts) -> None:
    """Asocia su ficha a una métrica del paquete."""
    _DECLARED[id(metric)] = facts


def unwrap(metric: Metric) -> tuple[Metric, Mapping[str, Any]]:
    """La función y las opciones que lleva fijadas con ``functools.partial``."""
    if isinstance(metric, partial):
        return metric.func, with_positive(metric.keywords)
    return metric, {}


def is_declared(metric: Metric) -> bool:
    """¿Es una métrica del paquete, con sus opciones fijadas o sin ellas?"""
    return id(unwrap(metric)[0]) in _DECLARED


def facts(metric: Metric) -> Facts:
    """La ficha de cualquier métrica. De una función ajena solo se sabe que lee una matriz.

    >>> import course_lib as cl
    >>> facts(cl.log_loss).reads, facts(cl.log_loss).higher_is_better
    ('probabilities', False)
    """
    function, _ = unwrap(metric)
    if is_declared(function):
        return _DECLARED[id(function)]
    name = getattr(function, "__name__", "<lambda>").replace("<lambda>", "métrica")
    return Facts(name, higher_is_better=None, bounds=(-math.inf, math.inf))


def metric_name(metric: Metric) -> str:
    """El nombre de una métrica, con sus opciones, para una tabla o una figura.

    >>> import course_lib as cl
    >>> metric_name(partial(cl.recall, positive="enfermo")), metric_name(lambda cm: 0)
    ('sensibilidad de «enfermo»', 'métrica')
    """
    name, options = facts(metric).name, unwrap(metric)[1]
    if is_declared(metric):
        if "beta" in options:
            name = name.replace("-beta", f"{options['beta']:g}")
        if "k" in options:
            name = name.replace("-k", f"-{options['k']}")
        if options.get("weights") in _WEIGHT_NAMES:
            name += f" {_WEIGHT_NAMES[options['weights']]}"
    if options.get("positive") is not None:
        return f"{name} de «{options['positive']}»"
    if average := options.get("average"):
        return f"{name} ({_AVERAGE_NAMES.get(average, average)})"
    return name


def why_undefined(metric: Metric) -> str:
    """Qué tiene que pasar para que la métrica no esté definida."""
    return facts(metric).undefined
