"""Un documento de frases, tablas y gráficos, que se compone una vez y se escribe en cada formato.

No sabe nada de lo que cuenta: lo usan el informe y las calificaciones.
"""

from .blocks import Block, Cell, Chart, Document, Finding, Forest, Line, Section, Table, Tone
from .markup import as_fragment, as_latex, as_markdown, as_page, as_text
from .notation import Notation
from .sheets import as_csv, as_xlsx, safe_cell

__all__ = [
    "Block",
    "Cell",
    "Chart",
    "Document",
    "Finding",
    "Forest",
    "Line",
    "Notation",
    "Section",
    "Table",
    "Tone",
    "as_csv",
    "as_fragment",
    "as_latex",
    "as_markdown",
    "as_page",
    "as_text",
    "as_xlsx",
    "safe_cell",
]
