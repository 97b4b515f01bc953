"""Los atributos que recibe la clase: los de la tabla, menos los que delatan la respuesta."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from ...display import quote
from ...documents import safe_cell
from ...files.cells import clean, is_number, label_text
from ...files.columns import Column
from ...files.names import is_id
from ...progress import with_progress

#: Las columnas que añade la tarea.
ID, GROUP = "id", "grupo"

_CODE = re.compile(r"\S+|[\d\W]+")  # una sola palabra, o una fecha con su hora
_FEW_ROWS = 20


def shared_text(text: str) -> str:
    """Una celda que una hoja de cálculo no ejecutará. Un número o un signo suelto quedan igual."""
    is_formula = text.startswith(("=", "+", "-", "@")) and len(text) > 1 and not is_number(text)
    return safe_cell(text) if is_formula else text


def features(
    columns: list[Column], labels: pd.Series, kept: Collection[Column]
) -> tuple[pd.DataFrame, list[str]]:
    """La tabla de atributos y un aviso por cada columna que se queda fuera."""
    table: dict[str, pd.Series] = {}
    notes = []
    for column in with_progress(columns, "Revisando columnas"):
        values = _values(column)
        if column not in kept and (reason := _identifies_rows(column, values)):
            notes.append(
                f"Se ha quitado {quote(column.name)}: {reason}, y podría delatar la clase. Si es "
                "un atributo, repite la orden con --conservar."
            )
            continue
        if column not in kept and _copies(values, labels):
            raise ValueError(
                f"La columna {quote(column.name)} da la clase de todas las filas. Quítala con "
                "--ignorar; si une filas de un mismo caso, indícala con --grupo; y si "
                "de verdad se conoce antes de predecir, déjala con --conservar."
            )
        name = shared_text(column.name)
        while name in (*table, ID, GROUP, labels.name):
            name += "_"
        table[name] = values
    if not table:
        raise ValueError(" ".join(["No queda ningún atributo con el que predecir.", *notes]))
    return pd.DataFrame(table), notes


def _values(column: Column) -> pd.Series:
    """Cada celda como la espera ``pandas.read_csv``: con punto decimal, y un entero sin él."""
    codes, cells = column.cells
    has_types = column.grid is None or column.grid.text.sheet
    texts = list(map(label_text if has_types else clean, cells))
    if all(is_number(text) and "." not in text for text in texts if text not in ("", "NA", "?")):
        texts = [text.replace(",", ".") for text in texts]
    return pd.Series(np.array(list(map(shared_text, texts)), dtype=object)[codes], dtype=object)


def _identifies_rows(column: Column, values: pd.Series) -> str | None:
    """Un número de fila, un nombre de archivo o una fecha dicen dónde estaba el caso."""
    if is_id(column.name):
        return "se llama como un identificador"
    filled = values[values != ""]
    if len(filled) < _FEW_ROWS or filled.nunique() <= len(filled) / 2:
        return None
    is_numeric = filled.map(is_number).all()
    ordered = pd.Series(column.numbers).dropna() if is_numeric else filled
    if ordered.is_monotonic_increasing or ordered.is_monotonic_decreasing:
        return "sigue el orden de las filas"
    is_measure = is_numeric and not (ordered == ordered.round()).all()
    if (
        not is_measure
        and filled.nunique() > 0.95 * len(filled)
        and filled.map(_CODE.fullmatch).all()
    ):
        return "casi no repite valores, como un identificador"
    return None


def _copies(values: pd.Series, labels: pd.Series) -> bool:
    """¿Basta con buscar el valor entre las filas de entrenamiento para saber la clase?"""
    repeats = len(values) - values.nunique()
    by_chance = labels.value_counts(normalize=True).max() ** repeats
    is_evidence = repeats >= len(values) / 2 and by_chance < 0.01
    return bool(is_evidence and labels.groupby(values).nunique().max() == 1)
