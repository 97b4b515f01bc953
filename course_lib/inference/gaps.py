"""La diferencia entre estimaciones hechas con filas distintas, como las de dos subgrupos.

Su intervalo sale de los de cada una, por el método MOVER: a cada lado, los márgenes se suman como
catetos si son independientes y, si comparten grupos, con su correlación.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import special

from ..arrays import FloatArray
from .checks import tail_probability
from .results import Comparison, Interval


class Side(NamedTuple):
    """Una estimación y, si tiene grupos en común con las demás, lo que cada uno la desvía."""

    interval: Interval
    parts: FloatArray | None = None


class Gap(Comparison):
    """Una comparación cuyos lados, A y B, no son dos modelos."""

    def _title(self) -> str:
        kind = "independientes" if self.method == "mover" else "con grupos en común"
        return f"Diferencia entre muestras {kind}: {self.metric}"

    def _rows(self) -> dict[str, str]:
        return {name.removeprefix("modelo "): text for name, text in super()._rows().items()}


def gap(a: Side, others: Sequence[Side], sizes: Sequence[float] = (1,)) -> Comparison:
    """``a`` menos la media de ``others``, ponderada por ``sizes``. El p-valor sale del intervalo.

    >>> a, b = Interval(0.9, 0.6, 1.0, "exact"), Interval(0.5, 0.3, 0.9, "exact")
    >>> f"{gap(Side(a), [Side(b)]):.2f}"
    '0.40 [-0.10, 0.62]'
    """
    sides, level = [a, *others], a.interval.level
    weights = np.append(1, -np.divide(sizes, sum(sizes)))
    value, low, high = np.array([(x.value, x.low, x.high) for x, _ in sides]).T
    z = float(special.ndtri(1 - tail_probability(level)))
    correlation = _correlation([side.parts for side in sides], z)
    with np.errstate(divide="ignore", invalid="ignore"):
        # La diferencia baja si baja el primero y suben los demás.
        down, up = (
            float(np.sqrt(margins @ correlation @ margins))
            for first, rest in [(low, high), (high, low)]
            for margins in [weights * np.abs(np.append(first[0], rest[1:]) - value)]
        )
        value_b = float(-weights[1:] @ value[1:])
        difference = a.interval.value - value_b
        statistic = z * np.divide(abs(difference), down if difference > 0 else up)
    pvalue = 1.0 if difference == 0 else float(2 * special.ndtr(-statistic))
    limits = difference - down, difference + up
    method = "mover" if np.array_equal(correlation, np.eye(len(sides))) else "mover-groups"
    return Gap(a.interval.value, value_b, *limits, pvalue, method, level, a.interval.metric)


def against_known(found: Interval, value: float) -> Comparison:
    """Una estimación menos un valor que no tiene azar, como el kappa de una respuesta fija.

    >>> against_known(Interval(0.4, 0.1, 0.6, "dirichlet"), 0).conclusive
    True
    """
    known = replace(found, value=value, low=value, high=value)
    return Comparison(**vars(replace(gap(Side(found), [Side(known)]), method=found.method)))


def _correlation(parts: Sequence[FloatArray | None], z: float) -> FloatArray:
    """La de los errores de unas estimaciones, grupo a grupo.

    Una correlación positiva estrecha el intervalo, y con pocos grupos puede salir alta solo porque
    aún no se ha visto ninguno que la desmienta. Por eso se rebaja como si cada estimación tuviera
    además z²/2 grupos propios, tan influyentes como el que más.
    """
    known = [each for each in parts if each is not None]
    if len(known) < len(parts):
        return np.eye(len(parts))
    table = np.nan_to_num(known, posinf=0, neginf=0)
    products = table @ table.T
    seen = products.diagonal().clip(math.ulp(1) ** 2)
    padded = seen + z**2 / 2 * (table**2).max(axis=1)
    scale = np.sqrt(np.where(products > 0, np.outer(padded, padded), np.outer(seen, seen)))
    return np.where(np.eye(len(parts)), 1, products / scale)
