"""Las curvas ROC, de precisión-sensibilidad y de calibración, reducidas a los puntos que se ven."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import BoolArray, FloatArray
from ..calibration import reliability_bins
from ..curves import threshold_sweep
from ..curves.outline import outline
from ..documents import Chart, Line, Notation, Section
from ..documents.blocks import SIDE
from ..inference import proportion_interval
from ..labels import Label
from ..metrics import false_positive_rate, precision, recall
from ..progress import with_progress
from .analysis import MAX_DETAILED, Analysis
from .cases import column_of
from .phrases import models


def curves_sections(analysis: Analysis, write: Notation) -> Iterator[Section]:
    """Una línea por modelo o, con un solo modelo y sin clase positiva, por cada clase débil."""
    cases = analysis.cases
    scored = [name for name in analysis.detailed if cases.models[name].scores is not None]
    if not (scored and cases.has_contrast):
        return
    if cases.positive is not None:
        yield Section("Curvas", [_charts(analysis, scored, [cases.positive], write)])
    elif len(cases.models) == 1:
        order = cases.models[scored[0]].weakest_first
        drawn = [cases.labels[code] for code in order[:MAX_DETAILED]]
        which = "cada clase" if len(drawn) == len(order) else f"las {len(drawn)} clases más débiles"
        charts = _charts(analysis, scored, drawn, write)
        yield Section(f"Curvas de {which} frente a las demás", [charts])
    else:
        weakest = {name: cases.labels[cases.models[name].weakest_first[0]] for name in scored}
        for number, label in enumerate(dict.fromkeys(weakest.values()), 1):
            whose = [name for name in scored if weakest[name] == label]
            subject, suffix = f"«{label}» frente a las demás", f"-{number}" * (number > 1)
            charts = [
                replace(chart, slug=chart.slug + suffix, subject=subject)
                for chart in _charts(analysis, scored, [label], write)
            ]
            owner = f"{'de los' if len(whose) > 1 else 'del'} {models(*whose)}"
            yield Section(f"Curvas de {subject}: es la clase más débil {owner}", [charts])


def _charts(
    analysis: Analysis, names: list[str], labels: list[Label], write: Notation
) -> list[Chart]:
    cases, several = analysis.cases, len(analysis.cases.models) > 1
    series = [(name, label) for name in names for label in labels]
    has_bars = cases.groups is None and not analysis.is_procedure and len(series) <= 2
    lines, shares = [], set()
    for name, label in with_progress(series, "Curvas"):
        model, is_positive = cases.models[name], np.asarray(cases.true == label)
        values = column_of(model.scores, label)
        legend, level = name if several else str(label), analysis.level if has_bars else None
        # Una línea vacía guarda el color y el trazo de las demás.
        reliability = Line(legend, np.empty((0, 2)))
        if model.has_probabilities:
            reliability = _reliability_line(legend, is_positive, values, level)
        lines.append((*_ranking_lines(legend, is_positive, values), reliability))
        shares.add(float(is_positive.mean()))
    roc, pr, calibration = zip(*lines, strict=True)

    note = "Cuanto más cerca de la esquina superior izquierda, mejor. La diagonal es el azar."
    charts = [Chart("roc", "Curva ROC", "tasa de falsos positivos", "sensibilidad", roc, note)]
    floor = [(x, min(shares)) for x in (0.0, 1.0) if len(shares) == 1]
    note = "Cuanto más alta, mejor."
    note += " La línea de puntos es la prevalencia: lo que logra el azar." * bool(floor)
    axes = "sensibilidad", "precisión"
    charts.append(Chart("precision", "Precisión-sensibilidad", *axes, pr, note, floor))
    if any(cases.models[name].has_probabilities for name in names):
        bars = f"Las barras son intervalos del {write.confidence}."
        note = bars if has_bars else "Un tramo con pocos casos oscila."
        note = f"En la diagonal, lo anunciado se cumple. {note}"
        axes = "probabilidad anunciada", "fracción observada"
        charts.append(Chart("calibracion", "Calibración", *axes, calibration, note, markers=True))
    return charts


def _ranking_lines(name: str, is_positive: BoolArray, scores: FloatArray) -> tuple[Line, Line]:
    sweep = outline(threshold_sweep(is_positive, scores))
    found = sweep.curve(recall)
    roc = _visible(sweep.curve(false_positive_rate), found)
    # Por escalones, como la precisión media: unir los puntos con rectas la exageraría.
    steps = _visible(np.repeat(found, 2)[1:-1], np.repeat(sweep.curve(precision)[1:], 2))
    return Line(name, roc), Line(name, steps)


def _reliability_line(
    name: str, is_positive: BoolArray, p: FloatArray, level: float | None
) -> Line:
    is_large = 300 <= np.count_nonzero(is_positive) <= len(p) - 300
    bins = reliability_bins(is_positive, p, n_bins=10 if is_large else 5)
    used = bins.counts > 0
    announced, observed, counts = bins.predicted[used], bins.observed[used], bins.counts[used]
    bars = []
    for x, share, count in zip(announced, observed, counts, strict=True) if level else ():
        found = proportion_interval(round(share * count), int(count), level=level or 0)
        bars.append((float(x), found.low, found.high))
    return Line(name, np.column_stack([announced, observed]), bars)


def _visible(x: ArrayLike, y: ArrayLike) -> FloatArray:
    """Sin los puntos que no se distinguen del anterior o que caen en mitad de un tramo recto."""
    points = np.column_stack([x, y])
    grid = np.rint(SIDE * points)
    moves = np.append(True, np.diff(grid, axis=0).any(axis=1))
    points, steps = points[moves], np.sign(np.diff(grid[moves], axis=0))
    straight = (steps[1:] == steps[:-1]).all(axis=1) & (steps[1:] == 0).any(axis=1)
    return np.asarray(np.delete(points, np.flatnonzero(straight) + 1, axis=0))
