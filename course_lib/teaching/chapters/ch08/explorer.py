"""Capítulo 8: un umbral fija a la vez la matriz, el punto ROC y el coste."""

from typing import Any

import numpy as np

import course_lib as cl

from ...widgets import drawing as d
from ..explorer_data import calibrated, row_shares

_CLASSES = ["malo", "bueno"]
_THRESHOLDS = [step / 100 for step in range(101)]
_COSTS = [1, 2, 5, 10, 20]


def threshold() -> d.Explorer:
    """1000 préstamos simulados, 300 malos, con probabilidades de impago bien calibradas.

    Se predice «malo» si la puntuación alcanza el umbral; un FP cuesta 1. Controles: «Umbral» (de
    0 a 1, de 0.01 en 0.01) y «Coste de un FN» (1, 2, 5, 10, 20). Empieza en 0.50 y 5. Un panel
    muestra los histogramas de las dos clases y, debajo, el coste medio según el umbral, con una
    marca en el umbral teórico C_FP / (C_FP + C_FN); el otro, la matriz y el punto de la curva ROC.

    >>> threshold().read({"Umbral": 0})
    'Con umbral 0.00 hay 0 FN y 700 FP: el coste medio es 0.700. ...'
    """
    controls = [
        d.Control("Umbral", _THRESHOLDS, 0.5, show="{:.2f}".format),
        d.Control("Coste de un FN", _COSTS, 5),
    ]
    cut, fn_cost = d.grid(controls)
    bad, scores = calibrated(300, 700, separation=1.15)
    sweep = cl.threshold_sweep(np.where(bad, *_CLASSES), scores, positive="malo")
    counts = np.array(
        [[sweep.at(value).to_frame().loc[_CLASSES, _CLASSES]] for value in _THRESHOLDS]
    )
    cm = cl.ConfusionMatrix(counts, labels=_CLASSES)
    cost = np.hstack(
        [cl.expected_cost(cm, costs={("malo", "bueno"): c, ("bueno", "malo"): 1}) for c in _COSTS]
    )
    theory = 1 / (1 + fn_cost)
    return d.Explorer(
        title="Mueve el umbral",
        controls=controls,
        panels=[
            d.Panel(
                "Préstamos según su puntuación",
                [_histograms(bad, scores, cut), _cost(cut, cost, theory)],
                300,
            ),
            d.Panel("La matriz y su punto en la curva ROC", _decisions(cm), 300),
        ],
        reading=d.words(
            "Con umbral {} hay {} FN y {} FP: **el coste medio es {}**. El mínimo con estos "
            "costes, {}, se alcanza cerca del umbral teórico, que es {}.",
            *(d.fixed(cut, 2), counts[..., 0, 1], counts[..., 1, 0], d.fixed(cost)),
            *(d.fixed(cost.min(axis=0, keepdims=True)), d.fixed(theory)),
        ),
        note="1000 préstamos simulados, 300 malos, con probabilidades calibradas. Un FP cuesta 1.",
    )


def _histograms(bad: Any, scores: Any, cut: Any) -> d.Fragment:
    """Los malos hacia arriba y los buenos hacia abajo: cada cuadrante es una celda de la matriz."""
    axes = d.Axes(d.Scale((0, 1), (32, 332)), d.Scale((-105, 45), (160, 26)))
    edges, x = np.linspace(0, 1, 26), axes.x(cut)
    parts = []
    for rows, sign, colors in [(bad, 1, ["orange", "blue"]), (~bad, -1, ["blue", "orange"])]:
        heights = sign * np.histogram(scores[rows], edges)[0]
        path = axes.columns(edges[:-1] + 0.02, heights)
        # Un <svg> interior recorta las columnas justo en el umbral.
        below = d.element("svg", d.stroke(path, colors[0], 11), width=x, overflow="hidden")
        parts += [d.stroke(path, colors[1], 11), below]
    parts += [
        axes.horizontal(0, "paper", 2, dashed=False),
        d.upright(16, 48, "malos"),
        d.upright(16, 112, "buenos"),
        d.line(x, 24, x, 170, "ink", 1.5),
    ]
    for y, left, right in [(32, "FN", "VP"), (158, "VN", "FP")]:
        parts.append(d.label(x - 5, y, np.where(cut > 0.06, left, ""), anchor="end", bold=True))
        parts.append(d.label(x + 5, y, np.where(cut < 0.94, right, ""), anchor="start", bold=True))
    return d.Fragment.join(parts)


def _cost(cut: Any, cost: Any, theory: Any) -> d.Fragment:
    """Cada curva se dibuja como fracción de su máximo, que rotula el eje."""
    axes = d.Axes(
        d.Scale((0, 1), (32, 332), [0, 0.25, 0.5, 0.75, 1], "Puntuación y umbral"),
        d.Scale((0, 1), (264, 190)),
    )
    highest = cost.max(axis=0, keepdims=True)
    curves = d.each(lambda values: axes.curve(_THRESHOLDS, values), d.series(cost / highest, 0))
    parts = [
        axes.frame(),
        axes.horizontal(1, "rule", 0.7, dashed=False),
        d.label(27, 190, d.fixed(highest, 1), "soft", anchor="end"),
        d.label(27, 264, 0, "soft", anchor="end"),
        d.upright(16, 228, "coste"),
        axes.vertical(theory, "green", 1.5),
        d.label(axes.x(theory) + 5, 198, "teórico", "green", anchor="start"),
        d.stroke(curves, "purple", 2.5),
        d.circle(axes.x(cut), axes.y(cost / highest), "purple"),
    ]
    return d.Fragment.join(parts)


def _decisions(cm: cl.ConfusionMatrix) -> list[d.Fragment]:
    axes = d.Axes(
        d.Scale((0, 1), (58, 168), [0, 0.5, 1], "Tasa de falsos positivos"),
        d.Scale((0, 1), (264, 166), [0, 0.5, 1], "Sensibilidad"),
    )
    fpr, recall, precision = (
        np.asarray(metric(cm, positive="malo"))
        for metric in (cl.false_positive_rate, cl.recall, cl.precision)
    )
    parts = [
        d.matrix_table(cm.counts, row_shares(cm), _CLASSES, box=(58, 58, 141, 46)),
        axes.frame(),
        d.stroke(axes.curve([0, 1], [0, 1]), "grey", 1, dashed=True),
        d.stroke(axes.curve(fpr.ravel(), recall.ravel()), "blue"),
        d.circle(axes.x(fpr), axes.y(recall), "ink"),
    ]
    rates = {
        "Sensibilidad": recall,
        "Tasa de FP": fpr,
        "Precisión": precision,
        "Exactitud": cl.accuracy(cm),
    }
    for row, (name, value) in enumerate(rates.items()):
        parts.append(d.label(199, 176 + 26 * row, name, anchor="start"))
        parts.append(d.label(340, 176 + 26 * row, d.fixed(value), anchor="end", bold=True))
    return parts
