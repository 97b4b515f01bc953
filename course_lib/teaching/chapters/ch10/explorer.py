"""Capítulo 10: ordenar bien no es estar calibrado."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit, logit

import course_lib as cl

from ...widgets import drawing as d
from ..explorer_data import calibrated


def calibration() -> d.Explorer:
    """4000 casos simulados, la mitad positivos, cuyas probabilidades verdaderas se deforman.

    El modelo anuncia la probabilidad cuyo logit es confianza × logit verdadero + sesgo. Controles:
    «Confianza» (0.25, 0.5, 0.75, 1, 1.5, 2, 3; más de 1 exagera y menos de 1 se queda corto) y
    «Sesgo» (de −2 a 2, de 0.5 en 0.5; si es positivo, infla todas las probabilidades, como al
    reequilibrar las clases). Empieza calibrado: 1 y 0. Un panel es el diagrama de fiabilidad, con
    diez tramos y sus casos; el otro da AUC (siempre 0.856), Brier, pérdida logarítmica y ECE.

    >>> calibration().read({"Confianza": 3})
    'El modelo exagera: ...El AUC sigue en 0.856...'
    """
    controls = [
        d.Control("Confianza", [0.25, 0.5, 0.75, 1, 1.5, 2, 3], 1, show="× {}".format),
        d.Control(
            "Sesgo", [step / 2 for step in range(-4, 5)], 0, show=lambda v: d.fixed(v, 1).item()
        ),
    ]
    slope, shift = d.grid(controls)
    y, truth = calibrated(2000, 2000, separation=1.5)
    announced = d.each(lambda a, b: expit(a * logit(truth) + b), slope, shift)
    measures = {
        "AUC (más es mejor)": cl.roc_auc,
        "Brier": cl.brier_score,
        "Pérdida logarítmica": cl.log_loss,
        "ECE": cl.expected_calibration_error,
    }
    values = {name: d.each(partial(f, y), announced).astype(float) for name, f in measures.items()}
    marks = [measure(y, truth) for measure in measures.values()]
    scores = d.bars(
        values, top=44, step=52, colors=["green", *["orange"] * 3], marks=marks, limit=1.05
    )
    return d.Explorer(
        title="Deforma unas probabilidades calibradas",
        controls=controls,
        panels=[
            _diagram(d.each(partial(cl.reliability_bins, y), announced)),
            d.Panel(
                "Qué medidas lo notan",
                [
                    scores,
                    d.label(
                        0, 250, "La marca es el valor del modelo calibrado.", "soft", anchor="start"
                    ),
                ],
                280,
            ),
        ],
        reading=d.words(
            "{} **El ECE es {}.** El AUC sigue en {}, porque el orden de los casos no cambia.",
            d.each(_verdict, slope, shift),
            *(d.fixed(values[name]) for name in ["ECE", "AUC (más es mejor)"]),
        ),
        note="4000 casos simulados, la mitad positivos. Logit anunciado = confianza × logit "
        "verdadero + sesgo.",
    )


def _verdict(slope: float, shift: float) -> str:
    faults = {
        "exagera: se acerca demasiado a 0 y a 1": slope > 1,
        "es tímido: sus probabilidades varían menos de lo que deberían": slope < 1,
        "infla las probabilidades": shift > 0,
        "rebaja las probabilidades": shift < 0,
    }
    found = [fault for fault, present in faults.items() if present]
    return f"El modelo {'. Además, '.join(found) or 'está calibrado: ocurre lo que anuncia'}."


def _diagram(bins: Any) -> d.Panel:
    ticks = [0, 0.25, 0.5, 0.75, 1]
    axes = d.Axes(
        d.Scale((0, 1), (48, 330)), d.Scale((0, 1), (196, 30), [0, 0.5, 1], "Fracción de positivos")
    )
    strip = d.Axes(
        d.Scale((0, 1), (48, 330), ticks, "Probabilidad anunciada"),
        d.Scale((0, 1), (242, 206), title="Casos"),
    )
    centers = np.arange(0.05, 1, 0.1)
    parts = [
        axes.frame(),
        strip.frame(),
        d.stroke(axes.curve([0, 1], [0, 1]), "grey", 1.5, dashed=True),
        d.stroke(d.each(lambda b: axes.curve(b.predicted, b.observed), bins), "blue", 2.5),
        d.dots(d.each(lambda b: axes.scatter(b.predicted, b.observed), bins), "blue", 8),
        d.stroke(
            d.each(lambda b: strip.columns(centers, b.counts / b.counts.max()), bins), "grey", 26
        ),
    ]
    return d.Panel("Diagrama de fiabilidad", parts, 280)
