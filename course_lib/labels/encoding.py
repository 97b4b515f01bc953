"""Sustituye cada etiqueta por un código: su posición en la lista de clases."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array, IntArray
from ..display import listing
from ..progress import over_columns
from .classes import FoundLabels, Label, Labels, check_spelling
from .columns import Column, as_pandas, check_complete, check_same_rows, vector

MAX_CLASSES = 5_000


def encode(
    columns: Mapping[str, Column], labels: Column | None = None
) -> tuple[list[IntArray], Labels]:
    """Los códigos de cada columna y la lista de clases que comparten.

    La primera columna es la verdad. Las clases van en el orden de ``labels``, en el de una
    categórica ordenada o, si no, de menor a mayor. Los códigos pueden ser el propio array
    recibido: no escribas en ellos.

    >>> encode({"y_true": ["no", "sí"], "y_pred": ["sí", "sí"]})
    ([array([0, 1]), array([1, 1])], ('no', 'sí'))
    """
    n_rows = check_same_rows(columns)
    columns = {name: as_pandas(values) for name, values in columns.items()}
    names = over_columns(columns, "Leyendo las clases", n_rows)
    found = {name: _column_labels(columns[name], name) for name in names}
    seen = {name: present for name, (_, present) in found.items()}
    _check_same_type(seen)
    rank = _declared_order(columns)
    classes = _infer_classes(seen, columns) if labels is None else _listed_classes(seen, labels)
    if rank and labels is None:
        classes = tuple(sorted(classes, key=lambda label: rank.get(label, len(rank))))
    elif len(set(np.sign(np.diff([rank[label] for label in classes if label in rank])))) > 1:
        classes = FoundLabels(classes)  # Con dos órdenes distintos, no se sabe cuál es la escala.
    position = {label: code for code, label in enumerate(classes)}
    return [_recode(codes, present, position) for codes, present in found.values()], classes


def class_names(labels: Column, name: str = "labels") -> Labels:
    """Una lista de clases escrita por quien llama: válidas y sin repetir."""
    if isinstance(labels, FoundLabels):
        return labels
    if isinstance(labels, Mapping | type({}.keys())):
        labels = list(labels)
    codes, present = _column_labels(labels, name)
    if len(present) < len(codes):
        repeated = present[int(np.bincount(codes).argmax())]
        raise ValueError(f"{name} repite la clase {repeated!r}. Nombra cada clase una sola vez.")
    _check_same_type({name: present})
    names = tuple(present[code] for code in codes)
    # Así vienen las de modelo.classes_ y las de np.unique, que nadie ha puesto en ese orden.
    is_sorted_array = isinstance(labels, np.ndarray) and [*names] == sorted(names)
    return FoundLabels(names) if is_sorted_array and isinstance(names[0], str) else names


def group_codes(groups: Column) -> tuple[IntArray, int]:
    """El código del grupo de cada fila y el número de grupos.

    Se numeran por orden de aparición, así que cambiarles el nombre no altera un resultado.
    """
    codes, names = pd.factorize(vector(groups, "groups"))
    check_complete(codes < 0, "groups")
    return codes, len(names)


def factorize(values: Column, name: str) -> tuple[IntArray, Array]:
    """Los valores distintos de una columna y, para cada fila, la posición del suyo."""
    if isinstance(getattr(values, "dtype", None), pd.api.extensions.ExtensionDtype):
        column = pd.array(values, copy=False)  # type: ignore[call-overload]
        if len(column) and not isinstance(column, pd.arrays.StringArray):
            return _factorize_by_hash(column, name)
    array = vector(values, name)
    if array.dtype.kind == "b":
        codes, present = _factorize_by_counting(array.view(np.uint8), 0, 1)
        return codes, present.astype(bool)
    if array.dtype.kind in "iu":
        low, high = int(array.min()), int(array.max())
        if high - low < MAX_CLASSES and high <= np.iinfo(np.intp).max:
            return _factorize_by_counting(array, low, high)
    if array.dtype == object and _repeats_its_objects(array):
        return _factorize_by_identity(array, name)
    return _factorize_by_hash(array, name)


def _repeats_its_objects(array: Array) -> bool:
    """Una columna larga de textos suele repetir unos pocos objetos, no copias de ellos."""
    return len(array) > 10_000 and len(set(map(id, array[:: len(array) // 500]))) < 250


def _factorize_by_identity(array: Array, name: str) -> tuple[IntArray, Array]:
    """Distingue primero los objetos, cuyas referencias son enteros, y lee cada texto una vez."""
    objects, references = pd.factorize(np.frombuffer(array.tobytes(), np.intp), size_hint=1)
    row_of = np.empty(len(references), dtype=np.intp)
    row_of[objects] = np.arange(len(array))
    if pd.isna(array[row_of]).any():
        check_complete(pd.isna(array), name)
    codes, present = _factorize_by_hash(array[row_of], name)
    return codes.take(objects), present


def _factorize_by_counting(array: Array, low: int, high: int) -> tuple[IntArray, Array]:
    """Unos enteros cercanos ya son casi sus propios códigos: basta saltar los que faltan."""
    codes = array.astype(np.intp, copy=False)
    if low:
        codes = codes - low
    if high - low <= 1:
        return codes, np.arange(low, high + 1)
    occurs = np.zeros(high - low + 1, dtype=bool)
    occurs[codes] = True
    if not occurs.all():
        codes = (np.cumsum(occurs) - 1).take(codes)
    return codes, np.flatnonzero(occurs) + low


def _factorize_by_hash(array: Any, name: str) -> tuple[IntArray, Array]:
    try:
        codes, present = pd.factorize(array, size_hint=1)
    except TypeError:
        raise ValueError(
            f"{name} contiene listas o conjuntos. Si cada fila tiene varias etiquetas, pásalas "
            "como una tabla de ceros y unos a multilabel_counts."
        ) from None
    check_complete(codes < 0, name)
    return codes, np.asarray(present)


def _column_labels(values: Column, name: str) -> tuple[IntArray, list[Label]]:
    codes, present = factorize(values, name)
    if present.dtype.kind in "mM":  # tolist() convertiría las fechas en enteros.
        raise ValueError(f"{name} contiene fechas, y una fecha no sirve como etiqueta.")
    labels = [_as_label(value, name) for value in present[: MAX_CLASSES + 1].tolist()]
    _check_class_count(len(present), name)
    return codes, labels


def _as_label(value: object, name: str) -> Label:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str | int):
        return value
    if not isinstance(value, float):
        raise ValueError(
            f"{name} contiene {value!r}, que no sirve como etiqueta. Usa textos, enteros o "
            "booleanos."
        )
    if not value.is_integer():
        raise ValueError(
            f"{name} contiene {value:g}, que parece una probabilidad y no una etiqueta. Usa "
            "predict en vez de predict_proba, o aplica antes un umbral."
        )
    return int(value)


def _check_class_count(count: int, name: str) -> None:
    if count > MAX_CLASSES:
        raise ValueError(
            f"Hay {count} clases distintas en {name} y el máximo es {MAX_CLASSES}. Comprueba que "
            "no has pasado una columna de identificadores."
        )


def _check_same_type(seen: Mapping[str, list[Label]]) -> None:
    examples = {
        isinstance(label, str): f"{label!r} (en {name})"
        for name, present in seen.items()
        for label in present
    }
    if len(examples) > 1:
        raise ValueError(
            f"Las etiquetas mezclan tipos: el número {examples[False]} y el texto "
            f"{examples[True]}. Conviértelas todas al mismo tipo."
        )


def _infer_classes(seen: Mapping[str, list[Label]], columns: Mapping[str, Column]) -> Labels:
    true, first = next(iter(seen.values())), next(iter(columns.values()))
    are_declared = isinstance(getattr(first, "dtype", None), pd.CategoricalDtype)
    for name, present in list(seen.items())[are_declared:]:
        check_spelling(true, present, name)
    classes = sorted(dict.fromkeys(label for present in seen.values() for label in present))
    _check_class_count(len(classes), " y ".join(seen))
    return FoundLabels(classes)


def _declared_order(columns: Mapping[str, Column]) -> dict[Label, int]:
    """El puesto de cada clase en la primera columna que sea una categórica ordenada."""
    for values in columns.values():
        dtype = getattr(values, "dtype", None)
        if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered:
            return {label: i for i, label in enumerate(dtype.categories)}
    return {}


def _listed_classes(seen: Mapping[str, list[Label]], labels: Column) -> Labels:
    classes = class_names(labels)
    known = set(classes)
    for name, present in seen.items():
        if unknown := [label for label in present if label not in known]:
            raise ValueError(
                f"{name} contiene {listing(unknown)}, pero las clases indicadas son "
                f"{listing(classes)}. Inclúyelas todas en labels=, escritas igual: no se "
                "descarta ninguna fila."
            )
    return classes


def _recode(codes: IntArray, present: list[Label], position: Mapping[Label, int]) -> IntArray:
    lookup = [position[label] for label in present]
    if lookup == list(range(len(lookup))):
        return codes
    return np.array(lookup, dtype=np.intp).take(codes)
