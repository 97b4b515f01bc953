"""Las celdas de la tabla, como las recibe la clase: ningún valor cambia por el camino."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from ...display import quote
from ...documents import safe_cell
from ...files.cells import MAYBE_THOUSANDS, NO_ANSWER, clean, has_clear_decimals, is_number
from ...files.columns import Column
from ...progress import with_progress

_WHOLE_FLOAT = re.compile(r"-?\d+\.0")


def is_gap(text: str) -> bool:
    return not text or text.lower() in NO_ANSWER


def shared_text(text: str) -> str:
    """Una celda que una hoja de cálculo no ejecutará. Un número o un signo suelto quedan igual."""
    is_formula = text.startswith(("=", "+", "-", "@")) and len(text) > 1 and not is_number(text)
    return safe_cell(text) if is_formula else text


def shared_values(columns: list[Column], kept: Collection[Column]) -> dict[Column, pd.Series]:
    """Cada celda como la espera ``pandas.read_csv``: con punto decimal, y un entero sin él."""
    texts = {column: _texts(column) for column in with_progress(columns, "Leyendo columnas")}
    marks = {column: _decimal_marks(cells) for column, cells in texts.items()}
    uses_commas = {","} in marks.values()
    shared = {}
    for column, cells in texts.items():
        doubt = _doubtful(column, cells, uses_commas) if marks[column] == set() else None
        if doubt and column not in kept:
            raise column.error(
                int(np.argmax(column.codes == cells.index(doubt))),
                f"{quote(doubt)} puede llevar decimales o millares. Quita el separador de "
                "millares; si son decimales, guarda la tabla como XLSX, con celdas numéricas. "
                "Con --conservar, la columna se reparte tal como está escrita.",
            )
        if not doubt and marks[column] in (set(), {","}):
            cells = [cell.replace(",", ".") for cell in cells]
        written = np.array(list(map(shared_text, cells)), dtype=object)
        shared[column] = pd.Series(written[column.codes], dtype=object)
    return shared


def _has_types(column: Column) -> bool:
    return column.grid is None or bool(column.grid.text.sheet)


def _texts(column: Column) -> list[str]:
    texts = list(map(clean, column.cells[1]))
    if _has_types(column):
        return [text[:-2] if _WHOLE_FLOAT.fullmatch(text) else text for text in texts]
    return texts


def _decimal_marks(cells: list[str]) -> set[str] | None:
    """Los signos que son decimales sin duda, como el de «0,25». ``None`` si no son números."""
    numbers = [cell for cell in cells if not is_gap(cell)]
    if not all(map(is_number, numbers)):
        return None
    marks = set(".,") & set("".join(numbers))
    return marks if len(marks) > 1 or has_clear_decimals(numbers) else set()


def _doubtful(column: Column, cells: list[str], uses_commas: bool) -> str | None:
    """Un «2,500» junto a «450» o, si la tabla no usa la coma decimal, junto a otros como él."""
    doubts = list(filter(MAYBE_THOUSANDS.fullmatch, cells))
    has_integers = len(doubts) < sum(not is_gap(cell) for cell in cells)
    for cell in doubts:
        if "," in cell and (has_integers or not uses_commas):
            return cell
        # Una celda numérica se lee sin ceros finales: con ellos, era un texto.
        if has_integers and (not _has_types(column) or cell.endswith("0")):
            return cell
    return None
