"""Parte la tabla del docente en lo que se reparte a la clase y lo que se guarda."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import BoolArray, IntArray
from ...copies import Copies, firsts
from ...display import named, quote
from ...files.classes import Classes, Spellings, find_label
from ...files.columns import Column
from ...files.sources import File
from ...files.table import read_table
from .features import features, removal_notes
from .key import GROUP, ID, Case, Key
from .values import shared_text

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
    kept = {table.find(name, "--conservar") for name in keep}
    people = (c for c in table.columns if c not in {truth, *kept} and c.repeats_people)
    group = table.find(groups, "--grupo") if groups else next(people, None)
    classes = Classes(truth, spellings)
    names = [shared_text(name) for name in classes.of(truth)]
    name = shared_text(truth.name) + "_" * (truth.name in (ID, GROUP))
    labels = pd.Series(np.array(names, dtype=object)[truth.codes], name=name, dtype=object)
    if positive is not None:
        positive = shared_text(str(find_label(positive, classes.names)))

    omitted = {truth, group, *(table.find(name, "--ignorar") for name in ignore)}
    columns = [column for column in table.columns if column.name and column not in omitted]
    found = features(columns, pd.factorize(labels)[0], _group_numbers(group, len(truth)), kept)
    copies, units = found.copies, found.copies.units
    by_group = group is not None or not firsts(units[~copies.spare]).all()

    rng = np.random.default_rng(seed)
    in_train, in_test = _sides(labels, copies, test_share, rng, by_group=by_group)
    found.refuse_leaks()
    if truth not in kept:
        found.refuse_twins(truth.name)
    notes = [
        *table.notes,
        *removal_notes(found.removed),
        *_copy_notes(copies, labels),
        *classes.notes,
    ]
    if group is not None and not groups:
        notes.append(
            f"Las filas de cada {quote(group.name)} van juntas al entrenamiento o a la prueba. Si "
            "es un atributo, y no una persona, repite la orden con --conservar."
        )
    notes += [*_cautions(labels[in_test]), found.best_column_note()]
    data = found.frame(name)
    if by_group:
        data.insert(0, GROUP, _codes("g", int(units.max()) + 1, rng)[units])
    data.insert(0, ID, _codes("c", len(data), rng))
    train, test = (data[rows].sort_values(ID) for rows in (in_train, in_test))
    cases = zip(test[ID], labels[test.index], test.get(GROUP, [None] * len(test)), strict=True)
    answers = [Case(*case, int(row) + 1) for case, row in zip(cases, test.index, strict=True)]
    key = Key(seed, name, scoring, positive, answers)
    return Assignment(train.join(labels), test, key, notes)


def _group_numbers(group: Column | None, count: int) -> IntArray:
    if group is None:
        return np.arange(count)
    group.check_cells()
    return pd.factorize(group.values())[0]


def _codes(letter: str, count: int, rng: np.random.Generator) -> np.ndarray:
    """Al azar y sin seguir una serie: las entregas de otra tarea no encajarán en esta."""
    numbers = 10**8 + rng.choice(9 * 10**8, count, replace=False)
    return np.array([f"{letter}{number}" for number in numbers], dtype=object)


def _sides(
    labels: pd.Series, copies: Copies, share: float, rng: np.random.Generator, *, by_group: bool
) -> tuple[BoolArray, BoolArray]:
    """Cada caso va una sola vez en la prueba: cuántas copias tiene también delata su clase."""
    rows = ~copies.spare
    in_test = np.zeros(len(rows), dtype=bool)
    units = pd.factorize(copies.units[rows])[0]
    in_test[rows] = _draw_test(labels[rows], units, share, rng, by_group=by_group)
    return rows & ~in_test, in_test & ~copies.echoes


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


def _copy_notes(copies: Copies, labels: pd.Series) -> list[str]:
    notes = []
    if copies.spare.any():
        notes.append(
            f"Todas las filas de {named(labels[copies.spare].unique())} están repetidas, como tras "
            f"un sobremuestreo. Copias que se han quitado: {copies.spare.sum()}."
        )
    if copies.echoes.any():
        notes.append(
            f"Filas que son copia de otra: {copies.echoes.sum()}. Las filas iguales forman un "
            "grupo, que va entero al entrenamiento o, sin sus copias, a la prueba."
        )
    return notes


def _cautions(tested: pd.Series) -> list[str]:
    sizes = tested.value_counts()
    if not len(few := sizes.index[sizes < _FEW_CASES]):
        return []
    return [
        f"La prueba tiene menos de {_FEW_CASES} casos de {named(few)}: los intervalos serán "
        "anchos, y pocas entregas se distinguirán entre sí."
    ]
