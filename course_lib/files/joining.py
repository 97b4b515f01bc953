"""Une por un identificador las predicciones de un archivo y las clases reales de otro."""

from dataclasses import replace

import pandas as pd

from ..arrays import IntArray
from ..display import quote
from .cells import FRACTION
from .columns import Column
from .names import is_id, is_truth, meaning, name_key
from .options import OPTION, PREDICTION, TRUTH, Requested
from .table import Table


def join(predictions: Table, answers: Table, requested: Requested) -> tuple[Table, Requested]:
    """Una sola tabla, en el orden de ``answers``, y las columnas pedidas con su nombre en ella."""
    (id_name,) = requested.get("id") or [_shared_id(predictions, answers)]
    ids, wanted = (table.find(id_name, OPTION["id"]) for table in (predictions, answers))
    rows = matching_rows(ids, _index(wanted), wanted.origin)
    ours = [replace(c, data=c.data.iloc[rows]) for c in predictions.columns if c is not ids]
    theirs = [column for column in answers.columns if column.name and column is not wanted]
    if "y_true" in requested:
        truth = answers.find(requested["y_true"][0], TRUTH)
    else:
        shared = theirs if len(theirs) == 1 else [c for c in theirs if predictions.named(c.name)]
        is_plain = len(shared) == 1 and 1 in (len(theirs), len(ours))
        truth = shared[0] if is_plain else answers.truth(theirs)
    # En un concurso, la predicción se llama como la clase real o es la única columna.
    named = [column for column in ours if column.name]
    twins = [c for c in named if name_key(c.name) == name_key(truth.name) or is_truth(c.name)]
    has_model = requested.keys() & {"y_pred", "scores"} or any(meaning(c.name).kind for c in named)
    if not has_model and len(twins or named) == 1:
        (only,) = twins or named
        is_score = len(truth.texts) == 2 and any(map(FRACTION.fullmatch, only.preview))
        requested = requested | {"scores" if is_score else "y_pred": [only.name]}
    else:
        asked = {name_key(name) for names in requested.values() for name in names}
        _check_copies(truth, [column for column in twins if name_key(column.name) not in asked])
    taken = {name_key(column.name) for column in ours}
    if name_key(truth.name) in taken:
        truth = replace(truth, name=f"{truth.name} de {truth.origin}")
    rest = [c for c in theirs if c.position != truth.position and name_key(c.name) not in taken]
    note = (
        f"La clase real viene de {quote(truth.origin)}: sus {len(rows)} casos se han unido con las "
        f"predicciones por la columna {quote(ids.name)}."
    )
    notes = [note, *predictions.notes, *answers.notes]
    table = Table([truth, *ours, *rest], notes, has_header=answers.has_header)
    return table, requested | {"y_true": [truth.name]}


def _check_copies(truth: Column, copies: list[Column]) -> None:
    for copy in copies:
        if set(copy.texts) <= set(truth.texts) and (other := copy.values() != truth.values()).any():
            raise copy.error(
                int(other.argmax()),
                f"no coincide con la clase real de {quote(truth.origin)}. Si es la predicción, "
                f"indícala con {PREDICTION}; si no, descártala con {OPTION['ignore']}.",
            )


def _shared_id(first: Table, second: Table) -> str:
    """El nombre de la columna que identifica los casos en las dos tablas."""
    found = [c.name for c in first.columns if is_id(c.name) and second.named(c.name)]
    if len(found) != 1:
        raise ValueError(
            f"Indica con {OPTION['id']} la columna que identifica cada caso; debe llamarse igual "
            f"en los dos archivos. {first.describe()} "
            + second.describe().replace("Las", "En el otro, las", 1)
        )
    return found[0]


def matching_rows(ids: Column, theirs: "pd.Index[str]", origin: str) -> IntArray:
    """La fila de ``ids`` que corresponde a cada uno de ``theirs``. No sobra ni falta ninguno."""
    ours = _index(ids)
    rows = ours.get_indexer(theirs)
    absent, extra = theirs[rows < 0], ours[~ours.isin(theirs)]
    problems = [
        f"{verb}{'n' * (len(found) > 1)} {len(found)} ({', '.join(map(quote, found[:3]))}"
        f"{'…' * (len(found) > 3)})"
        for verb, found in (("falta", absent), ("sobra", extra))
        if len(found)
    ]
    if problems:
        raise ValueError(
            f"Los casos con predicción no son los {len(theirs)} de {quote(origin)}: "
            f"{' y '.join(problems)}. Cada caso necesita su predicción, con el mismo "
            f"{quote(ids.name)}: evaluar solo los que coinciden sesgaría el resultado."
        )
    return rows


def _index(ids: Column) -> "pd.Index[str]":
    ids.check_cells()
    index: pd.Index[str] = pd.Index(ids.values(), dtype=object)
    if not index.is_unique:
        row = int(index.duplicated().argmax())
        raise ids.error(row, f"{quote(index[row])} está repetido. Deja una sola fila por caso.")
    return index
