"""Convierte en arrays las columnas de cualquier biblioteca, y comprueba que sus filas casan."""

from collections.abc import Iterable, Mapping, Set, Sized
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..arrays import Array, FloatArray

#: Una lista, un array o una Series, con un valor por fila.
Column: TypeAlias = Iterable[Any]

_PANDAS = (pd.Series, pd.DataFrame)
#: Con este nombre, un eje numerado desde 0 lleva clases, y no posiciones.
CLASS_AXIS = "clase"
_NATIVE = (*_PANDAS, np.ndarray, list, tuple, range, pd.Index, pd.Categorical)


def vector(values: Column, name: str) -> Array:
    """Los valores como un array de una dimensión, no vacío y sin convertir números en texto."""
    array = _as_array(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            f"{name} debe tener un valor por fila, pero su forma es {array.shape}. Si son "
            "probabilidades, elige antes una clase; si son varias etiquetas por fila, usa "
            "multilabel_counts."
        )
    return array


def numbers(values: Column, name: str, *, remedy: str = "") -> FloatArray:
    """Los valores, de una o dos dimensiones, como números finitos."""
    array = _as_array(values.toarray() if hasattr(values, "toarray") else values, name)
    if array.dtype.kind not in "biuf":
        check_complete(pd.isna(array), name)
        for value in array.flat:
            if not isinstance(value, int | float | np.number | np.bool_):
                found = repr(str(value)) if isinstance(value, str) else type(value).__name__
                raise ValueError(f"{name} debe contener números, pero contiene {found}.{remedy}")
    array = array.astype(float, copy=False)
    if not np.isfinite(array).all():
        check_complete(np.isnan(array), name)
        raise ValueError(f"{name} contiene valores infinitos. Sustitúyelos por números finitos.")
    return array


def sample_weights(values: Column) -> FloatArray:
    """Un peso por fila: ninguno negativo y no todos cero."""
    weights = numbers(vector(values, "sample_weight"), "sample_weight")
    if weights.min() < 0 or not weights.any():
        raise ValueError("Los pesos de sample_weight no pueden ser negativos ni todos cero.")
    return weights


def check_complete(missing: Array, name: str) -> None:
    """Rechaza los valores que faltan, y dice dónde está el primero."""
    if missing.any():
        raise ValueError(
            f"En {name} faltan valores (NaN o None): {missing.sum()} en total, el primero en la "
            f"posición {np.argwhere(missing)[0, 0]}. Complétalos o quita esas filas de todas las "
            "columnas."
        )


def check_same_rows(columns: Mapping[str, Any]) -> int:
    """Exige la misma longitud, que devuelve, y que pandas no tenga las filas en otro orden.

    Las columnas que valen ``None`` no cuentan.
    """
    given = {name: values for name, values in columns.items() if values is not None}
    lengths = {name: _length(values, name) for name, values in given.items()}
    if len(set(lengths.values())) > 1:
        sizes = ", ".join(f"{name} tiene {n}" for name, n in lengths.items())
        raise ValueError(f"Las longitudes no coinciden: {sizes}. Hace falta un valor por fila.")
    indexes = [(name, v.index) for name, v in given.items() if isinstance(v, _PANDAS)]
    for position, (name, index) in enumerate(indexes):
        for other_name, other in indexes[:position]:
            if not index.equals(other) and index.isin(other).all() and other.isin(index).all():
                raise ValueError(
                    f"{name} tiene el mismo índice en distinto orden que {other_name}. Alinéalos "
                    f"con {name}.loc[{other_name}.index] o, si las filas ya se corresponden por "
                    "posición, pásalos con .to_numpy()."
                )
    return max(lengths.values(), default=0)


def _length(values: Any, name: str) -> int:
    shape = getattr(values, "shape", None)
    if shape:
        return int(shape[0])
    if (
        shape == ()
        or isinstance(values, str | bytes | Set | Mapping)
        or not isinstance(values, Sized)
    ):
        raise ValueError(
            f"{name} debe ser una lista, un array o una Series, no {type(values).__name__}."
        )
    return len(values)


def _as_array(values: Any, name: str) -> Array:
    if _length(values, name) == 0:
        raise ValueError(f"{name} está vacío. Hace falta al menos una fila.")
    if np.ma.isMaskedArray(values):
        check_complete(np.ma.getmaskarray(values), name)
    if not isinstance(values, list | tuple):
        return np.asarray(as_pandas(values))
    if isinstance(values[0], str):
        return np.fromiter(values, dtype=object, count=len(values))
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"Las filas de {name} no tienen todas la misma longitud.") from None
    # NumPy convertiría [1, "1"] en ["1", "1"] y ocultaría la mezcla de tipos.
    return np.array(values, dtype=object) if array.dtype.kind in "US" else array


def as_pandas(values: Any) -> Any:
    """Un DataFrame o una Series si ``values`` es eso en otra biblioteca; si no, él mismo."""
    if isinstance(values, _NATIVE):
        return values
    import narwhals as nw  # Solo aquí: quien no usa esas bibliotecas no espera a que cargue.

    foreign = nw.from_native(values, eager_only=True, allow_series=True, pass_through=True)
    if isinstance(foreign, nw.Series):
        if isinstance(foreign.dtype, nw.Enum):
            return pd.Series(pd.Categorical(foreign.to_numpy(), foreign.dtype.categories, True))
        return _numpy(foreign)
    if not isinstance(foreign, nw.DataFrame):
        return values
    table = pd.DataFrame({column.name: _numpy(column) for column in foreign.iter_columns()})
    numbered = foreign.columns == [f"column_{i}" for i in range(len(foreign.columns))]
    return table.set_axis(range(table.shape[1]), axis=1) if numbered else table


def has_names(axis: pd.Index) -> bool:
    """¿Lleva nombres este eje de un DataFrame, o solo la numeración 0, 1, 2... por defecto?"""
    return not axis.equals(pd.RangeIndex(len(axis)))


def column_names(table: Any) -> list[Any]:
    """Los nombres de las columnas de una tabla de cualquier biblioteca; vacío si no los tiene."""
    table = as_pandas(table)
    if not isinstance(table, pd.DataFrame):
        return []
    return list(table) if table.columns.name == CLASS_AXIS or has_names(table.columns) else []


def _numpy(column: Any) -> Any:
    # Al convertir una categórica con huecos, Arrow los rellena con una de las categorías.
    return np.array(column.to_list(), object) if column.null_count() else column.to_numpy()
