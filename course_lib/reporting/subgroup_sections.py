"""Las frases, las tablas y los gráficos de un desglose por subgrupos."""

import math
from collections.abc import Iterator
from typing import Any

from ..display import capitalised, joined, quote
from ..documents import Block, Cell, Finding, Forest, Notation, Section, Table
from ..inference import Comparison
from .cases import Cases, reads_matrix
from .phrases import headed, models, remarks
from .subgroups import Breakdown


def subgroup_findings(found: list[Breakdown], cases: Cases, write: Notation) -> Iterator[Finding]:
    for column in cases.by:
        each = [breakdown for breakdown in found if breakdown.column == column]
        if len(each[0].matrices) == 1:
            yield Finding("doubt", f"«{column}» tiene un solo valor: no hay nada que comparar.")
            continue
        for breakdown in (b for b in each if b.alarms):
            headline = f"Hay diferencias según «{column}»."
            if len(cases.models) > 1:
                headline = headed(models(breakdown.model), headline)
            advice = "El azar no basta para explicarlas, aunque eso no dice a qué se deben."
            yield Finding("bad", headline, _alarms(breakdown, write), advice)
        if not any(breakdown.alarms for breakdown in each):
            headline = f"Según «{column}», ninguna diferencia es concluyente."
            advice = "Eso no prueba que no las haya: mira hasta dónde llegan sus intervalos."
            compared = joined([*dict.fromkeys(name for b in each for name in b.names.values())])
            yield Finding("plain", headline, f"Solo se ha comparado {compared}.", advice)
        if small := [f"{quote(name)} ({why})" for name, why in each[0].small.items()]:
            headline = f"Según «{column}», faltan casos para juzgar {joined(small)}."
            advice = "Con tan pocos, una diferencia grande puede pasar inadvertida."
            yield Finding("doubt", headline, advice=advice)


def _alarms(breakdown: Breakdown, write: Notation) -> str:
    sentences = [
        f"En {quote(name)}, {breakdown.names[key]} de {write.number(found.value_a)}, frente a "
        f"{write.number(found.value_b)} en {_rest(breakdown, name)}."
        for name, key in breakdown.alarms
        for found in [breakdown.gaps[name][key]]
    ]
    more = f" La tabla trae {len(sentences) - 3} más." * (len(sentences) > 3)
    return " ".join(sentences[:3]) + more


def _rest(breakdown: Breakdown, subgroup: Any) -> str:
    """Con quién se compara un subgrupo."""
    others = [name for name in breakdown.matrices if name != subgroup]
    return quote(others[0]) if len(others) == 1 else "el resto"


def subgroup_sections(found: list[Breakdown], cases: Cases, write: Notation) -> Iterator[Section]:
    for number, each in enumerate(found, 1):
        subject = quote(each.column) + f", en el {models(each.model)}" * (len(cases.models) > 1)
        stem = "subgrupos" + f"-{number}-{each.column}-{each.model}" * (len(found) > 1)
        blocks: list[Block] = [
            _values(each, f"Por {subject}, con intervalos del {write.confidence}.", cases, write),
            [forest(each, key, write, stem) for key in each.metrics],
        ]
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
