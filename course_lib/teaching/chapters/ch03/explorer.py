"""Capítulo 3: β reparte el peso entre la precisión y la sensibilidad."""

from typing import Any

import numpy as np

import course_lib as cl

from ...widgets import drawing as d
from ..explorer_data import diagnoses

_BETAS = [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10]


def f_beta() -> d.Explorer:
    """La medida F para cualquier precisión, sensibilidad y β.

    Controles: «β» (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10), «Precisión» y «Sensibilidad»
    (de 0.05 a 1, de 0.05 en 0.05). Empieza en el ejemplo médico: β = 1, precisión 0.60 y
    sensibilidad 0.80, con F1 0.686. Un panel dibuja F según β, entre las rectas de la precisión y
    la sensibilidad; el otro compara en barras ambas, su media aritmética, F1 y la F elegida.

    >>> f_beta().read({"Precisión": 1, "Sensibilidad": 0.05})
    'Con precisión 1.00 y sensibilidad 0.05, F con β = 1 vale 0.095. ...'
    """
    steps = [step / 20 for step in range(1, 21)]
    controls = [
        d.Control("β", _BETAS, 1),
        d.Control("Precisión", steps, 0.6, show="{:.2f}".format),
        d.Control("Sensibilidad", steps, 0.8, show="{:.2f}".format),
    ]
    beta, precision, recall = d.grid(controls)
    # Unos recuentos con esa precisión y esa sensibilidad; los VN no intervienen.
    cm = diagnoses(precision * recall, precision * (1 - recall), recall * (1 - precision), 1)
    f = np.concatenate([cl.fbeta(cm, beta=value, positive="enfermo") for value in _BETAS])
    values = {
        "Precisión": precision,
        "Sensibilidad": recall,
        "Media aritmética": (precision + recall) / 2,
        "F1 (media armónica)": cl.f1(cm, positive="enfermo"),
        "F con el β elegido": f,
    }
    colors = ["purple", "green", "grey", "grey", "blue"]
    return d.Explorer(
        title="La medida F, entre la precisión y la sensibilidad",
        controls=controls,
        panels=[
            _curve(beta, precision, recall, f),
            d.Panel("Tres maneras de resumirlas", [d.bars(values, step=42, colors=colors)]),
        ],
        reading=d.words(
            "Con precisión {} y sensibilidad {}, **F con β = {} vale {}**. {}",
            *(d.fixed(precision, 2), d.fixed(recall, 2), beta, d.fixed(f), d.each(_weights, beta)),
        ),
        note="F siempre queda entre las dos.",
        tip="Prueba a bajar mucho una sola de ellas.",
    )


def _weights(beta: float) -> str:
    if beta == 1:
        return "Las dos pesan lo mismo en la media armónica."
    if beta > 1:
        return f"La sensibilidad pesa β² = {beta**2:.3g} veces lo que la precisión."
    return f"La precisión pesa 1/β² = {beta**-2:.3g} veces lo que la sensibilidad."


def _curve(beta: Any, precision: Any, recall: Any, f: Any) -> d.Panel:
    axes = d.Axes(
        d.Scale(
            (0.1, 10), (32, 330), [0.1, 0.2, 0.5, 1, 2, 5, 10], "β (escala logarítmica)", log=True
        ),
        d.Scale((0, 1), (202, 52), [0, 0.25, 0.5, 0.75, 1]),
    )
    curves = d.each(lambda values: axes.curve(_BETAS, values), d.series(f, axis=0))
    parts = [
        axes.frame(),
        d.legend(0, 34, {"F": "blue", "Precisión": "purple", "Sensibilidad": "green"}),
        axes.horizontal(precision, "purple", 1.8),
        axes.horizontal(recall, "green", 1.8),
        d.stroke(curves, "blue", 2.5),
        d.circle(axes.x(beta), axes.y(f), "blue", 6.5),
    ]
    return d.Panel("F según β", parts)
