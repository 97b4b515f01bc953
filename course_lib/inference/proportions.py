"""Las métricas que cuentan aciertos entre un total: sus intervalos no necesitan sorteos."""

import bisect
import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from scipy import special

from .. import metrics as m
from ..arrays import BoolArray, check_choice, check_count
from ..labels import positive_label
from .checks import check_fraction, tail_probability
from .groups import Groups
from .results import Interval
from .sample import Sample

#: De cada ratio, las filas que cuenta a favor y las que cuenta en contra, según sean de la clase
#: positiva (``real``) y se predigan como tales (``said``).
_RATIOS: dict[m.Metric, Callable[[Any, Any], tuple[BoolArray, BoolArray]]] = {
    m.recall: lambda real, said: (real & said, real & ~said),
    m.specificity: lambda real, said: (~real & ~said, ~real & said),
    m.false_positive_rate: lambda real, said: (~real & said, ~real & ~said),
    m.precision: lambda real, said: (real & said, ~real & said),
    m.negative_predictive_value: lambda real, said: (~real & ~said, real & ~said),
    m.f1: lambda real, said: (real & said, real != said),
}
#: Con estos promedios y una etiqueta por fila, estas métricas son la exactitud.
_SAME_AS_ACCURACY = {
    (m.recall, "micro"),
    (m.recall, "weighted"),
    (m.precision, "micro"),
    (m.f1, "micro"),
}


def proportion_interval(
    successes: int, total: int, *, method: str = "exact", level: float = 0.95
) -> Interval:
    """El intervalo de una proporción: ``successes`` aciertos en ``total`` casos independientes.

    El exacto, de Clopper y Pearson, nunca cubre menos que ``level``, y es el que dan también
    ``interval`` y el informe. ``method="wilson"`` es algo más estrecho y cubre ``level`` en
    promedio, pero menos con algunas proporciones próximas a 0 o a 1.

    >>> f"{proportion_interval(37, 38):.3f}"
    '0.974 [0.862, 0.999]'
    """
    check_choice(method, "method", ("exact", "wilson"))
    successes, total = _whole(successes, "successes", 0), _whole(total, "total", 1)
    if successes > total:
        raise ValueError(
            f"Hay más aciertos ({successes}) que casos ({total}). Los aciertos van primero."
        )
    return Interval(successes / total, *_limits(successes, total, level, method), method, level)


def sample_size(
    margin: float, *, expected: float = 0.5, level: float = 0.95, method: str = "exact"
) -> int:
    """Los casos con los que ningún límite del intervalo se aleja más de ``margin``.

    Supone que la proporción medida sale ``expected``, y cuenta los casos del denominador: para
    una sensibilidad, los positivos. ``method`` es el de ``proportion_interval``, o ``"wald"``
    para la fórmula de los libros, z² p (1 − p) / margen², que se queda corta cerca de 0 y de 1.

    >>> sample_size(0.05, expected=0.9), sample_size(0.05, expected=0.9, method="wald")
    (202, 139)
    """
    check_choice(method, "method", ("exact", "wilson", "wald"))
    margin, p = check_fraction(margin, "margin", 0.05), check_fraction(expected, "expected", 0.9)
    z = float(special.ndtri(1 - tail_probability(level)))
    if method == "wald":
        return math.ceil(z**2 * p * (1 - p) / margin**2)

    def is_enough(n: int) -> bool:
        low, high = _limits(p * n, n, level, method)
        return max(p - low, high - p) <= margin

    plenty = math.ceil((z + 2) ** 2 / margin**2)
    return bisect.bisect_left(range(plenty), True, lo=1, key=is_enough)


def outcomes(sample: Sample, metric: m.Metric) -> tuple[BoolArray, BoolArray] | None:
    """Los tipos de fila que cuentan a favor y en contra en cada modelo, si es una proporción."""
    if not m.is_declared(metric):
        return None
    function, options = m.unwrap(metric)
    true, predicted = np.divmod(sample.cells, len(sample.labels))
    if function is m.accuracy or (function, options.get("average")) in _SAME_AS_ACCURACY:
        return true == predicted, true != predicted
    if function is m.error_rate:
        return true != predicted, true == predicted
    if function not in _RATIOS or options.get("average"):
        return None
    chosen = sample.positive if options.get("positive") is None else options["positive"]
    is_positive = np.array([x == positive_label(sample.labels, chosen) for x in sample.labels])
    return _RATIOS[function](is_positive[true], is_positive[predicted])


def exact_limits(
    sample: Sample, metric: m.Metric, counted: tuple[BoolArray, BoolArray], level: float
) -> tuple[float, float]:
    """Clopper-Pearson. Con grupos, sobre los casos independientes a los que equivalen las filas."""
    hits, misses = (sample.per_unit(kinds[0]) for kinds in counted)
    successes, total = float(sample.units @ hits), float(sample.units @ (hits + misses))
    rows_per_case = 1.0
    if sample.is_grouped:
        p, groups = successes / total, Groups(hits + misses, hits + misses, sample.units)
        by_groups = groups.variance(hits - p * (hits + misses)) * groups.penalty(level)
        by_rows = total * p * (1 - p) * total / max(total - 1, 1)
        rows_per_case = groups.design_effect(by_groups, by_rows, max(p, 1 - p))
    low, high = _limits(successes / rows_per_case, total / rows_per_case, level, "exact")
    function, options = m.unwrap(metric)
    if function is m.f1 and not options.get("average"):  # Crece con J = VP / (VP + FP + FN).
        return 2 * low / (1 + low), 2 * high / (1 + high)
    return low, high


def shares_total(sample: Sample, metric: m.Metric) -> bool:
    """¿Es una proporción cuyo denominador no depende de las predicciones?"""
    function, options = m.unwrap(metric)
    own = function in (m.precision, m.negative_predictive_value, m.f1)
    return outcomes(sample, metric) is not None and (not own or bool(options.get("average")))


def _limits(successes: float, total: float, level: float, method: str) -> tuple[float, float]:
    """El máximo de aciertos plausible es lo que deja el mínimo de fallos plausible."""
    lower, tail = _wilson_lower if method == "wilson" else _exact_lower, tail_probability(level)
    low, high = (lower(x, total, tail) if x else 0.0 for x in (successes, total - successes))
    return low, 1 - high


def _wilson_lower(successes: float, total: float, tail: float) -> float:
    z = float(special.ndtri(1 - tail))
    spread = z * math.sqrt(successes * (total - successes) / total + z**2 / 4)
    return (successes + z**2 / 2 - spread) / (total + z**2)


def _exact_lower(successes: float, total: float, tail: float) -> float:
    return float(special.betaincinv(successes, total - successes + 1, tail))


def _whole(value: object, name: str, minimum: int) -> int:
    """Un recuento; vale también 37.0, que es como sale de sumar decimales."""
    if isinstance(value, Real) and not isinstance(value, bool) and float(value).is_integer():
        value = int(float(value))
    return check_count(value, name, minimum=minimum)
