"""Las filas de ``X`` que son copia de otra: con una a cada lado, el modelo acierta de memoria."""

from collections.abc import Iterator
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from narwhals.dependencies import is_into_dataframe
from pandas.api.types import infer_dtype, is_hashable

from ..arrays import Array, BoolArray, IntArray
from ..copies import combined, find_copies, firsts, sizes
from ..display import counted
from ..labels import Column, check_same_rows, encode
from .refitting import as_rows

_SPARSE_COLUMNS, _WORDS = 100, 8  # las que se miran por separado
_FEW_VALUES, _HALVINGS = 20, 4


def copy_groups(
    X: Any, y: Column, cv: Any = None, treatment: str = "cada fila forma un grupo con las suyas"
) -> tuple[IntArray | None, tuple[str, ...]]:
    """Un número por cada fila y sus copias, si las hay, y la nota que dice qué se hace con ellas.

    Quien da los repartos en ``cv`` ya ha decidido qué filas van juntas: solo recibe el aviso.
    """
    check_same_rows({"X": X, "y": y})
    (classes,), _ = encode({"y": y})
    X, n_rows = as_rows(X), len(classes)
    if not _any_repeats(filter(_is_comparable, _columns(X)), n_rows):
        return None, ()
    table = list(map(_codes, filter(_is_comparable, _columns(X))))
    classes, profiles = pd.factorize(classes)[0], combined(*table)
    matches = find_copies(table, classes, np.arange(n_rows))
    is_usual = _is_usual(profiles, classes)
    units = pd.factorize(np.where(is_usual, -1 - np.arange(n_rows), matches.units))[0]
    if not (copies := n_rows - int(units.max()) - 1):
        return None, ()
    is_whole = len(np.unique(profiles[matches.spare])) >= _FEW_VALUES
    if not (is_whole or _only_some_classes(profiles, classes) or _stand_apart(table, profiles)):
        doubt = "Hay muchas filas iguales. Pueden ser casos distintos que coinciden, y así se toman"
        return None, (f"{doubt}; si son copias, quítalas.",) * (copies > n_rows / 10)
    found = f"Hay más filas iguales de las que daría el azar ({counted(copies, 'copia')})"
    if hasattr(cv, "split") or np.iterable(cv):
        danger = "Si cv las separa, el modelo las acierta de memoria"
        return None, (f"{found}. {danger}: pasa un número de pliegues.",)
    return units, (f"{found}, y {treatment}. Si son casos distintos, pasa groups=range(len(y)).",)


def _any_repeats(columns: Iterator[Array], n_rows: int) -> bool:
    """Cada columna solo se mira en las filas que siguen empatadas: suele bastar la primera."""
    rows, ties, has_columns = np.arange(n_rows), np.zeros(n_rows, dtype=np.intp), False
    for column in columns:
        ties, has_columns = combined(ties, _codes(column[rows])), True
        if not (is_tied := sizes(ties) > 1).any():
            return False
        rows, ties = rows[is_tied], ties[is_tied]
    return has_columns


def _is_usual(profiles: IntArray, classes: IntArray) -> BoolArray:
    """Una fila vacía, o «sin comentarios», tiene varias clases o sale mucho más que las otras."""
    cells, times = combined(profiles, classes), sizes(profiles)
    first = firsts(cells)
    typical = pd.Series(times[first]).groupby(classes[first]).median().to_numpy()
    return np.asarray((sizes(cells) < times) | (times > 10 + 3 * typical[classes]))


def _only_some_classes(profiles: IntArray, classes: IntArray) -> bool:
    """Tras un sobremuestreo, se repiten casi todas las filas de una clase, y de otra, ninguna."""
    first = firsts(cells := combined(profiles, classes))
    distinct = np.bincount(classes[first])
    repeated = np.bincount(classes[first], sizes(cells)[first] > 1) / distinct
    copied, intact = (repeated > 0.5) & (distinct >= 10), repeated < 0.1
    return bool(copied.any() and distinct[intact].sum() >= distinct[copied].min())


def _stand_apart(table: list[IntArray], profiles: IntArray) -> bool:
    """¿Basta cualquier mitad de las columnas para distinguir casi todas las filas distintas?

    Si las filas coinciden por tener pocos valores, coinciden mucho más en una mitad. Agruparlas
    examinaría al modelo solo con combinaciones que no ha visto. Las medidas se reparten por igual.
    """
    first = firsts(profiles)
    columns = [values[first] for values in table]
    allowed = min(np.count_nonzero(np.bincount(profiles) > 1) / 2, first.sum() / 10)
    is_measure, rng = [values.max() >= _FEW_VALUES for values in columns], np.random.default_rng(0)
    for _ in range(_HALVINGS):
        order = np.lexsort((rng.random(len(columns)), is_measure))
        for half in (order[::2], order[1::2]):
            if not len(half) or (~firsts(combined(*(columns[i] for i in half)))).sum() > allowed:
                return False
    return True


def _codes(column: Array) -> IntArray:
    native = column.astype(column.dtype.newbyteorder("="), copy=False)
    return pd.factorize(native, use_na_sentinel=False)[0]


def _is_comparable(column: Array) -> bool:
    """Una columna de listas o de vectores no cuenta."""
    if column.ndim != 1 or column.dtype.names:
        return False
    return not infer_dtype(column).startswith("mixed") or all(map(is_hashable, column))


def _columns(X: Any) -> Iterator[Array]:
    """Las columnas de una tabla o, de un texto, sus primeras palabras y el resto."""
    if hasattr(X, "tocsr"):
        fullest = np.argsort(-np.bincount(X.indices, minlength=X.shape[1]))[:_SPARSE_COLUMNS]
        weights = np.random.default_rng(0).random(X.shape[1])
        weights[fullest] = 0
        yield from X[:, np.sort(fullest)].toarray().T
        yield X @ weights  # todas las demás, resumidas en un número
    elif isinstance(X, pd.DataFrame):
        yield from _as_words([cells.to_numpy() for _, cells in X.items()])
    elif is_into_dataframe(X):
        yield from _as_words([cells.to_numpy() for cells in nw.from_native(X).iter_columns()])
    elif not isinstance(X, list):
        yield from _as_words(list(np.asarray(X).reshape(len(X), -1).T))
    elif isinstance(X[0], dict):
        yield from _columns(pd.DataFrame(X))
    elif len({getattr(row, "shape", None) for row in X}) == 1:
        yield from _columns(np.array(X, dtype=None if hasattr(X[0], "shape") else object))


def _as_words(columns: list[Array]) -> list[Array]:
    if len(columns) != 1 or infer_dtype(columns[0]) != "string":
        return columns
    return list(pd.Series(columns[0], dtype=object).str.split(n=_WORDS, expand=True).to_numpy().T)
