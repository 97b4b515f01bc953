"""El estilo común de las figuras, con la paleta de Okabe e Ito, apta para el daltonismo."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D

from ..options import explained, unknown_option
from .lettering import borrow_glyphs, plain

P = ParamSpec("P")

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PINK, SKY, GRAY = "#CC79A7", "#56B4E9", "#666666"

#: Los ajustes de Matplotlib del libro; sirven también para ``plt.rc_context``.
STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": GRAY,
    "axes.grid": True,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PINK, SKY, GRAY]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.constrained_layout.use": True,
    "figure.dpi": 110,
    "figure.facecolor": "white",
    "figure.figsize": (6.4, 3.6),
    "font.family": "DejaVu Sans",
    "font.size": 10.5,
    "grid.color": "#E6E6E6",
    "image.cmap": "Blues",
    "legend.edgecolor": "none",
    "legend.fontsize": 9.5,
    "legend.framealpha": 0.85,
    "lines.linewidth": 2,
}

#: Cómo se dibuja una línea de referencia, como la del azar.
REFERENCE: dict[str, Any] = {"color": GRAY, "linestyle": "--", "linewidth": 1}
#: Un trazo por curva, los de la página del informe: así se distinguen también sin color.
DASHES = [(), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (9, 3), (4, 1.5, 1, 1.5, 1, 1.5)]


def use_style() -> None:
    """Aplica el estilo del libro a todas las figuras que se dibujen después.

    Es la única función del paquete que cambia el estado global de Matplotlib.
    """
    mpl.rcParams.update(STYLE)


def figure(draw: Callable[P, Axes]) -> Callable[P, Axes]:
    """Declara una figura, que explica sus errores en español y admite cualquier alfabeto."""

    @wraps(draw)
    def drawn(*args: P.args, **options: P.kwargs) -> Axes:
        borrow_glyphs(ax := draw(*args, **options))
        return ax

    return explained(drawn)


def axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """Los ejes recibidos o, si no hay, los de una figura nueva."""
    if ax is not None:
        _make_room(ax)
        return ax
    import matplotlib.pyplot as plt  # Solo aquí: quien trae sus ejes no necesita una ventana.

    return plt.subplots(figsize=size, layout="constrained")[1]


def _make_room(ax: Axes) -> None:
    """Separa las casillas de un panel que nadie ha espaciado, o taparían los rótulos."""
    figure = ax.figure.figure
    gaps = figure.subplotpars.hspace, figure.subplotpars.wspace
    untouched = gaps == (
        mpl.rcParams["figure.subplot.hspace"],
        mpl.rcParams["figure.subplot.wspace"],
    )
    if is_small(ax) and untouched and figure.get_layout_engine() is None:
        figure.subplots_adjust(left=0.15, right=0.93, top=0.94, hspace=0.45, wspace=0.35)


def expect(value: object, kind: type, source: str) -> None:
    """Una figura dibuja el resultado de otra función; si recibe otra cosa, dice de cuál."""
    if not isinstance(value, kind):
        raise wrong_input(value, source)


def wrong_input(value: object, source: str) -> TypeError:
    """El error de una figura que esperaba ``source``."""
    return TypeError(f"Esta figura recibe {source}, no {type(value).__name__}.")


def refuse_extra(result: object, **options: object) -> None:
    """Un resultado ya calculado no admite las opciones que sirven para calcularlo."""
    if given := [name for name, value in options.items() if value is not None]:
        raise TypeError(
            f"Sobra {given[0]}: la figura ya recibe un {type(result).__name__}. Indícalo al "
            "calcularlo, y pasa las demás opciones por su nombre, como ax=."
        )


def is_line_option(name: str) -> bool:
    """¿Es una opción de las líneas de Matplotlib, como ``color`` o ``ls``?"""
    return hasattr(Line2D, f"set_{name}")


def line_style(options: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    """Las opciones de línea de quien llama, que mandan sobre las de la figura."""
    for name in options:
        if not is_line_option(name):
            raise unknown_option(name, "esta figura, ni en las líneas de Matplotlib")
    return defaults | normalize_kwargs(options, Line2D)


def dashed(ax: Axes, style: dict[str, Any]) -> dict[str, Any]:
    """Cada curva de unos mismos ejes recibe otro trazo, si no trae el suyo."""
    curves = (line for line in ax.lines if line.get_color() != REFERENCE["color"])
    earlier = sum(not str(line.get_label()).startswith("_") for line in curves)
    if style.keys() & {"linestyle", "dashes"}:
        return style
    return {"dashes": DASHES[earlier % len(DASHES)], **style}


def legend(ax: Axes, **options: Any) -> None:
    """La leyenda, con letra más pequeña si los ejes son parte de un panel estrecho."""
    small = {"fontsize": 8, "handlelength": 1.2, "labelspacing": 0.25, "borderaxespad": 0.2}
    ax.legend(**(small if room(ax) < 2.5 else {}), **options)


def room(ax: Axes) -> float:
    """Las pulgadas del lado menor de su casilla, si los ejes son parte de un panel."""
    cell = ax.get_subplotspec()
    if cell is None or cell.get_geometry()[:2] == (1, 1):
        return math.inf
    grid = cell.get_gridspec()
    widths, heights = np.array(grid.get_width_ratios()), np.array(grid.get_height_ratios())
    width = ax.figure.bbox.width * widths[cell.colspan].sum() / widths.sum()
    height = ax.figure.bbox.height * heights[cell.rowspan].sum() / heights.sum()
    return float(min(width, height) / ax.figure.dpi)


def is_small(ax: Axes) -> bool:
    """¿Queda tan poco sitio que hay que abreviar?"""
    return room(ax) < 3


def unit_square(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    """Unos ejes de 0 a 1, cuadrados si hay sitio."""
    ax = axes(ax, (4.6, 4.2))
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xlabel=xlabel, ylabel=ylabel)
    ax.set_aspect("auto" if is_small(ax) else "equal")
    return ax


def legend_entry(label: str | None, summary: str) -> str:
    """El nombre de una curva seguido del número que la resume."""
    return summary if label is None else f"{plain(label)} ({summary})"


def is_new(ax: Axes, label: str) -> bool:
    """¿Falta aún esta línea de referencia? Varias curvas en los mismos ejes la comparten."""
    return all(line.get_label() != label for line in ax.lines)
