"""Dibujos con todos sus estados ya calculados.

Cada control de un explorador es un eje de NumPy. Un dibujo se escribe una sola vez, y allí donde
iría un número o un texto puede ir un array con su valor en cada estado. El visor de la página no
calcula nada: busca en esas tablas lo que corresponde a la posición de los controles.
"""

from .axes import Axes, Scale
from .explorer import Control, Explorer, Panel, grid
from .figures import bars, legend, matrix_table
from .fragments import Fragment, each, element, fixed, rounded, series, words
from .shapes import circle, dots, label, line, rect, stroke, upright

__all__ = [
    "Axes",
    "Control",
    "Explorer",
    "Fragment",
    "Panel",
    "Scale",
    "bars",
    "circle",
    "dots",
    "each",
    "element",
    "fixed",
    "grid",
    "label",
    "legend",
    "line",
    "matrix_table",
    "rect",
    "rounded",
    "series",
    "stroke",
    "upright",
    "words",
]
