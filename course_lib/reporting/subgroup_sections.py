"""Las frases, las tablas y los gráficos de un desglose por subgrupos."""

import math
from collections.abc import Container, Iterator
from typing import Any

import numpy as np

from ..display import capitalised, joined, quote
from ..documents import Block, Cell, Finding, Forest, Notation, Section, Table
from ..inference import Comparison
from .cases import Cases, reads_matrix
from .phrases import merged, models, remarks
from .subgroups import Breakdown

_FOLLOW_PREVALENCE = "accuracy", "precision", "negative_predictive_value", "f1", "average_precision"
#: El cociente entre dos prevalencias desde el que conviene avisar.
_UNEVEN = 1.2
_CLASSES = 8  # las que caben, por columnas, en una tabla


def subgroup_findings(found: list[Breakdown], cases: Cases, write: Notation) -> Iterator[Finding]:
    for column in cases.by:
        each = [breakdown for breakdown in found if breakdown.column == column]
        if len(each[0].matrices) == 1:
            yield Finding("doubt", f"«{column}» tiene un solo valor: no hay nada que comparar.")
            continue
        alarms = [(b.model, _alarm(b, cases, write)) for b in each if b.alarms]
        yield from merged(alarms) if len(cases.models) > 1 else dict(alarms).values()
        if not alarms:
            headline = f"Según «{column}», ninguna diferencia es concluyente."
            advice = "Eso no prueba que no las haya: mira hasta dónde llegan sus intervalos."
            compared = joined([*dict.fromkeys(name for b in each for name in b.names.values())])
            yield Finding("plain", headline, f"Solo se ha comparado {compared}.", advice)
        if small := [f"{quote(name)} ({why})" for name, why in each[0].small.items()]:
            headline = f"Según «{column}», faltan casos para juzgar {joined(small)}."
            advice = "Con tan pocos, una diferencia grande puede pasar inadvertida."
            if alarms:
                headline = f"Según «{column}», hay pocos casos de {joined(small)}."
                advice = "Con tan pocos, puede haber otras diferencias que no se vean."
            yield Finding("doubt", headline, advice=advice)


def _alarm(breakdown: Breakdown, cases: Cases, write: Notation) -> Finding:
    shown, more = breakdown.alarms[:3], len(breakdown.alarms) - 3
    sentences = [
        f"En {quote(name)}, {breakdown.names[key]} de {write.number(found.value_a)}, frente a "
        f"{write.number(found.value_b)} en {_rest(breakdown, name)}."
        for name, key in shown
        for found in [breakdown.gaps[name][key]]
    ]
    sentences += [f"La tabla trae {more} más."] * (more > 0)
    advice = "El azar no basta para explicarlas, aunque eso no dice a qué se deben."
    if moved := [(name, key) for name, key in shown if key in _FOLLOW_PREVALENCE]:
        advice += _prevalence_caveat(breakdown, *moved[0], cases, write)
    headline = f"Hay diferencias según «{breakdown.column}»."
    return Finding("bad", headline, " ".join(sentences), advice)


def _prevalence_caveat(
    breakdown: Breakdown, subgroup: Any, key: str, cases: Cases, write: Notation
) -> str:
    """Un modelo con los mismos errores en cada clase da otra cifra si las clases pesan distinto."""
    sizes = breakdown.matrices[subgroup].true_totals
    own, rest = (counts / counts.sum() for counts in (sizes, cases.sizes - sizes))
    low, high = np.minimum(own, rest), np.maximum(own, rest)
    is_uneven = (high > _UNEVEN * low) | (1 - low > _UNEVEN * (1 - high))
    i = int(np.argmax((high - low) * is_uneven))
    i = i if cases.positive is None else cases.labels.index(cases.positive)
    if not is_uneven[i]:
        return ""
    return (
        f" Ojo: «{cases.labels[i]}» es el {write.percent(own[i])} de {quote(subgroup)} y el "
        f"{write.percent(rest[i])} en {_rest(breakdown, subgroup)}, y eso solo ya puede cambiar "
        f"su {breakdown.names[key]}."
    )


