"""Parte la tabla del docente en lo que se reparte a la clase y lo que se guarda."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ...arrays import BoolArray, IntArray
from ...display import named, quote
from ...files.classes import Classes, Spellings, find_label
from ...files.sources import File
from ...files.table import read_table
from .features import GROUP, ID, features, shared_text
from .key import Case, Key

_FEW_CASES = 10


@dataclass(frozen=True, eq=False)
class Assignment:
    """Las dos tablas públicas, la clave y lo que el docente debe saber antes de repartirlas."""

    train: pd.DataFrame
    test: pd.DataFrame
    key: Key
    notes: list[str]


def make_assignment(
    file: File,
    *,
    seed: int,
    target: str | None = None,
    groups: str | None = None,
    test_share: float = 0.3,
    scoring: str = "equilibrada",
    positive: str | None = None,
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    sheet: str | None = None,
    spellings: Spellings | None = None,
) -> Assignment:
    """El reparto, el orden de las filas y sus identificadores dependen solo de ``seed``."""
    table = read_table(
        file, list(filter(None, [target, groups, *ignore, *keep])), sheet=sheet, as_text=True
    )
    truth = table.find(target, "--real") if target else table.truth(table.columns)
    group = table.find(groups, "--grupo") if groups else None
    classes = Classes(truth, spellings)
    names = [shared_text(name) for name in classes.of(truth)]
    name = shared_text(truth.name) + "_" * (truth.name in (ID, GROUP))
    labels = pd.Series(np.array(names, dtype=object)[truth.codes], name=name, dtype=object)
    if positive is not None:
        positive = shared_text(str(find_label(positive, classes.names)))

    omitted = {truth, group, *(table.find(name, "--ignorar") for name in ignore)}
    columns = [column for column in table.columns if column.name and column not in omitted]
    data, notes = features(columns, labels, {table.find(name, "--conservar") for name in keep})

    rng = np.random.default_rng(seed)
    units = _case_numbers(data.join(labels))
    if copies := len(units) - int(units.max()) - 1:
        notes.append(
            f"Filas que son copia de otra: {copies}. Cada caso forma un grupo con sus copias, "
            "para que no esté a la vez en el entrenamiento y en la prueba."
        )
    if group is not None:
        group.check_cells()
        units = _joined(pd.factorize(group.values())[0], units)
    by_group = group is not None or copies > 0
    in_test = _draw_test(labels, units, test_share, rng, by_group=by_group)
    notes += [*classes.notes, *_cautions(data, labels, in_test)]
    if by_group:
        data.insert(0, GROUP, _codes("g", int(units.max()) + 1, rng)[units])
    data.insert(0, ID, _codes("c", len(data), rng))
    train, test = (data[rows].sort_values(ID) for rows in (~in_test, in_test))
    cases = zip(test[ID], labels[test.index], test.get(GROUP, [None] * len(test)), strict=True)
    answers = [Case(*case, int(row) + 1) for case, row in zip(cases, test.index, strict=True)]
    key = Key(seed, name, scoring, positive, answers)
    return Assignment(train.join(labels), test, key, notes)


def _case_numbers(table: pd.DataFrame) -> IntArray:
    """Un número por caso, que comparten sus copias.

    Con pocos valores posibles, dos casos distintos también coinciden. Las filas iguales solo son
    copias si, al barajar cada columna por su lado, desaparecen casi todas.
    """
    if repeated := table.duplicated().sum():
        shuffled = table.apply(np.random.default_rng(0).permutation)
        if shuffled.duplicated().sum() < repeated / 10:
            return pd.factorize(pd.util.hash_pandas_object(table, index=False))[0]
    return np.arange(len(table))


def _joined(groups: IntArray, cases: IntArray) -> IntArray:
    """Los grupos, unidos los que tienen copias de un mismo caso."""
    holds = sparse.csr_array((np.ones(len(groups)), (groups, cases)))
    _, joined = connected_components(holds @ holds.T, directed=False)
    return np.asarray(joined[groups], dtype=np.intp)


def _codes(letter: str, count: int, rng: np.random.Generator) -> np.ndarray:
    """Al azar y sin seguir una serie: las entregas de otra tarea no encajarán en esta."""
    numbers = 10**8 + rng.choice(9 * 10**8, count, replace=False)
    return np.array([f"{letter}{number}" for number in numbers], dtype=object)


def _draw_test(
    labels: pd.Series, units: IntArray, share: float, rng: np.random.Generator, *, by_group: bool
) -> BoolArray:
    """Sortea filas, o grupos enteros, dentro de cada clase. Un grupo va con su clase más rara."""
    sizes = labels.value_counts().sort_index().sort_values(kind="stable")
    if len(sizes) < 2:
        raise ValueError(f"{quote(labels.name)} tiene una sola clase: no hay nada que predecir.")
    strata = pd.Series(sizes.index.get_indexer(pd.Index(labels))).groupby(units).min().to_numpy()
    chosen = np.zeros(len(strata), dtype=bool)
    for stratum in np.unique(strata):
        members = rng.permutation(np.flatnonzero(strata == stratum))
        chosen[members[: min(max(round(share * len(members)), 1), len(members) - 1)]] = True
    in_test: BoolArray = chosen[units]
    both = set(labels[in_test]) & set(labels[~in_test])
    if scarce := [name for name in sizes.index if name not in both]:
        raise ValueError(
            f"No hay {'grupos' if by_group else 'casos'} bastantes de {named(scarce)} para el "
            "entrenamiento y la prueba. Une esas clases con otra o quita sus filas; si "
            f"{quote(labels.name)} es una medida y no una clase, esta tarea no sirve."
        )
    return in_test


def _cautions(data: pd.DataFrame, labels: pd.Series, in_test: BoolArray) -> list[str]:
    notes = []
    sizes = labels[in_test].value_counts()
    if len(few := sizes.index[sizes < _FEW_CASES]):
        notes.append(
            f"La prueba tiene menos de {_FEW_CASES} casos de {named(few)}: los intervalos serán "
            "anchos, y pocas entregas se distinguirán entre sí."
        )
    rows = pd.util.hash_pandas_object(data, index=False)
    if repeated := int(rows[in_test].isin(rows[~in_test]).sum()):
        notes.append(
            f"Filas de prueba con los mismos atributos que alguna de entrenamiento: {repeated}. Si "
            "son el mismo caso repetido, quita las copias o únelas con --grupo."
        )
    return notes
