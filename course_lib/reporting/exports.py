"""El informe en Markdown, y sus tablas en CSV y en una hoja de cálculo."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ..text import printable
from .blocks import Document, Table

# Los signos que Markdown, o un dialecto suyo, podría leer como formato, enlace o fórmula. Un
# corchete solo forma un enlace con el signo que le sigue: escapado este, un intervalo queda limpio.
_MARKUP = re.compile(r"[\\`*_<>|$&~#@^{}]|(?<=\])[(\[:]|:(?=//)|(?<=www)\.")
_INDEX = "xl/workbook.xml"


def as_markdown(document: Document) -> str:
    parts = [f"# {_markdown(document.title)}", *map(_paragraph, document.subtitle)]
    findings = (f"- **{_markdown(f.headline)}** {_markdown(f.body)}" for f in document.findings)
    parts.append("\n".join(finding.rstrip() for finding in findings))
    for title, blocks in document.without_figures():
        parts.append(f"## {_markdown(title)}")
        for block in blocks:
            if isinstance(block, str):
                parts.append(_paragraph(block))
            elif not block.folded:
                parts += [_paragraph(block.caption), _markdown_table(block)]
    return "\n\n".join(parts) + "\n"


def _markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _paragraph(text: str) -> str:
    """Al principio de una línea, «1.» o «-» abrirían una lista."""
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", _markdown(text).lstrip())


def _markdown_table(table: Table) -> str:
    rule = [":--" if i < table.text_columns else "--:" for i in range(len(table.header))]
    header = [_markdown(name) for name in table.header]
    rows = [[_markdown(str(cell)) for cell in row] for row in table.rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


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
    import xlsxwriter  # Solo aquí: el resto del informe funciona sin él, también en el navegador.

    stream = io.BytesIO()
    as_written = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with xlsxwriter.Workbook(stream, as_written) as book:
        blocks = [block for _, found in document.without_figures() for block in found]
        _write_tables(book, [block for block in blocks if isinstance(block, Table)])
        sheet = book.add_worksheet("Cifras")
        finite = figures.replace({float("inf"): None}).astype(object)
        _write_rows(sheet, 0, [figures.columns, *finite.where(finite.notna(), None).to_numpy()])
        sheet.autofit()
        sheet = book.add_worksheet("Texto")
        texts = [*document.subtitle, *document.findings, *(b for b in blocks if isinstance(b, str))]
        _write_rows(sheet, 0, [[str(text)] for text in texts])
        sheet.set_column(0, 0, 120, book.add_format({"text_wrap": True, "valign": "top"}))
    return stream.getvalue()


def is_earlier_export(path: Path, content: str | bytes) -> bool:
    """¿Es ese archivo otro informe? Un texto empieza igual, y un libro tiene las mismas hojas."""
    if isinstance(content, bytes):
        return zipfile.is_zipfile(path) and _sheets(path) == _sheets(io.BytesIO(content))
    with path.open(encoding="utf-8", errors="replace") as file:
        first = file.readline(200)
    return re.findall(r"\w+", first) == re.findall(r"\w+", content.partition("\n")[0])


def _sheets(book: Path | io.BytesIO) -> list[bytes]:
    with zipfile.ZipFile(book) as parts:
        index = parts.read(_INDEX) if _INDEX in parts.namelist() else b""
    return re.findall(rb'<sheet name="([^"]*)"', index)


def _write_tables(book: Any, tables: list[Table]) -> None:
    sheet, at = book.add_worksheet("Tablas"), 0
    heading = book.add_format({"bold": True, "top": 1, "bottom": 1, "text_wrap": True})
    as_text = book.add_format({"num_format": "@"})  # o Excel haría de «1-2» una fecha al editarlo
    for table in tables:
        _write_rows(sheet, at, [[table.caption]])
        _write_rows(sheet, at + 1, [table.header], heading)
        _write_rows(sheet, at + 2, ([str(cell) for cell in row] for row in table.rows), as_text)
        at += len(table.rows) + 3
    sheet.set_column(0, 0, 34)
    sheet.set_column(1, max(len(table.header) for table in tables), 22)


def _write_rows(sheet: Any, first: int, rows: Iterable[Iterable[Any]], style: Any = None) -> None:
    for i, row in enumerate(rows, first):
        for j, value in enumerate(row):
            if isinstance(value, str):
                sheet.write_string(i, j, printable(value), style)
            elif value is not None:
                sheet.write_number(i, j, value, style)