def _rest(breakdown: Breakdown, subgroup: Any) -> str:
    """Con quién se compara un subgrupo."""
    others = [name for name in breakdown.matrices if name != subgroup]
    return quote(others[0]) if len(others) == 1 else "el resto"


def subgroup_sections(
    found: list[Breakdown], cases: Cases, write: Notation, drawn: Container[str]
) -> Iterator[Section]:
    """Todos los modelos llevan sus tablas, y los de ``drawn``, también sus gráficos."""
    for number, each in enumerate(found, 1):
        subject = quote(each.column) + f", en el {models(each.model)}" * (len(cases.models) > 1)
        stem = "subgrupos" + f"-{number}-{each.column}-{each.model}" * (len(found) > 1)
        blocks: list[Block] = [
            _values(each, f"Por {subject}, con intervalos del {write.confidence}.", cases, write)
        ]
        if cases.positive is None and each.model == found[0].model:
            blocks.append(_class_mix(each, cases, write))
        if each.model in drawn:
            blocks.append([forest(each, key, write, stem) for key in each.metrics])
        if each.gaps:
            blocks.append(_gaps(each, f"Las diferencias por {subject}.", write))
        blocks += remarks(
            (f"{each.names[key]} en {quote(name)}", row[key].interval)
            for key in each.metrics
            for name, row in each.sides.items()
        )
        yield Section(f"Subgrupos según {subject}", blocks)


def forest(breakdown: Breakdown, key: str, write: Notation, stem: str = "") -> Forest:
    rows = {str(name): row[key].interval for name, row in breakdown.sides.items()}
    overall = breakdown.overall[key]
    caption = f"La raya es el valor en todas las filas, {write.number(overall)}."
    return Forest(f"{stem}-{key}", capitalised(breakdown.names[key]), rows, overall, caption)


def _values(breakdown: Breakdown, caption: str, cases: Cases, write: Notation) -> Table:
    header = [breakdown.column, "casos", *["prevalencia"] * (cases.positive is not None)]
    rows = []
    for name, cm in breakdown.matrices.items():
        row = [name, cm.total]
        if cases.positive is not None:
            row.append(write.percent(cm.one_vs_rest(cases.positive).support / cm.total))
        rows.append([*row, *(write.cell(side.interval) for side in breakdown.sides[name].values())])
    return Table(caption, [*header, *breakdown.names.values()], rows)


def _class_mix(breakdown: Breakdown, cases: Cases, write: Notation) -> Table:
    shown = np.sort(np.argsort(-cases.sizes, kind="stable")[:_CLASSES])
    which = "cada clase" if len(cases.labels) <= _CLASSES else f"las {_CLASSES} clases más comunes"
    rows = [
        [name, *map(write.percent, cm.true_totals[shown] / cm.total)]
        for name, cm in breakdown.matrices.items()
    ]
    header = [breakdown.column, *(str(cases.labels[i]) for i in shown)]
    return Table(f"La prevalencia de {which}, por {quote(breakdown.column)}.", header, rows)


def _gaps(breakdown: Breakdown, caption: str, write: Notation) -> Table:
    def cell(found: Comparison) -> Cell:
        if math.isnan(found.difference):
            return Cell("—")
        return Cell(write.number(found.difference) + "*" * found.conclusive, write.span(found))

    rows = [
        [f"{quote(name)} − {_rest(breakdown, name)}", *map(cell, row.values())]
        for name, row in breakdown.gaps.items()
    ]
    caption += " Lo concluyente lleva *."
    if breakdown.n_tests > 1:
        caption += (
            f" Los intervalos se han ensanchado para que los {breakdown.n_tests} del informe "
            f"acierten a la vez al menos el {write.confidence} de las veces."
        )
    averaged = [breakdown.names[key] for key, f in breakdown.metrics.items() if not reads_matrix(f)]
    if averaged and len(rows) > 1:
        caption += f" En {joined(averaged)}, el resto vale la media de los demás subgrupos."
    return Table(caption, ["diferencia", *breakdown.names.values()], rows)
