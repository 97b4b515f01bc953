"""Exploradores del capítulo 2: los ratios de una matriz y el efecto de la prevalencia."""

from typing import Any

import numpy as np

import course_lib as cl

from ....display import percent
from ...widgets import drawing as d
from ...widgets.drawing.fragments import pixels
from ..explorer_data import DIAGNOSES, diagnoses, row_shares

_PEOPLE, _PER_ROW, _GAP = 1000, 40, 8.5
_PREVALENCES = [
    0.001,
    0.002,
    0.005,
    0.01,
    0.02,
    0.03,
    0.05,
    0.1,
    0.15,
    0.2,
    0.3,
    0.4,
    0.5,
    0.7,
    0.9,
]


def ratios() -> d.Explorer:
    """Los cuatro recuentos de una matriz y todos los ratios que salen de ellos.

    Controles: «VP» y «FN» (0, 1, 3, 6, 9, 12, 15), «FP» (0, 1, 4, 8, 20, 40, 85) y «VN» (0, 8, 20,
    45, 77, 85, 985). Empieza en el ejemplo médico: VP 12, FN 3, FP 8, VN 77. Muestra la matriz,
    la prevalencia, la exactitud de responder siempre la clase mayoritaria y una barra para
    exactitud, tasa de error, sensibilidad, especificidad, tasa de falsos positivos, precisión,
    valor predictivo negativo, exactitud equilibrada y G-mean. Un 0/0 se lee «no definida».

    >>> ratios().read({"VP": 0, "FN": 15, "FP": 0, "VN": 85})
    'Exactitud: 0.850; sensibilidad: 0.000; especificidad: 1.000; precisión: no definida. ...'
    """
    controls = [
        d.Control("VP", [0, 1, 3, 6, 9, 12, 15], 12),
        d.Control("FN", [0, 1, 3, 6, 9, 12, 15], 3),
        d.Control("FP", [0, 1, 4, 8, 20, 40, 85], 8),
        d.Control("VN", [0, 8, 20, 45, 77, 85, 985], 77),
    ]
    tp, fn, fp, tn = d.grid(controls)
    cm = diagnoses(tp, fn, fp, tn)
    # Con una fila vacía, la biblioteca promedia la que queda; las fórmulas del capítulo, no.
    both_rows = np.where(cm.true_totals.all(axis=-1), 1, np.nan)
    values = {
        "Exactitud": cl.accuracy(cm),
        "Tasa de error": cl.error_rate(cm),
        "Sensibilidad": cl.recall(cm, positive="enfermo"),
        "Especificidad": cl.specificity(cm, positive="enfermo"),
        "Tasa de falsos positivos": cl.false_positive_rate(cm, positive="enfermo"),
        "Precisión": cl.precision(cm, positive="enfermo"),
        "Valor predictivo negativo": cl.negative_predictive_value(cm, positive="enfermo"),
        "Exactitud equilibrada": cl.balanced_accuracy(cm) * both_rows,
        "Media geométrica (G-mean)": cl.g_mean(cm) * both_rows,
    }
    # La prevalencia es la exactitud de declarar enfermo a todo el mundo.
    prevalence = cl.accuracy(diagnoses(tp + fn, 0, fp + tn, 0))
    table = d.matrix_table(cm.counts, row_shares(cm), DIAGNOSES, box=(58, 60, 141, 70))
    context = {
        "Prevalencia": prevalence,
        "Exactitud de la clase mayoritaria": np.maximum(prevalence, 1 - prevalence),
    }
    colors = ["blue", "orange", "blue", "blue", "orange", "blue", "blue", "blue", "blue"]
    return d.Explorer(
        title="Cuatro recuentos, todos los ratios",
        controls=controls,
        panels=[
            d.Panel(
                "La matriz", [table, d.bars(context, top=222, step=27, colors=["grey"] * 2)], 268
            ),
            d.Panel("Los ratios", [d.bars(values, top=33, step=27, colors=colors)], 268),
        ],
        reading=d.words(
            "Exactitud: **{}**; sensibilidad: **{}**; especificidad: **{}**; precisión: **{}**. "
            "Los enfermos son {} de los {} casos.",
            *(
                d.fixed(values[n])
                for n in ["Exactitud", "Sensibilidad", "Especificidad", "Precisión"]
            ),
            *(tp + fn, cm.total),
        ),
        note="La clase positiva es «enfermo». En las barras azules, más es mejor; "
        "en las naranjas, peor.",
    )


