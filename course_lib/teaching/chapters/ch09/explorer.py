"""Capítulo 9: qué mueve la curva ROC y qué mueve la de precisión-sensibilidad."""

from typing import Any

import numpy as np

import course_lib as cl

from ....display import percent
from ...widgets import drawing as d
from ..explorer_data import two_bells

_ROWS = 10_000


def separation() -> d.Explorer:
    """10 000 casos simulados: las puntuaciones de cada clase forman una campana de desviación 1.

    Controles: «Separación» entre las dos medias (de 0 a 4, de 0.5 en 0.5) y «Prevalencia» (1, 2,
    5, 10, 20, 30 y 50 %). Empieza en 1.5 y 50 %, con AUC 0.856. Un panel muestra los histogramas;
    el otro, la curva ROC con su AUC y la de precisión-sensibilidad con su precisión media (AP),
    cada una con la recta del azar. La prevalencia no mueve la primera y hunde la segunda.

    >>> separation().read({"Prevalencia": 0.01})
    'El AUC es 0.856 y la precisión media, 0.1...'
    """
    controls = [
        d.Control("Separación", [step / 2 for step in range(9)], 1.5),
        d.Control("Prevalencia", [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5], 0.5, show=percent),
    ]
    distance, share = d.grid(controls)
    positives = np.rint(_ROWS * share).astype(int)
    data = d.each(two_bells, positives, _ROWS - positives, distance)
    auc = d.fixed(d.each(lambda pair: cl.roc_auc(*pair), data))
    ap = d.fixed(d.each(lambda pair: cl.average_precision(*pair), data))
    return d.Explorer(
        title="Separación, prevalencia y las dos curvas",
        controls=controls,
        panels=[_histograms(data, positives), _curves(data, share, auc, ap)],
        reading=d.words(
            "**El AUC es {} y la precisión media, {}.** Unas puntuaciones al azar darían un AUC de "
            "0.5 y una precisión media cercana a la prevalencia, {}.",
            *(auc, ap, d.fixed(share, 2)),
        ),
        note="10 000 casos simulados: dos campanas de desviación 1. La línea discontinua es "
        "el azar.",
    )


def _histograms(data: Any, positives: Any) -> d.Panel:
    axes = d.Axes(
        d.Scale((-5, 5), (20, 336), [-4, -2, 0, 2, 4], "Puntuación"),
        d.Scale((0, 1), (184, 50), title="Casos"),
    )
    edges = np.linspace(-5, 5, 41)

    def histogram(pair: tuple[Any, Any], positive: bool) -> str:
        y, scores = pair
        counts = [np.histogram(scores[rows], edges)[0] for rows in (~y, y)]
        return axes.columns(edges[:-1] + 0.125, counts[int(positive)] / np.max(counts))

    parts = [
        axes.frame(),
        d.rect(0, 29, 10, 10, "blue", rx=3),
        d.label(14, 34, d.words("{} negativos", _ROWS - positives), anchor="start"),
        d.rect(120, 29, 10, 10, "orange", rx=3),
        d.label(134, 34, d.words("{} positivos", positives), anchor="start"),
        d.stroke(d.each(histogram, data, False), "blue", 7, opacity=0.55),
        d.stroke(d.each(histogram, data, True), "orange", 7, opacity=0.75),
    ]
    return d.Panel("Las puntuaciones de cada clase", parts, 222)


def _outline(pair: tuple[Any, Any]) -> list[Any]:
    """Tasa de falsos positivos, sensibilidad y precisión en unos pocos umbrales."""
    sweep = cl.threshold_sweep(*pair)
    fpr, recall, precision = map(sweep.curve, (cl.false_positive_rate, cl.recall, cl.precision))
    levels = np.concatenate([[1e-9], np.linspace(0.04, 0.96, 24), [0.98, 1]])
    kept = np.unique(
        [
            0,
            *np.searchsorted(recall, levels - 1e-12),
            *np.searchsorted(fpr, levels[::3] - 1e-12),
            len(fpr) - 1,
        ]
    )
    return [fpr[kept], recall[kept], precision[kept]]


def _curves(data: Any, share: Any, auc: Any, ap: Any) -> d.Panel:
    ticks = [0, 0.5, 1]
    roc = d.Axes(
        d.Scale((0, 1), (39, 163), ticks, "Tasa de falsos positivos"),
        d.Scale((0, 1), (184, 54), ticks, "Sensibilidad"),
    )
    pr = d.Axes(
        d.Scale((0, 1), (213, 337), ticks, "Sensibilidad"),
        d.Scale((0, 1), (184, 54), ticks, "Precisión"),
    )
    rates = d.each(_outline, data)
    parts = [
        roc.frame(),
        d.label(101, 36, d.words("AUC = {}", auc), "green", size=13, bold=True),
        d.stroke(roc.curve([0, 1], [0, 1]), "grey", 1.5, dashed=True),
        d.stroke(d.each(lambda r: roc.curve(r[0], r[1]), rates), "green", 2.5),
        pr.frame(),
        d.label(275, 36, d.words("AP = {}", ap), "purple", size=13, bold=True),
        pr.horizontal(share, "grey", 1.5),
        d.stroke(d.each(lambda r: pr.curve(r[1], r[2]), rates), "purple", 2.5),
    ]
    return d.Panel("Curvas ROC y de precisión-sensibilidad", parts, 222)
