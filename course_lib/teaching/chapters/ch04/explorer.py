"""Capítulo 4: el tamaño de las clases separa unos promedios de otros."""

from typing import Any

import numpy as np

import course_lib as cl

from ....display import percent
from ...widgets import drawing as d

_CLASSES = {"A": "blue", "B": "green", "C": "orange"}
_SIZES = [20, 40, 100, 400, 1000]


def averages() -> d.Explorer:
    """Tres clases inventadas: el modelo reconoce el 90 % de A, el 80 % de B y parte de C.

    Los errores de cada clase se reparten a partes iguales entre las otras dos. Controles: «Filas
    de A», «Filas de B» y «Filas de C» (20, 40, 100, 400, 1000), «Sensibilidad de C» (0.1, 0.3,
    0.5, 0.7, 0.9) y «Métrica» (sensibilidad, precisión o F1). Empieza con 400, 100 y 20 filas,
    0.3 y sensibilidad: macro 0.667; ponderado y micro, 0.858. Un panel dibuja las clases con
    igual anchura (macro) y con la de su tamaño (ponderado); el otro, los tres promedios.

    >>> averages().read({"Filas de A": 100, "Filas de C": 100})
    'Promedios de sensibilidad: macro 0.667, ponderado 0.667 y micro 0.667. ...'
    """
    metrics = {"sensibilidad": cl.recall, "precisión": cl.precision, "F1": cl.f1}
    controls = [
        *(
            d.Control(f"Filas de {c}", _SIZES, n)
            for c, n in zip("ABC", [400, 100, 20], strict=True)
        ),
        d.Control("Sensibilidad de C", [0.1, 0.3, 0.5, 0.7, 0.9], 0.3),
        d.Control("Métrica", list(metrics), "sensibilidad", "choice"),
    ]
    *sizes, recall_c, name = d.grid(controls)
    cm = _matrices(sizes, [0.9, 0.8, recall_c])

    def measure(**options: Any) -> Any:
        return np.concatenate([metric(cm, **options) for metric in metrics.values()], axis=-1)

    by_class = [measure(positive=label) for label in _CLASSES]
    macro, weighted, micro = (measure(average=way) for way in ["macro", "weighted", "micro"])
    shares = [size / sum(sizes) for size in sizes]
    results = {
        "Macro: cada clase pesa lo mismo": macro,
        "Ponderado: cada clase, según sus filas": weighted,
        "Micro: se juntan todos los recuentos": micro,
    }
    classes = {f"Clase {label}": value for label, value in zip(_CLASSES, by_class, strict=True)}
    mosaics = [
        _mosaic("Macro", 122, [1 / 3] * 3, by_class, macro),
        _mosaic("Ponderado", 230, shares, by_class, weighted),
    ]
    summary = [
        d.bars(classes, step=29, colors=list(_CLASSES.values())),
        d.bars(results, top=146, step=36, colors=["ink"] * 3),
    ]
    return d.Explorer(
        title="Macro, ponderado y micro",
        controls=controls,
        panels=[
            d.Panel("La anchura es el peso de cada clase", mosaics, 250),
            d.Panel("Por clase y en promedio", summary, 250),
        ],
        reading=d.words(
            "Promedios de {}: **macro {}, ponderado {} y micro {}**. La clase C tiene el {} de las "
            "filas, pero siempre es un tercio del promedio macro.",
            *(name, d.fixed(macro), d.fixed(weighted), d.fixed(micro)),
            d.each(percent, d.rounded(shares[2], 3)),
        ),
        note="Datos inventados. A tiene sensibilidad 0.9 y B, 0.8; los errores de una clase se "
        "reparten por igual entre las otras dos.",
    )


def _matrices(sizes: list[Any], recalls: list[Any]) -> cl.ConfusionMatrix:
    size, recall = (np.stack(np.broadcast_arrays(*x), -1)[..., None] for x in (sizes, recalls))
    counts = size * np.where(np.eye(3, dtype=bool), recall, (1 - recall) / 2)
    return cl.ConfusionMatrix(np.rint(counts).astype(int), labels=list(_CLASSES))


def _mosaic(
    title: str, bottom: int, weights: list[Any], values: list[Any], mean: Any
) -> d.Fragment:
    axes = d.Axes(
        d.Scale((0, 1), (40, 334)), d.Scale((0, 1), (bottom, bottom - 88), [0, 0.5, 1], title)
    )
    a, b, c = middles = [axes.x(sum(weights[:i]) + weights[i] / 2) for i in range(3)]
    letters = [a, np.clip(b, a + 12, c - 12), c]  # La B se aparta de una vecina muy estrecha.
    parts = [axes.frame()]
    for i, (name, color) in enumerate(_CLASSES.items()):
        column = d.words("M{} {}V{}", middles[i], bottom, d.rounded(axes.y(values[i])))
        width = np.maximum(294 * weights[i] - 1.5, 1.5)
        parts += [
            d.stroke(column, color, width, opacity=0.8),
            d.label(letters[i], bottom + 9, name, color, bold=True),
        ]
    level = d.rounded(axes.y(mean))
    return d.Fragment.join([*parts, d.line(40, level, 340, level, "ink", 2, dashed=True)])
