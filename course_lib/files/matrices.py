"""Reconoce una matriz de confusión guardada como tabla."""

import re

import numpy as np
import pandas as pd

from ..arrays import IntArray
from ..display import named, quote
from ..text import fold
from .cells import is_number, label_text
from .columns import Column
from .names import TOTALS, TRUTH, Meaning, is_truth, meaning, name_key
from .table import Table

_AXIS = re.compile(r"^(real|actual|true|pred\w*?)[\s_:.]+(?=\S)", re.IGNORECASE)
#: Como rótulo de un eje, no dejan la duda que deja «clase».
_REFERENCE = {"referencia", "reference"}
_PREDICTION = Meaning("prediction", "")


def from_matrix(table: Table) -> Table | None:
    """Una matriz de confusión como tabla de recuentos, o ``None`` si la tabla no es una."""
    used = [column for column in table.columns if column.name or column.preview]
    if len(used) < 2 or len(used[0]) > len(used) + 10:
        return None
    for side in (used[0], used[-1]):
        body = [column for column in used if column.name and column is not side]
        if _names_the_rows(side, body):
            return _counted(table, side, body)
    if _is_bare_matrix(used):
        raise ValueError(
            "Parece una matriz de confusión, pero no nombra las clases de sus filas. Escríbelas "
            "en la primera columna y en la cabecera, con «real» en la esquina si las filas son la "
            "clase real y «predicción» si son la predicha."
        )
    return None


def _is_bare_matrix(columns: list[Column]) -> bool:
    """Un cuadrado de números. Si no tiene cabecera, su primera fila habrá pasado por ella."""
    n_rows, titles = len(columns[0]), _labels([column.name for column in columns])
    if any(is_truth(title) or meaning(title).kind for title in titles):
        return False
    is_square = len(columns) in (n_rows, n_rows + all(map(is_number, titles)))
    values = np.array([column.numbers for column in columns])
    return bool(is_square and (values >= 0).all() and not np.isin(values, (0, 1)).all())


def _labels(texts: list[str]) -> list[str]:
    return [label_text(_AXIS.sub("", text)) for text in texts]


def _keys(texts: list[str]) -> set[str]:
    return {fold(text) for text in _labels(texts) if name_key(text) not in TOTALS}


def _names_the_rows(side: Column, body: list[Column]) -> bool:
    if is_number(side.name) or len(set(side.texts)) < len(side):
        return False
    rows, columns = _keys(side.texts), _keys([column.name for column in body])
    if len(rows & columns) < 2 or any(is_truth(t) or meaning(t).kind for t in columns - rows):
        return False
    # Con decimales, sería una probabilidad por clase y un solo caso de cada una.
    return not is_truth(side.name) or all(text.isdigit() for c in body for text in c.preview)


def _counted(table: Table, side: Column, body: list[Column]) -> Table:
    down, across = _labels(list(side.values())), _labels([column.name for column in body])
    if not (_keys(down) <= _keys(across) or _keys(across) <= _keys(down)):
        raise ValueError(
            f"Parece una matriz de confusión, pero sus filas ({named(down)}) y sus columnas "
            f"({named(across)}) no nombran las mismas clases. Escríbelas igual."
        )
    counts, down = _without_total(np.column_stack([column.counts() for column in body]), down)
    counts, across = _without_total(counts.T, across)
    is_turned = _is_turned(table, side, body)
    axes = ["predicción", "real"] if is_turned else ["real", "predicción"]
    index = pd.MultiIndex.from_product([down, across], names=axes)
    note = (
        "El archivo es una matriz de confusión, y se ha leído con la clase "
        f"{'predicha' if is_turned else 'real'} en las filas. Si es al revés, escribe "
        f"{quote(axes[1])} en su esquina."
    )
    return Table.of(pd.Series(counts.T.ravel(), index).reset_index(name="n"), note, *table.notes)


def _is_turned(table: Table, side: Column, body: list[Column]) -> bool:
    """¿Está la clase predicha en las filas? Pueden decirlo la esquina, los rótulos o un título."""
    of_rows = [re.split(r"[\\/|]", side.name)[0], *_axes(side.texts)]
    of_columns = _axes([column.name for column in body])
    of_columns += [cell for row in table.above for cell in row[1:]]
    turned = any(meaning(x).kind == "prediction" for x in of_rows) or _name_the_truth(of_columns)
    upright = _name_the_truth(of_rows) or _PREDICTION in map(meaning, of_columns)
    # Un «predicción» sobre la esquina tanto puede rotular las filas como las columnas.
    is_unclear = not upright and any(_PREDICTION in map(meaning, row[:1]) for row in table.above)
    if (turned and upright) or (is_unclear and not turned):
        raise ValueError(
            "Parece una matriz de confusión, pero sus rótulos se contradicen o no bastan. Escribe "
            "«real» en la esquina si las filas son la clase real, o «predicción» si no, y deja "
            "solo las clases."
        )
    return turned


def _axes(texts: list[str]) -> list[str]:
    return [found[1] for found in map(_AXIS.match, texts) if found]


def _name_the_truth(texts: list[str]) -> bool:
    return any(name_key(text) in TRUTH | _REFERENCE for text in texts)


def _without_total(counts: IntArray, names: list[str]) -> tuple[IntArray, list[str]]:
    if name_key(names[-1]) not in TOTALS:
        return counts, names
    if not np.array_equal(counts[-1], counts[:-1].sum(axis=0)):
        raise ValueError(f"En la matriz, {quote(names[-1])} no es la suma de lo demás. Revísala.")
    return counts[:-1], names[:-1]