def prevalence() -> d.Explorer:
    """La prueba del ejemplo médico (sensibilidad 0.8), aplicada a 1000 personas.

    Controles: «Prevalencia» (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 40, 50, 70 y 90 %) y
    «Especificidad» (0.800, 0.906, 0.950, 0.990, 0.999). Empieza en el 15 % y 0.906, con precisión
    0.600. Un panel pinta a las 1000 personas como VP, FP, FN y VN; el otro, la precisión y el
    valor predictivo negativo según la prevalencia, junto a la sensibilidad, que no cambia.

    >>> prevalence().read({"Prevalencia": 0.01})
    'De cada 1000 personas dan positivo unas 101: 8 con la enfermedad y 93 sin ella. ...0.079...'
    """
    controls = [
        d.Control("Prevalencia", _PREVALENCES, 0.15, show=percent),
        d.Control(
            "Especificidad", [0.8, 77 / 85, 0.95, 0.99, 0.999], 77 / 85, show="{:.3f}".format
        ),
    ]
    share, specificity = d.grid(controls)
    cm = _population(share, specificity)
    tp, fp = (d.rounded(cm.counts[..., row, 0]).astype(int) for row in (0, 1))
    fn = d.rounded(_PEOPLE * share).astype(int) - tp
    return d.Explorer(
        title="La misma prueba, otra prevalencia",
        controls=controls,
        panels=[_crowd(tp, fp, fn), _curves(share, specificity)],
        reading=d.words(
            "De cada 1000 personas dan positivo unas {}: {} con la enfermedad y {} sin ella. "
            "Así, **la precisión es {}** y el valor predictivo negativo, {}.",
            *(tp + fp, tp, fp),
            d.fixed(cl.precision(cm, positive="enfermo")),
            d.fixed(cl.negative_predictive_value(cm, positive="enfermo")),
        ),
        note="Recuentos esperados con sensibilidad 0.8. Las personas se redondean; los ratios, no.",
    )


def _population(share: Any, specificity: Any) -> cl.ConfusionMatrix:
    ill, healthy = _PEOPLE * share, _PEOPLE * (1 - share)
    return diagnoses(0.8 * ill, 0.2 * ill, (1 - specificity) * healthy, specificity * healthy)


def _seats(first: int, last: int) -> str:
    """Un segmento por fila, que la línea discontinua convierte en un punto por persona."""
    path = ""
    while first < last:
        row, column = divmod(first, _PER_ROW)
        count = min(last - first, _PER_ROW - column)
        path += f"M{pixels(4 + _GAP * column)} {pixels(54 + _GAP * row)}h{pixels(_GAP * count - 1)}"
        first += count
    return path


def _crowd(tp: Any, fp: Any, fn: Any) -> d.Panel:
    groups = {"VP": "blue", "FP": "orange", "FN": "purple", "VN": "rule"}
    edges = [0 * tp, tp, tp + fp, tp + fp + fn, _PEOPLE]
    parts = []
    for i, (name, color) in enumerate(groups.items()):
        seats = d.each(_seats, edges[i], edges[i + 1])
        parts += [
            d.dots(seats, color, 6.5, stroke_dasharray=f"0 {_GAP}"),
            d.circle(5 + 86 * i, 34, color),
            d.label(
                15 + 86 * i, 34, d.words("{} {}", name, edges[i + 1] - edges[i]), anchor="start"
            ),
        ]
    return d.Panel("1000 personas; arriba, las que dan positivo", parts, 264)


def _curves(share: Any, specificity: Any) -> d.Panel:
    axes = d.Axes(
        d.Scale(
            (0.001, 1),
            (32, 322),
            [0.001, 0.01, 0.1, 1],
            "Prevalencia (escala logarítmica)",
            True,
            percent,
        ),
        d.Scale((0, 1), (226, 52), [0, 0.25, 0.5, 0.75, 1]),
    )
    shares = np.geomspace(0.001, 0.99, 90)
    parts = [
        axes.frame(),
        d.legend(0, 34, {"Precisión": "blue", "VPN": "green", "Sensibilidad": "grey"}),
        axes.horizontal(0.8, "grey", 1.5),
        axes.vertical(share, "soft"),
    ]
    for metric, color in [(cl.negative_predictive_value, "green"), (cl.precision, "blue")]:
        curves = metric(_population(shares, specificity[..., None]), positive="enfermo")
        now = metric(_population(share, specificity), positive="enfermo")
        paths = d.each(lambda ys: axes.curve(shares, ys), d.series(curves))
        parts += [d.stroke(paths, color, 2.5), d.circle(axes.x(share), axes.y(now), color)]
    return d.Panel("Cuánto puedes fiarte del resultado", parts, 264)
