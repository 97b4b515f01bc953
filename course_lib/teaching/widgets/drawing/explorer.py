"""Un explorador: sus controles, sus paneles y la frase que los lee."""

import base64
import html
import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..templates import asset, render
from .fragments import Fragment, Table, element
from .shapes import label

WIDTH = 340


@dataclass(frozen=True)
class Control:
    """Un deslizador, un grupo de opciones o un interruptor, con sus valores y el inicial.

    >>> Control("Umbral", [0.25, 0.5], start=0.5, show="{:.2f}".format).labels
    ['0.25', '0.50']
    """

    name: str
    values: Sequence[Any]
    start: Any
    kind: Literal["slider", "choice", "toggle"] = "slider"
    show: Callable[[Any], str] = str

    @property
    def labels(self) -> list[str]:
        """Cada valor, tal como se lee en la página."""
        return [self.show(value) for value in self.values]

    def position(self, value: Any) -> int:
        """El lugar que ocupa un valor."""
        if value not in self.values:
            raise ValueError(f"«{self.name}» no admite {value!r}. Elige entre {list(self.values)}.")
        return self.values.index(value)


def grid(controls: Sequence[Control]) -> tuple[NDArray[Any], ...]:
    """Los valores de cada control, cada uno en su eje: al operar salen todas las combinaciones.

    >>> a, b = grid([Control("a", [1, 2], start=1), Control("b", [10, 20, 30], start=10)])
    >>> (a + b).tolist()
    [[11, 21, 31], [12, 22, 32]]
    """
    return tuple(np.meshgrid(*(c.values for c in controls), indexing="ij", sparse=True))


@dataclass(frozen=True)
class Panel:
    """Un dibujo de 340 píxeles de ancho, que cabe en un teléfono. El título ocupa 24 de alto."""

    title: str
    content: Sequence[Fragment]
    height: int = 240

    def svg(self) -> Fragment:
        """El panel completo."""
        return element(
            "svg",
            label(0, 9, self.title, size=13, anchor="start", bold=True),
            *self.content,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {WIDTH} {self.height}",
            role="img",
            aria_label=self.title,
        )


@dataclass(frozen=True, repr=False, kw_only=True)
class Explorer:
    """Un gráfico interactivo que no necesita núcleo. Como texto, lee su estado inicial.

    >>> from course_lib.teaching import explorers
    >>> explorers.f_beta().read({"β": 2})
    'Con precisión 0.60 y sensibilidad 0.80, F con β = 2 vale 0.750...'
    """

    title: str
    controls: Sequence[Control]
    panels: Sequence[Panel]
    reading: Fragment
    note: str
    #: Lo que solo tiene sentido si se pueden mover los controles. No se imprime.
    tip: str = ""
    toggles_title: str = ""

    def state(self, settings: Mapping[str, Any] | None = None) -> list[int]:
        """La posición de cada control: la inicial, salvo la de los que se nombran."""
        values = {control.name: control.start for control in self.controls}
        for name in settings or {}:
            if name not in values:
                raise ValueError(f"No hay un control «{name}». Elige entre {list(values)}.")
        values.update(settings or {})
        return [control.position(values[control.name]) for control in self.controls]

    def read(self, settings: Mapping[str, Any] | None = None) -> str:
        """La frase que el explorador muestra con los controles en esos valores."""
        return html.unescape(re.sub("<[^>]+>", "", self.reading.at(self.state(settings))))

    def __repr__(self) -> str:
        return f"Explorador: {self.title}\n{self.read()}"

    def _repr_html_(self) -> str:
        tables: list[dict[str, Any]] = []
        data = {
            "picture": _pack(Fragment.join(panel.svg() for panel in self.panels), tables),
            "reading": _pack(self.reading, tables),
            "labels": [control.labels for control in self.controls],
            "tables": tables,
        }
        start = self.state()
        stills = [(panel.title, _still(panel.svg().at(start))) for panel in self.panels]
        return render("explorer.html", explorer=self, start=start, stills=stills, data=data)


def _still(svg: str) -> str:
    """El panel como imagen suelta, para donde no se ejecutan guiones."""
    opening, _, content = svg.partition(">")
    style = f"<style>{asset('theme.css')}</style>"
    image = f"{opening} class='course-widget' style='background:#fff'>{style}{content}"
    return "data:image/svg+xml;base64," + base64.b64encode(image.encode()).decode()


def _pack(fragment: Fragment, tables: list[dict[str, Any]]) -> list[str | int]:
    """Los textos fijos del trozo y, en lugar de cada tabla, su número en ``tables``."""
    packed: list[str | int] = []
    for is_text, parts in itertools.groupby(fragment.parts, lambda part: isinstance(part, str)):
        if is_text:
            packed.append("".join(map(str, parts)))
            continue
        for table in map(_table, parts):
            if table not in tables:
                tables.append(table)
            packed.append(tables.index(table))
    return packed


def _table(part: str | Table) -> dict[str, Any]:
    """Una tabla sin los ejes de los que no depende y con cada texto escrito una sola vez."""
    texts, index = np.unique(part, return_inverse=True)
    index = index.reshape(np.shape(part))
    for axis in range(index.ndim):
        first = index.take([0], axis=axis)
        if (index == first).all():
            index = first
    return {"shape": index.shape, "texts": texts.tolist(), "index": index.ravel().tolist()}
