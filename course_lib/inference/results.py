"""Lo que devuelven los intervalos y las comparaciones."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from scipy import special

from ..display import level_text, number, pvalue_text
from ..methods import Citable
from .checks import tail_probability


class Limits(NamedTuple):
    """Los dos extremos de un intervalo y los avisos que merecen."""

    low: float
    high: float
    notes: tuple[str, ...] = ()


class Tested(NamedTuple):
    """Los límites de una diferencia, su p-valor y si con más réplicas podría ser menor."""

    limits: Limits
    pvalue: float
    at_floor: bool = False


@dataclass(frozen=True, repr=False)
class Interval(Citable):
    """Una estimación (``value``) y su intervalo de confianza, de ``low`` a ``high``.

    ``standard_error`` solo lo dan los métodos que lo calculan, y ``notes`` recoge lo que conviene
    saber antes de citar el intervalo.

    >>> result = Interval(0.9, 0.8, 0.95, method="wilson", metric="exactitud")
    >>> result
    Intervalo de confianza: exactitud
      valor               0.900
      intervalo del 95 %  [0.800, 0.950]
      método              Wilson (1927)
    >>> f"{result:.2f}"
    '0.90 [0.80, 0.95]'
    """

    value: float
    low: float
    high: float
    method: str
    level: float = 0.95
    metric: str = "proporción"
    standard_error: float | None = None
    notes: tuple[str, ...] = ()

    @property
    def width(self) -> float:
        """La distancia entre los dos límites."""
        return self.high - self.low

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __format__(self, spec: str) -> str:
        return _formatted(self.value, self.low, self.high, spec) if spec else str(self)

    def _title(self) -> str:
        return f"Intervalo de confianza: {self.metric}"

    def _rows(self) -> dict[str, str]:
        return {
            "valor": number(self.value, _digits(self.low, self.high)),
            **_limits_row(self.low, self.high, self.level),
            **self._method_row(),
        }

    def _notes(self) -> list[str]:
        return list(self.notes)


@dataclass(frozen=True, repr=False)
class Comparison(Citable):
    """La diferencia A − B, su intervalo y el p-valor bilateral de que en realidad sea 0.

    El veredicto lo da ``conclusive``. El intervalo solo deja fuera el 0 si la diferencia es
    concluyente, pero puede rozarlo aunque lo sea. ``statistic`` es el valor de z o de t, en los
    métodos que lo tienen, y ``at_floor`` dice si con más réplicas el p-valor podría ser menor.

    >>> round(Comparison(0.9, 0.8, low=0.02, high=0.18, pvalue=0.01, method="delong").difference, 3)
    0.1
    """

    value_a: float
    value_b: float
    low: float
    high: float
    pvalue: float
    method: str
    level: float = 0.95
    metric: str = "métrica"
    statistic: float | None = None
    notes: tuple[str, ...] = ()
    at_floor: bool = False

    @property
    def difference(self) -> float:
        """El valor de A menos el de B."""
        return self.value_a - self.value_b

    @property
    def width(self) -> float:
        """La distancia entre los dos límites."""
        return self.high - self.low

    @property
    def conclusive(self) -> bool:
        """¿Es el p-valor, como mucho, ``1 - level``?"""
        return bool(self.pvalue <= 1 - self.level + 1e-12)

    def completed(self, tested: Tested) -> Self:
        """Con estos límites y este p-valor. Si la prueba no descarta el 0, el intervalo tampoco."""
        (low, high, notes), pvalue, at_floor = tested
        notes += ("Es el p-valor mínimo posible con este número de réplicas.",) * at_floor
        found = replace(self, low=low, high=high, pvalue=pvalue, notes=notes, at_floor=at_floor)
        return found if found.conclusive else replace(found, low=min(low, 0.0), high=max(high, 0.0))

    def __format__(self, spec: str) -> str:
        return _formatted(self.difference, self.low, self.high, spec) if spec else str(self)

    def _title(self) -> str:
        return f"Comparación emparejada: {self.metric}"

    def _rows(self) -> dict[str, str]:
        return {
            "modelo A": number(self.value_a),
            "modelo B": number(self.value_b),
            "diferencia A − B": number(self.difference, _digits(self.low, self.high)),
            **_limits_row(self.low, self.high, self.level),
            "p-valor": pvalue_text(self.pvalue),
            **self._method_row(),
        }

    def _notes(self) -> list[str]:
        if not self.low <= 0 <= self.high:
            return list(self.notes)
        if self.conclusive:
            return [
                "La prueba halla una diferencia, aunque el intervalo alcanza el 0.",
                *self.notes,
            ]
        return [
            "No concluyente: el intervalo incluye el 0, lo que no prueba un empate.",
            *self.notes,
        ]


def t_comparison(
    a: float, b: float, error: float, *, df: float, level: float, bound: float, **names: Any
) -> Comparison:
    """Compara ``(a - b) / error`` con una t de ``df`` grados de libertad; con infinitos, la normal.

    Los límites no pasan de ± ``bound``, la mayor diferencia posible.
    """
    difference, tail = a - b, tail_probability(level)
    if error:
        statistic = difference / error
    else:
        statistic = math.copysign(math.inf, difference) if difference else 0.0
    margin = float(special.stdtrit(df, 1 - tail)) * error
    pvalue = 2 * float(special.stdtr(df, -abs(statistic)))
    low, high = max(difference - margin, -bound), min(difference + margin, bound)
    return Comparison(a, b, low, high, pvalue, level=level, statistic=statistic, **names)


def _formatted(value: float, low: float, high: float, spec: str) -> str:
    if math.isnan(low):
        return number(value) if math.isnan(value) else f"{value:{spec}} [sin intervalo]"
    return f"{value:{spec}} [{low:{spec}}, {high:{spec}}]"


def _limits_row(low: float, high: float, level: float) -> dict[str, str]:
    digits = _digits(low, high)
    limits = (
        "no definido" if math.isnan(low) else f"[{number(low, digits)}, {number(high, digits)}]"
    )
    return {f"intervalo del {level_text(level)}": limits}


def _digits(low: float, high: float) -> int:
    """Tres decimales, o más si con tres un intervalo estrecho parecería un punto."""
    width = high - low
    return 1 - math.floor(math.log10(width)) if 1e-9 < width < 0.002 else 3
