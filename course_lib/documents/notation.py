"""Cómo escribe sus números un documento: con cuántas cifras y con qué signo decimal."""

import math
from dataclasses import dataclass

from ..display import level_text, number, percent, pvalue_text
from ..inference import Comparison, Interval
from .blocks import Cell


@dataclass(frozen=True)
class Notation:
    """Todo número pasa por aquí, para que la coma decimal no toque ningún nombre.

    >>> coma = Notation(decimal=",")
    >>> coma.number(-0.57), coma.amount(0.00042), coma.percent(0.7512)
    ('−0,570', '0,00042', '75,1\\xa0%')
    """

    level: float = 0.95
    digits: int = 3
    decimal: str = "."

    @classmethod
    def for_rows(cls, n: int, level: float, decimal: str = ".") -> "Notation":
        """Con muchas filas, tres decimales no dejarían ver el ancho de un intervalo."""
        return cls(level, 4 if n > 50_000 else 3, decimal)

    @property
    def confidence(self) -> str:
        return self.marked(level_text(self.level)).replace(" ", "\u00a0")

    def marked(self, figure: str) -> str:
        """Una cifra ya escrita, con el signo decimal elegido."""
        return figure.replace(".", self.decimal)

    def number(self, value: float, digits: int = 0) -> str:
        """Con más cifras, hasta seis, si al redondearlo parecería un 0 o un 1 exactos."""
        if 1e-6 <= (gap := min(abs(value), abs(1 - value))) <= 10**-self.digits / 2:
            digits = max(digits, -math.floor(math.log10(gap)))
        return self.marked(number(value, max(self.digits, digits))).replace("-", "−")

    def amount(self, value: float) -> str:
        """Un coste medio, sin que uno pequeño se redondee a cero."""
        is_sizeable = 1e-12 < abs(value) < math.inf
        return self.number(value, 1 - math.floor(math.log10(abs(value))) if is_sizeable else 0)

    def percent(self, share: float, decimals: int = 1) -> str:
        return self.marked(percent(share, decimals))

    def span(self, found: Interval | Comparison) -> str:
        """Un intervalo, o una raya si no lo hay."""
        if math.isnan(found.low) or math.isnan(found.high):
            return "—"
        between = "," if self.decimal == "." else ";"
        return f"[{self.number(found.low)}{between}\u00a0{self.number(found.high)}]"

    def estimate(self, found: Interval) -> str:
        return f"{self.number(found.value)} {self.span(found)}".removesuffix(" —")

    def cell(self, found: Interval) -> Cell:
        return Cell(self.number(found.value), "" if math.isnan(found.low) else self.span(found))

    def pvalue(self, value: float, *, at_floor: bool = False) -> str:
        """Para una celda. ``at_floor``: con más réplicas podría ser menor."""
        if math.isnan(value):
            return "—"
        # Hacia arriba: un 0.0504 escrito como 0.050 parecería concluyente.
        text = self.marked(pvalue_text(max(1, math.ceil(1000 * value - 1e-9)) / 1000, digits=3))
        return f"<\u00a0{text}" if value < 0.001 else "≤\u00a0" * at_floor + text

    def evidence(self, value: float, *, at_floor: bool = False) -> str:
        """El p-valor como se escribe en una frase."""
        text = self.pvalue(value, at_floor=at_floor)
        if math.isnan(value):
            return "sin p-valor"
        return f"p\u00a0=\u00a0{text}" if text[0].isdigit() else f"p\u00a0{text}"
