"""Tablas para una hoja de cálculo, en CSV o en XLSX, sin que un nombre se lea como fórmula."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from ..text import printable
from .blocks import SIGNATURE, Document, Table

_WRAPPED = {"text_wrap": True, "valign": "top", "align": "left"}


def safe_cell(text: str) -> str:
    """Un texto para un CSV: con un apóstrofo delante si una hoja de cálculo lo ejecutaría.

    >>> safe_cell("=1+1"), safe_cell("bosque")
    ("'=1+1", 'bosque')
    """
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(figures: pd.DataFrame, decimal: str) -> str:
    """Con la marca que necesita Excel para reconocer las tildes, y con «;» si hay coma decimal."""
    safe = figures.map(lambda value: safe_cell(value) if isinstance(value, str) else value)
    separator = "," if decimal == "." else ";"
    return "\ufeff" + safe.to_csv(index=False, sep=separator, decimal=decimal, lineterminator="\n")


def as_xlsx(document: Document, figures: pd.DataFrame) -> bytes:
    """Tres hojas: las tablas ya escritas, para pegarlas; las cifras, como números, y el texto."""
    import xlsxwriter  # Solo aquí: el resto del informe funciona sin él.

    blocks = [block for section in document.sections for block in section.written]
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        book.set_properties({"author": SIGNATURE})
        sheet = _Sheet(book, "Tablas", 22, 15)  # estrechas: el intervalo queda bajo su valor
        for table in (block for block in blocks if isinstance(block, Table)):
            sheet.add_caption(table.caption, max(len(table.header), 5))
            sheet.add([table.header], bold=True, top=1, bottom=1)
            # Con formato de texto, o Excel haría de «1-2» una fecha al editarlo.
            sheet.add([*([str(cell) for cell in row] for row in table.cells), []], num_format="@")
        sheet = _Sheet(book, "Cifras", 22, 22)
        sheet.add([list(figures.columns)], bold=True)
        sheet.add(figures.itertuples(index=False), num_format="0.000")
        texts = [*document.subtitle, *document.findings, *(b for b in blocks if isinstance(b, str))]
        _Sheet(book, "Texto", 80, 9).add([str(text)] for text in texts)
    return stream.getvalue()


class _Sheet:
    """Una hoja que se llena hacia abajo. Fija el alto de cada fila, que LibreOffice no ajusta."""

    def __init__(self, book: Any, name: str, first_width: int, width: int) -> None:
        self.book, self.sheet, self.at = book, book.add_worksheet(name), 0
        self.widths = first_width, width
        self.sheet.set_column(0, 0, first_width)
        self.sheet.set_column(1, 110, width)
        self.sheet.fit_to_pages(1, 0)

    def add(self, rows: Iterable[Sequence[Any]], **style: Any) -> None:
        look = self.book.add_format(_WRAPPED | style)
        for row in rows:
            lines = [1]
            for column, value in enumerate(row):
                if isinstance(value, str):
                    self.sheet.write_string(self.at, column, printable(value), look)
                    lines.append(math.ceil(len(value) / self.widths[column > 0]))
                elif math.isfinite(value):
                    self.sheet.write_number(self.at, column, value, look)
            self._next_row(max(lines))

    def add_caption(self, text: str, columns: int) -> None:
        look = self.book.add_format(_WRAPPED)
        self.sheet.merge_range(self.at, 0, self.at, columns - 1, "", look)
        self.sheet.write_string(self.at, 0, printable(text), look)
        self._next_row(math.ceil(len(text) / (columns * self.widths[1])))

    def _next_row(self, lines: int) -> None:
        if lines > 1:
            self.sheet.set_row(self.at, min(15 * lines, 409))  # el mayor alto que admite Excel
        self.at += 1
