"""El informe como texto para un terminal."""

import textwrap
import unicodedata
from itertools import zip_longest

from ..text import printable
from .blocks import Document, Table

_WIDTH = 88


def as_text(document: Document) -> str:
    """Sin colores ni marcas: lo que se imprime es lo que hay."""
    parts = ["\n".join(map(_wrap, [document.title, *document.subtitle]))]
    parts.append("\n".join(_wrap(str(finding), "• ") for finding in document.findings))
    for title, blocks in document.without_figures():
        parts.append(f"{printable(title)}\n{'─' * _width(printable(title))}")
        for block in blocks:
            if isinstance(block, str):
                parts.append(_wrap(block))
            else:
                parts.append(
                    _wrap(f"{block.caption}: en el HTML.") if block.folded else _table(block)
                )
    return "\n\n".join(parts).replace("\u00a0", " ")


def _wrap(text: str, bullet: str = "", width: int = _WIDTH) -> str:
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
        break_long_words=False,
    )


def _table(table: Table) -> str:
    body = list(table.lines())
    if table.is_matrix:
        body = [[f"{cell.hint} {cell.text}".lstrip() for cell in row] for row in table.rows]
    # Los rótulos largos se parten en varias líneas, alineados por abajo.
    stacked = [_wrap(name, width=20 if i == 0 else 14) for i, name in enumerate(table.header)]
    header = [*zip_longest(*(name.split("\n")[::-1] for name in stacked), fillvalue="")][::-1]
    rows = [[printable(text) for text in row] for row in [*header, *body]]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(_pad(text, widths[i], left=i < table.text_columns) for i, text in enumerate(row))
        for row in rows
    ]
    return "\n".join([_wrap(table.caption), *(f"  {line}".rstrip() for line in lines)])


def _pad(text: str, width: int, *, left: bool) -> str:
    gap = " " * (width - _width(text))
    return text + gap if left else gap + text


def _width(text: str) -> int:
    """Las columnas que ocupa en pantalla: dos por ideograma, ninguna por una tilde suelta."""
    visible = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
