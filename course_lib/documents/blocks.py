"""Las piezas de un documento. Todo en ellas es texto llano: cada formato lo protege a su modo."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from ..arrays import FloatArray
from ..confusion import ConfusionMatrix
from ..inference import Interval

Tone: TypeAlias = Literal["good", "bad", "doubt", "plain"]
SIGNATURE = "course-lib"  # va en las propiedades de lo que se guarda, para reconocerlo después
SIDE = 400  # los puntos que se distinguen a lo largo del eje de un gráfico


@dataclass(frozen=True)
class Finding:
    """Una conclusión: su tono, el titular, las cifras en que se apoya y qué hacer con ella."""

    tone: Tone
    headline: str
    detail: str = ""
    advice: str = ""

    @property
    def body(self) -> str:
        return f"{self.detail} {self.advice}".strip()

    def __str__(self) -> str:
        return f"{self.headline} {self.body}".strip()


@dataclass(frozen=True)
class Cell:
    """Una celda: su texto, el intervalo que lo acompaña y lo que solo se ve en la página."""

    text: str
    limits: str = ""
    hint: str = ""
    shade: int = 0  # de 0 a 100
    is_hit: bool = False
    gauge: tuple[float, ...] = ()  # de 0 a 1: límite inferior, valor, límite superior y trivial

    def __str__(self) -> str:
        return f"{self.text} {self.limits}" if self.limits else self.text


@dataclass(frozen=True)
class Table:
    """La primera celda de cada fila es su encabezado. Una tabla ``folded`` es de consulta."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    is_matrix: bool = False
    folded: bool = False
    text_columns: int = 1

    @cached_property
    def cells(self) -> list[list[Cell]]:
        """Las filas, en las que lo que no era una celda pasa a ser su texto."""
        return [[c if isinstance(c, Cell) else Cell(str(c)) for c in row] for row in self.rows]

    @property
    def alignments(self) -> list[str]:
        return ["left"] * self.text_columns + ["right"] * (len(self.header) - self.text_columns)

    @property
    def is_printed(self) -> bool:
        """¿Va en un documento en el que no se puede plegar?"""
        return not self.folded or (not self.is_matrix and len(self.rows) <= 100)

    @property
    def has_gauges(self) -> bool:
        return any(cell.gauge for row in self.cells for cell in row)

    def lines(self) -> Iterator[list[str]]:
        """Las filas para un formato estrecho: los intervalos, debajo de sus valores."""
        for row in self.cells:
            yield [
                f"{cell.hint} {cell.text}".lstrip() if self.is_matrix else cell.text for cell in row
            ]
            if any(cell.limits for cell in row):
                yield [cell.limits for cell in row]


@dataclass(frozen=True, eq=False)
class Line:
    """Una serie de un gráfico: filas (x, y) y, si lleva barras, filas (x, inferior, superior)."""

    name: str
    points: FloatArray
    bars: Sequence[tuple[float, float, float]] = ()


@dataclass(frozen=True)
class Chart:
    """Un gráfico sobre el cuadrado unidad. ``slug`` da nombre a su archivo."""

    slug: str
    title: str
    x_label: str
    y_label: str
    lines: Sequence[Line]
    caption: str
    reference: Sequence[tuple[float, float]] = ((0, 0), (1, 1))
    markers: bool = False
    #: De qué clase son las curvas, si no es de la positiva: una figura suelta debe decirlo.
    subject: str = ""


@dataclass(frozen=True)
class Forest:
    """Un intervalo por fila, sobre un mismo eje y con una raya de referencia."""

    slug: str
    title: str
    rows: dict[str, Interval]
    reference: float
    caption: str

    @property
    def axis(self) -> tuple[float, float]:
        """De 0 a 1, o más allá si algún intervalo se sale."""
        ends = [x for row in self.rows.values() for x in (row.low, row.value, row.high)]
        finite = [x for x in (0, 1, *ends, self.reference) if math.isfinite(x)]
        return math.floor(min(finite)), math.ceil(max(finite))


Block: TypeAlias = str | Table | list[Chart] | list[Forest]


@dataclass(frozen=True)
class Section:
    """Un apartado: su título y, en orden, párrafos, tablas y filas de gráficos."""

    title: str
    blocks: list[Block]

    @property
    def written(self) -> list[str | Table]:
        """Lo que queda en un formato sin gráficos."""
        return [block for block in self.blocks if not isinstance(block, list)]


@dataclass(frozen=True)
class Document:
    """``subtitle`` son las líneas que dicen de qué datos habla."""

    title: str
    subtitle: list[str]
    findings: tuple[Finding, ...]
    sections: list[Section]
    decimal: str = "."
    #: Las que se dibujan al guardar las figuras, por el nombre de su archivo.
    matrices: dict[str, ConfusionMatrix] = field(default_factory=dict)
