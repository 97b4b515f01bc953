"""Los atributos que recibe la clase: los de la tabla, menos los que delatan la respuesta."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ...arrays import BoolArray, IntArray
from ...copies import Copies, combined, find_copies, firsts
from ...display import named, percent, quote
from ...files.columns import Column
from ...files.names import is_id, is_person
from ...progress import with_progress
from . import leaks
from .key import GROUP, ID
from .leaks import Attribute
from .twins import has_twins
from .values import shared_text, shared_values


@dataclass(frozen=True, eq=False)
class Features:
    """Las columnas de la tabla, el motivo de las que no se reparten y las copias entre el resto."""

    values: dict[Column, pd.Series]
    attributes: dict[Column, Attribute]
    removed: dict[Column, str]
    kept: Collection[Column]
    classes: IntArray
    copies: Copies

    def frame(self, target: str) -> pd.DataFrame:
        table: dict[str, pd.Series] = {}
        for column, values in self.values.items():
            if column not in self.removed:
                name = shared_text(column.name)
                while name in (*table, ID, GROUP, target):
                    name += "_"
                table[name] = values
        return pd.DataFrame(table)

    def refuse_leaks(self) -> None:
        """Se detiene ante lo que no se arregla con quitar una columna, o no debe decidirse solo."""
        doubtful = [column for column in self.attributes if column not in self.kept]
        doubtful.sort(key=lambda column: (not _is_identifier(column), column not in self.removed))
        for column in with_progress(doubtful, "Buscando fugas"):
            if self._splits_a_case(column):
                raise ValueError(
                    f"La columna {quote(column.name)} parece identificar algo que ocupa varias "
                    "filas, como un paciente, y que quedaría a la vez en el entrenamiento y en la "
                    "prueba. Indícala con --grupo. Si sus filas son casos independientes, quítala "
                    "con --ignorar o repártela con --conservar."
                )
        if giving := [c.name for c in doubtful if c in self._alone and self._gives_class(c)]:
            raise ValueError(
                f"{'Cada una de las columnas' if giving[1:] else 'La columna'} {named(giving)} "
                "delata la clase, por sus valores o por sus huecos. Quítala con "
                "--ignorar; si une filas de un mismo caso, indícala con --grupo; y si de verdad "
                "se conoce antes de predecir, déjala con --conservar."
            )

    def refuse_twins(self, target: str) -> None:
        """Agruparlas no basta: las filas de SMOTE encadenan toda su clase."""
        shared = [a for column, a in self.attributes.items() if column not in self.removed]
        if has_twins(shared, self.classes, self.copies.units, self.copies.distinct):
            raise ValueError(
                "Muchas filas parecen salir de otras, y bastaría copiar la clase de la más "
                "parecida. Si la tabla se ha aumentado (con SMOTE, con ruido o repitiendo filas), "
                "usa la original. Si hay varias filas de cada caso, indica con --grupo una columna "
                "que diga de cuál son. Si de verdad son casos independientes, pasa a --conservar "
                f"la columna {quote(target)}."
            )

    def best_column_note(self) -> str:
        """Cuándo se midió una columna no se ve en la tabla: lo sabe el docente."""
        column, best = max(self._alone.items(), key=lambda item: item[1].balanced_accuracy)
        return (
            f"La columna que más acierta sola es {quote(column.name)}: en esta tabla, un "
            f"{percent(round(best.balanced_accuracy, 3))} de exactitud equilibrada (al azar, un "
            f"{percent(1 / (self.classes.max() + 1))}). Si no se conoce antes que la clase, "
            "repite la orden y quítala con --ignorar."
        )

    @cached_property
    def _alone(self) -> dict[Column, leaks.Alone]:
        shared = [column for column in self.attributes if column not in self.removed]
        facts = self.classes, self.copies.units, ~self.copies.spare
        return {
            column: leaks.alone(self.attributes[column], *facts)
            for column in with_progress(shared, "Probando cada columna")
        }

    def _splits_a_case(self, column: Column) -> bool:
        attribute, units, rows = self.attributes[column], self.copies.units, self.copies.distinct
        if _is_identifier(column):
            rows = rows & attribute.filled & firsts(combined(attribute.codes, units))
            return column.repeats and not firsts(attribute.codes[rows]).all()
        if column in self.removed and leaks.fills_blocks(attribute, self.classes, units, rows):
            return True
        others = [a for c, a in self.attributes.items() if c not in self.removed and c != column]
        return leaks.ties_rows(attribute, others, self.classes, units, rows)

    def _gives_class(self, column: Column) -> bool:
        attribute, facts = self.attributes[column], (self.classes, self.copies.units)
        # Dos columnas que no fallan no se disculpan la una a la otra.
        ordinary = (alone for alone in self._alone.values() if alone.errors is None)
        rival = max((alone.balanced_accuracy for alone in ordinary), default=0)
        by_value = leaks.gives_class(attribute, self._alone[column].errors, rival, *facts)
        tests = leaks.gaps_give_class, leaks.marks_class
        return by_value or any(test(attribute, *facts, ~self.copies.spare) for test in tests)


def features(
    columns: list[Column], classes: IntArray, groups: IntArray, kept: Collection[Column]
) -> Features:
    """Quitar una columna destapa copias, y sin las copias se ve que otra numeraba las filas."""
    removed = {
        column: "se llama como un identificador"
        for column in columns
        if _is_identifier(column) and column not in kept
    }
    values = shared_values(columns, {*kept, *removed})
    attributes = {column: Attribute.of(cells) for column, cells in values.items()}
    while left := [column for column in columns if column not in removed]:
        copies = find_copies([attributes[column].codes for column in left], classes, groups)
        cases = copies.distinct & firsts(combined(groups, classes))
        found = {
            column: reason
            for column in with_progress(left, "Revisando columnas")
            if column not in kept
            and (reason := _locates_rows(attributes[column], classes, copies.distinct, cases))
        }
        if not found:
            return Features(values, attributes, removed, kept, classes, copies)
        removed |= found
    notes = removal_notes(removed)
    raise ValueError(" ".join(["No queda ningún atributo con el que predecir.", *notes]))


def removal_notes(removed: dict[Column, str]) -> list[str]:
    """Un aviso por cada columna que se queda fuera."""
    return [
        f"Se ha quitado {quote(column.name)}: {reason}, y podría delatar la clase. Si es un "
        "atributo, repite la orden con --conservar."
        for column, reason in removed.items()
    ]


def _is_identifier(column: Column) -> bool:
    return is_id(column.name) or (is_person(column.name) and len(column.texts) > 2)


def _locates_rows(
    column: Attribute, classes: IntArray, rows: BoolArray, cases: BoolArray
) -> str | None:
    """Un número de fila, un lote o una fecha dicen dónde estaba el caso."""
    if leaks.numbers_rows(column, rows) or leaks.tracks_order(column, classes, cases):
        return "sigue el orden de las filas"
    if leaks.is_code(column, rows):
        return "casi no repite valores, como un identificador"
    return None
