"""Da su papel a cada columna: primero a las pedidas, y luego a las que se reconocen."""

import re
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..display import named, quote
from .cells import is_number, label_text
from .classes import Classes, Spellings
from .columns import Column
from .models import find_models
from .names import TOTALS, TRUTH, is_truth, meaning, name_key
from .options import OPTION, PREDICTION, SCORES, Requested, Suspicions
from .role_doubts import RoleDoubts
from .row_doubts import RowDoubts
from .scores import Model
from .table import Table

_OTHER_ROLES = {"groups": "el grupo", "by": "los subgrupos", "counts": "el recuento"}
_NOT_A_CASE = "parece una fila de totales, no un caso. Bórrala."
_UNIT = re.compile(r"[(\[].*[)\]]|[-—–:%]+")


@dataclass(frozen=True)
class Choice:
    """El reparto de las columnas. ``others`` son el grupo, los subgrupos y el recuento."""

    classes: Classes
    models: list[Model]
    others: dict[str, list[Column]]
    unused: list[Column]
    remarks: list[str]

    def statement(self) -> str:
        parts = [f"{quote(self.classes.truth.name)} para la clase real"]
        for model in self.models:
            whose = f" del modelo {model.name}" if len(self.models) > 1 else ""
            if model.prediction:
                parts.append(f"{quote(model.prediction.name)} para la predicción{whose}")
            if model.scores:
                source = "el softmax de " * model.has_logits + named(c.name for c in model.scores)
                parts.append(f"{source} para la probabilidad{whose}")
        for role, columns in self.others.items():
            parts.append(f"{named(c.name for c in columns)} para {_OTHER_ROLES[role]}")
        return " ".join([f"Columnas usadas: {'; '.join(parts)}.", *self.remarks])


def choose(
    table: Table,
    requested: Requested,
    spellings: Spellings | None,
    ordinal: bool,
    suspicions: Suspicions,
) -> Choice:
    given = {
        role: [table.find(name, option) for name in requested.get(role, [])]
        for role, option in OPTION.items()
        if role != "id"
    }
    taken = {column for columns in given.values() for column in columns}
    free = [column for column in table.columns if column.name and column not in taken]
    candidates = free + [column for column in given["by"] if name_key(column.name) in TRUTH]
    truth = given["y_true"][0] if given["y_true"] else table.truth(candidates)
    if truth in given["by"]:
        raise ValueError(
            f"{quote(truth.name)} es la clase real, y el informe ya trae una tabla por clase. En "
            f"{OPTION['by']} va un atributo de los casos, como la edad o el hospital."
        )
    if any(truth in given[role] for role in ("y_pred", "y_pred_b", "scores", "scores_b")):
        raise ValueError(f"La clase real y la predicción son la misma columna. {table.describe()}")
    _check_totals([truth, table.columns[0]])
    classes = Classes(truth, spellings, ordinal or "counts" in requested, suspicions)
    models = find_models(classes, [column for column in free if column is not truth], given)
    if not models:
        raise ValueError(
            "No se reconoce la columna con la predicción ni con la probabilidad. Indica la "
            f"primera con {PREDICTION} o la segunda con {SCORES}, una vez por cada modelo. "
            f"{table.describe()}"
        )
    labels = [truth, *(model.prediction for model in models if model.prediction)]
    _check_first_rows(table, labels)
    _check_last_rows(classes, labels[1:])
    scored = (name for model in models for name in model.scores.values())
    classes.check_labelled({*scored, *(name for c in labels[1:] for name in classes.of(c))})
    for model in models:
        if model.prediction:
            classes.check(model.prediction, set(model.scores.values()))
    used = {truth, *(column for model in models for column in model.columns)}
    rest = [column for column in free if column not in used]
    given["groups"] = given["groups"] or [column for column in rest if column.repeats_people][:1]
    unused = [column for column in rest if column not in given["groups"]]
    others = {role: given[role] for role in _OTHER_ROLES if given[role]}
    for column in chain(*others.values()):
        column.check_cells()
    nameless = [column for column in table.columns if not column.name and column not in taken]
    doubts = (
        RoleDoubts(classes, models, unused, given),
        RowDoubts(classes, models, unused, given, nameless),
    )
    for family in doubts:
        family.ask()
    remarks = [remark for family in doubts for remark in family.remarks()]
    return Choice(classes, models, others, unused + given["ignore"], remarks)


