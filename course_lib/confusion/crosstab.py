"""Lee una tabla de recuentos, como la de ``pd.crosstab``, por los nombres de sus ejes."""

import re
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Array
from ..labels import Column, FoundLabels, class_names, has_names, header_classes, numbers, words

Role = Literal["true", "pred"]

#: Las palabras que dicen qué hay en un eje. Un «test» a secas suele ser una prueba diagnóstica.
ROLE = (
    r"(?<![^\W_])(?:(?P<true>real(?:es|idad)?|verdad[^\W_]*|obs(?:erv[^\W_]*)?|actual|y?true|truth"
    r"|(?:patr[oó]n|est[aá]ndar)(?: de)? oro"
    r"|y[ _]?test|referenc[^\W_]+|gold(?: standard)?|label(?=_pred))"
    r"|y?(?:preds?|predic[cht][^\W_]*|hat)|pron[oó]stic[^\W_]+|estima(?:d[oa]s?|ted?|ci[oó]n)"
    r"|clasificad[oa]s?)(?![^\W_])"
)


def read_frame(table: pd.DataFrame, labels: Column | None) -> tuple[Array, Column | None]:
    """Los recuentos, con las clases reales en las filas, y esas clases."""
    unindexed = isinstance(table.index, pd.RangeIndex) and table.index.name is None
    if unindexed and table.shape[1] == len(table) + 1 and isinstance(table.columns[0], str):
        # Sin índice, como en polars, las clases de las filas van en la primera columna.
        table = table.set_index(table.columns[0])
    transposed = _role(table.index.name) > _role(table.columns.name)
    if has_names(table.index) or has_names(table.columns):
        rows = class_names(table.index, "la tabla")
        columns = header_classes(list(table.columns), rows) or ()
        labels = _in_table_order(rows, table.index) if labels is None else class_names(labels)
        if not set(labels) == set(rows) == set(columns):
            raise ValueError(
                "Las filas y las columnas de la tabla deben nombrar las mismas clases. Si viene de "
                "pd.crosstab, usa en su lugar confusion_matrix(y_true, y_pred)."
            )
        _refuse_totals(table)
        table = table.iloc[list(map(rows.index, labels)), list(map(columns.index, labels))]
    counts = numbers(table, "la tabla")
    counts = counts.T if transposed else counts
    return counts if (counts % 1).any() else counts.astype(np.int64), labels


def role_of(found: re.Match[str]) -> Role:
    return "true" if found["true"] else "pred"


def roles(text: str) -> list[Role]:
    """Los papeles que nombra un texto, en su orden.

    >>> roles("Predicho frente a y_test")
    ['pred', 'true']
    """
    return list(map(role_of, re.finditer(ROLE, text, re.IGNORECASE)))


def _role(name: Any) -> int:
    """1 si el eje se llama como una predicción, −1 si como la clase real y 0 si no se sabe."""
    found = roles(" ".join(words(name)))
    return 1 if "pred" in found else -bool(found)


def _in_table_order(rows: tuple[Any, ...], index: pd.Index) -> tuple[Any, ...]:
    """``pd.crosstab`` ordena alfabéticamente, salvo que la columna sea una categórica ordenada."""
    chosen = getattr(index, "ordered", False) or list(rows) != sorted(rows)
    return rows if chosen else FoundLabels(rows)


def _refuse_totals(table: pd.DataFrame) -> None:
    body, last = table.iloc[:-1], table.iloc[-1]
    if (
        len(table) > 2
        and (body.sum() == last).all()
        and (table.sum(axis=1) == 2 * table.iloc[:, -1]).all()
    ):
        raise ValueError(
            f"La fila y la columna {last.name!r} son los totales, no una clase. Quítalas (en "
            "pd.crosstab, con margins=False)."
        )
