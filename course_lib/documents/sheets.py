"""Tablas para una hoja de cálculo, en CSV o en XLSX, sin que un nombre se lea como fórmula."""

import io
import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..text import printable
from .blocks import Document, Table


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
        _write_tables(book, [block for block in blocks if isinstance(block, Table)])
        sheet = book.add_worksheet("Cifras")
        _write_rows(sheet, 0, [figures.columns, *figures.itertuples(index=False)])
        sheet.autofit()
        sheet = book.add_worksheet("Texto")
        texts = [*document.subtitle, *document.findings, *(b for b in blocks if isinstance(b, str))]
        _write_rows(sheet, 0, [[str(text)] for text in texts])
        sheet.set_column(0, 0, 120, book.add_format({"text_wrap": True, "valign": "top"}))
    return stream.getvalue()


def _write_tables(book: Any, tables: list[Table]) -> None:
    sheet, at = book.add_worksheet("Tablas"), 0
    heading = book.add_format({"bold": True, "top": 1, "bottom": 1, "text_wrap": True})
    as_text = book.add_format({"num_format": "@"})  # o Excel haría de «1-2» una fecha al editarlo
    for table in tables:
        _write_rows(sheet, at, [[table.caption]])
        _write_rows(sheet, at + 1, [table.header], heading)
        _write_rows(sheet, at + 2, ([str(cell) for cell in row] for row in table.cells), as_text)
        at += len(table.rows) + 3
    sheet.set_column(0, 0, 34)
    sheet.set_column(1, max(len(table.header) for table in tables), 22)


def _write_rows(sheet: Any, first: int, rows: Iterable[Iterable[Any]], style: Any = None) -> None:
    for i, row in enumerate(rows, first):
        for j, value in enumerate(row):
            if isinstance(value, str):
                sheet.write_string(i, j, printable(value), style)
            elif math.isfinite(value):
                sheet.write_number(i, j, value, style)