def _check_totals(columns: list[Column]) -> None:
    """Una fila de totales pasaría por un caso más."""
    for column in columns:
        last = int(column.data.index.argmax())
        if name_key(column.at(last)) in TOTALS and _is_alone(column, last):
            raise column.error(last, _NOT_A_CASE)


def _check_last_rows(classes: Classes, answers: list[Column]) -> None:
    """Bajo unas pocas clases, una suma o unas filas como «Aciertos; 105» y «FP; 4»."""
    truth = classes.truth
    is_usual = np.bincount(truth.codes) > 2
    if is_usual[truth.codes[-1]] or not is_usual.any():
        return
    start = np.flatnonzero(is_usual[truth.codes])[-1] + 1
    body = {truth.texts[code] for code in np.unique(truth.codes[:start])}
    if start < 5 * len(body):
        return
    totals = truth.numbers[:start].sum(), start
    is_apart = truth.data.index[start] - truth.data.index[start - 1] > 1  # tras una fila vacía
    for row in range(start, len(truth)):
        cells = [column.at(row) for column in answers]
        unknown = [cell for cell in cells if classes.find(cell) is None]
        is_sum = truth.numbers[row] in totals and body.isdisjoint(cells)
        is_named = not is_number(truth.at(row)) and any(
            map(is_number, cells if is_apart else unknown)
        )
        if is_sum or is_named or (unknown and (is_apart or len(body) == 2)):
            raise truth.error(row, f"{_NOT_A_CASE} Si es un caso, ponlo más arriba.")


def _check_first_rows(table: Table, labels: list[Column]) -> None:
    """Una cabecera o unas unidades pasarían por un caso más, y un caso, por la cabecera."""
    truth = labels[0]
    if len(labels) > 1 and table.has_header and not table.is_numbered:
        numeric = all(map(is_number, truth.texts))
        if all(c.name in truth.texts or (numeric and is_number(c.name)) for c in labels):
            raise ValueError(
                f"{quote(truth.name)} parece un dato y no un nombre. {table.header_advice}"
            )
        if all(column.name in column.texts for column in labels):
            raise labels[1].error(labels[1].name, "la cabecera está repetida. Borra esa línea.")
    for row in table.above:
        if all(c.position < len(row) and label_text(row[c.position]) in c.texts for c in labels):
            raise ValueError("Hay casos encima de la cabecera. Sube la cabecera, o bórralos.")
    if not all(_is_alone(column, 0) for column in labels):
        return
    if all(_UNIT.fullmatch(column.at(0)) for column in labels):
        raise truth.error(0, "parece una fila de unidades o de guiones, no un caso. Bórrala.")
    if _is_a_title_row(labels):
        remedy = "Bórrala" if table.has_header else "Quita --sin-cabecera (header=False en Python)"
        raise truth.error(0, f"parece una fila de nombres de columna, no un caso. {remedy}.")


def _is_a_title_row(labels: list[Column]) -> bool:
    """Sus textos, que no se repiten, nombran cada papel o están sobre unas clases frecuentes."""
    truth, *answers = labels
    if not answers or any(column.at(0) in truth.texts for column in answers):
        return False
    are_roles = is_truth(truth.at(0)) and all(meaning(column.at(0)).kind for column in answers)
    return are_roles or bool(np.count_nonzero(np.bincount(truth.codes) < 5) == 1)


def _is_alone(column: Column, row: int) -> bool:
    return len(column) > 2 and int((column.codes == column.codes[row]).sum()) == 1
