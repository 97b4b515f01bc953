"""La matriz de confusión y las tablas por clase, legibles con dos clases o con mil."""

from functools import cache

import numpy as np

from ..arrays import Array, ratio
from ..confusion import ConfusionMatrix
from ..display import capitalised
from ..documents import Block, Cell, Notation, Section, Table
from ..inference import proportion_interval
from ..metrics import per_class
from .analysis import Analysis
from .cases import Cases
from .phrases import called

MAX_SHOWN = 12  # clases que caben en una matriz o en una tabla a la vista
MAX_FOLDED = 100  # clases de la matriz completa que se pliega en el HTML
_EXCERPT, _CONFUSIONS = 8, 10
_BINARY = [["VP", "FN"], ["FP", "VN"]]


def matrix_section(analysis: Analysis, write: Notation) -> Section:
    cases, blocks = analysis.cases, list[Block]()
    names, k = [str(label) for label in cases.labels], len(cases.labels)
    for name in analysis.detailed:
        cm, whose = cases.models[name].matrix, _whose(cases, name)
        axes = f"{whose}Filas: clase real. Columnas: predicción."
        if k <= MAX_SHOWN:
            shown, tagged = as_shown(cm), k == 2 and cases.positive is not None
            blocks.append(_matrix(axes, shown.counts, [*map(str, shown.labels)], tagged=tagged))
        else:
            blocks.append(_excerpt(cm, axes))
            if k <= MAX_FOLDED and name == analysis.detailed[0]:
                caption = f"{whose}La matriz completa ({k} clases)"
                blocks.append(_matrix(caption, cm.counts, names, folded=True))
        if k > 2 and cm.diagonal.sum() < cm.total and name == analysis.detailed[0]:
            blocks.append(_confusions(cm, whose, write))
    return Section(f"{'Matrices' if len(cases.models) > 1 else 'Matriz'} de confusión", blocks)


def as_shown(cm: ConfusionMatrix) -> ConfusionMatrix:
    """La positiva, primero; con más clases, se respeta su orden, que puede significar algo."""
    if len(cm.labels) != 2 or cm.positive != cm.labels[1]:
        return cm
    return ConfusionMatrix(cm.counts[::-1, ::-1], cm.labels[::-1], positive=cm.positive)


def _whose(cases: Cases, name: str) -> str:
    return f"Modelo {called(name)}. " if len(cases.models) > 1 else ""


def _excerpt(cm: ConfusionMatrix, axes: str) -> Table:
    """Las clases con más errores y, juntas en la última fila y columna, todas las demás."""
    k = len(cm.labels)
    errors = cm.true_totals + cm.predicted_totals - 2 * cm.diagonal
    worst = np.argsort(-errors, kind="stable")[:_EXCERPT]
    counts = np.zeros((_EXCERPT + 1, _EXCERPT + 1), dtype=np.int64)
    counts[:-1, :-1] = cm.counts[np.ix_(worst, worst)]
    counts[:-1, -1] = cm.true_totals[worst] - counts[:-1].sum(axis=1)
    counts[-1, :-1] = cm.predicted_totals[worst] - counts[:, :-1].sum(axis=0)
    counts[-1, -1] = cm.total - counts.sum()
    names = [*(str(cm.labels[i]) for i in worst), f"otras {k - _EXCERPT}"]
    caption = (
        f"Las {_EXCERPT} clases que intervienen en más errores. {axes} La celda que cruza las "
        "otras clases entre sí reúne aciertos y errores."
    )
    table = _matrix(caption, counts, names)
    table.cells[_EXCERPT][_EXCERPT + 1] = Cell(str(counts[-1, -1]))
    return table


def _matrix(
    caption: str, counts: Array, names: list[str], *, tagged: bool = False, folded: bool = False
) -> Table:
    columns = names
    if len(names) > 2 and sum(map(len, names)) > 45 and max(map(len, names)) > 4:
        columns = [f"({i})" for i in range(1, len(names) + 1)]
        names = [f"{column} {name}" for column, name in zip(columns, names, strict=True)]
    totals = counts.sum(axis=1)
    shades = np.ceil(38 * np.sqrt(np.nan_to_num(ratio(counts, totals[:, None])))).astype(int)
    rows: list[list[object]] = []
    for i, name in enumerate(names):
        row = enumerate(zip(counts[i].tolist(), shades[i].tolist(), strict=True))
        cells = (Cell(str(n), "", _BINARY[i][j] if tagged else "", s, i == j) for j, (n, s) in row)
        rows.append([name, *cells, totals[i]])
    rows.append(["total", *counts.sum(axis=0), totals.sum()])
    header = ["real ↓ predicción →", *columns, "total"]
    return Table(caption, header, rows, is_matrix=True, folded=folded)


def _confusions(cm: ConfusionMatrix, whose: str, write: Notation) -> Table:
    true, predicted = np.divmod(np.flatnonzero(cm.counts), len(cm.labels))
    sizes = np.where(true == predicted, 0, cm.counts[true, predicted])
    shares = sizes / cm.true_totals[true]
    rows = [
        [cm.labels[true[i]], cm.labels[predicted[i]], sizes[i], write.percent(shares[i])]
        for i in np.argsort(-sizes, kind="stable")[:_CONFUSIONS]
        if sizes[i]
    ]
    header = ["real", "predicción", "casos", "de su clase real"]
    return Table(f"{whose}Las confusiones más frecuentes.", header, rows, text_columns=2)


def class_section(analysis: Analysis, write: Notation) -> Section:
    cases, blocks, reasons = analysis.cases, list[Block](), set[str]()
    independent = cases.groups is None and not analysis.is_procedure
    columns = "soporte", "sensibilidad", "precisión", "F1"
    header = ["clase", "casos", columns[1], *[f"IC {write.confidence}"] * independent, *columns[2:]]

    @cache
    def limits(hits: int, size: int) -> str:
        return write.span(proportion_interval(hits, size, level=analysis.level)) if size else "—"

    for name in analysis.detailed:
        model, whose, rows = cases.models[name], _whose(cases, name), []
        table, hits = per_class(model.matrix), model.matrix.diagonal.tolist()
        values = (table[column].tolist() for column in columns)
        for label, tp, n, found, *others in zip(cases.labels, hits, *values, strict=True):
            recall = [write.number(found), *[limits(tp, n)] * independent]
            rows.append([label, n, *recall, *map(write.number, others)])
        if len(rows) <= MAX_SHOWN:
            blocks.append(Table(f"{whose}Cada clase frente a las demás.", header, rows))
        else:
            worst = [rows[i] for i in model.weakest_first[:MAX_SHOWN]]
            caption = f"{whose}Las {len(worst)} clases con menor sensibilidad, de {len(rows)}."
            blocks.append(Table(caption, header, worst))
            blocks.append(Table(f"{whose}Todas las clases", header, rows, folded=True))
        reasons |= {reason for note in table.get("nota", ()) for reason in note.split("; ")}
    if shown := sorted(reason for reason in reasons if reason.startswith(tuple(header))):
        blocks.append(" ".join(f"{capitalised(reason).removesuffix('.')}." for reason in shown))
    return Section("Clase a clase", blocks)
