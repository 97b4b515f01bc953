"""Las filas de ``X`` que son copia de otra: con una a cada lado, el modelo acierta de memoria."""

from collections.abc import Hashable, Iterator
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from narwhals.dependencies import is_into_dataframe

from ..arrays import IntArray
from ..copies import combined, find_copies, sizes
from ..display import counted
from ..labels import Column, check_same_rows, encode
from .refitting import as_rows

_SPARSE_COLUMNS, _WORDS = 100, 8  # las que se miran por separado


def grouping(
    X: Any, y: Column, groups: Column | None, cv: Any = None
) -> tuple[Column | None, tuple[str, ...]]:
    """Los grupos que no se deben partir, y la nota que lo explica si salen de las copias.

    Quien indica los grupos o los repartos ya ha decidido qué filas van juntas.
    """
    if groups is not None or (found := _copy_groups(X, y)) is None:
        return groups, ()
    copies = counted(len(found) - int(found.max()) - 1, "copia")
    census = f"Hay más filas iguales de las que daría el azar ({copies})"
    if hasattr(cv, "split") or np.iterable(cv):
        return None, (
            f"{census}. Si cv las separa, el modelo las acierta de memoria: pasa un número "
            "de pliegues, que las deja juntas.",
        )
    return found, (
        f"{census}, y cada fila forma un grupo con las suyas. Si son casos distintos, pasa "
        "groups=range(len(y)).",
    )


def _copy_groups(X: Any, y: Column) -> IntArray | None:
    """Un número por cada fila y sus copias, si no coinciden solo por tener pocos valores."""
    check_same_rows({"X": X, "y": y})
    (classes,), _ = encode({"y": y})
    if not _any_repeats(_columns(X := as_rows(X)), len(classes)):
        return None
    table = [pd.factorize(column, use_na_sentinel=False)[0] for column in _columns(X)]
    units = find_copies(table, pd.factorize(classes)[0], np.arange(len(classes))).units
    return units if units.max() + 1 < len(units) else None


def _any_repeats(columns: Iterator[Any], n_rows: int) -> bool:
    """Cada columna solo se mira en las filas que siguen empatadas: suele bastar la primera."""
    rows, ties = np.arange(n_rows), np.zeros(n_rows, dtype=np.intp)
    for column in columns:
        if not len(rows) or (column.dtype == object and not isinstance(column[0], Hashable)):
            return False
        ties = combined(ties, pd.factorize(column[rows], use_na_sentinel=False)[0])
        is_tied = sizes(ties) > 1
        rows, ties = rows[is_tied], ties[is_tied]
    return bool(ties.size)


def _columns(X: Any) -> Iterator[Any]:
    """Las columnas de una tabla o, de un texto, sus primeras palabras y el resto."""
    if hasattr(X, "tocsr"):
        fullest = np.argsort(-np.bincount(X.indices, minlength=X.shape[1]))[:_SPARSE_COLUMNS]
        weights = np.random.default_rng(0).random(X.shape[1])
        weights[fullest] = 0
        yield X @ weights  # todas las demás, resumidas en un número
        yield from X[:, fullest].toarray().T
    elif isinstance(X, pd.DataFrame):
        yield from _as_words([cells.to_numpy() for _, cells in X.items()])
    elif is_into_dataframe(X):
        yield from _as_words([cells.to_numpy() for cells in nw.from_native(X).iter_columns()])
    elif isinstance(X, list):
        is_flat = np.ndim(X[0]) < 2
        yield from _columns(pd.DataFrame(X if is_flat else [np.ravel(row) for row in X]))
    else:
        yield from _as_words(list(np.asarray(X).reshape(len(X), -1).T))


def _as_words(columns: list[Any]) -> list[Any]:
    if len(columns) != 1 or not isinstance(columns[0][0], str):
        return columns
    return list(pd.Series(columns[0], dtype=object).str.split(n=_WORDS, expand=True).to_numpy().T)
