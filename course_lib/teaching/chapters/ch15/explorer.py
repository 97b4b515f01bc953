"""Capítulo 15: con prevalencias distintas, cerrar una brecha abre otra."""

from typing import Any

import numpy as np
from scipy.special import logit, ndtr

import course_lib as cl

from ...widgets import drawing as d
from ..explorer_data import diagnoses

_THRESHOLDS = [step / 50 for step in range(1, 31)]
_SEPARATION = 1.5
_OLDER = 0.2  # la prevalencia y el umbral de los mayores


def subgroups() -> d.Explorer:
    """Dos subgrupos simulados, con probabilidades calibradas y la misma curva ROC.

    Los mayores tienen una prevalencia de 0.2 y un umbral de 0.20. Controles: «Umbral de los
    jóvenes» (de 0.02 a 0.60) y «Prevalencia de los jóvenes» (de 0.2 a 0.5). Empieza en 0.20 y 0.4.
    Cada panel da los cuatro ratios de un subgrupo, con una marca en el valor del otro.

    >>> subgroups().read({"Umbral de los jóvenes": 0.4})
    'Jóvenes menos mayores: 0.000 en sensibilidad, 0.000 en tasa de FP y 0.234 en precisión. ...'
    """
    controls = [
        d.Control("Umbral de los jóvenes", _THRESHOLDS, 0.2, show="{:.2f}".format),
        d.Control("Prevalencia de los jóvenes", [0.2, 0.3, 0.4, 0.5], 0.4),
    ]
    young, older = _rates(*d.grid(controls)), _rates(np.array([[_OLDER]]), np.array([[_OLDER]]))
    _, recall, alarms, precision = (young[name] - older[name] for name in young)
    same_errors, same_precision = np.abs(recall) + np.abs(alarms) < 1e-9, np.abs(precision) < 0.01
    verdict = np.select(
        [same_errors & same_precision, same_errors, same_precision],
        ["Coincide todo.", "Coinciden las tasas de error.", "Casi coinciden las precisiones."],
        "No coinciden ni las tasas de error ni las precisiones.",
    )
    return d.Explorer(
        title="Cierra una brecha",
        controls=controls,
        panels=[_panel("Jóvenes", young, older, "blue"), _panel("Mayores", older, young, "orange")],
        reading=d.words(
            "Jóvenes menos mayores: {} en sensibilidad, {} en tasa de FP y {} en precisión. **{}**",
            *(d.fixed(recall), d.fixed(alarms), d.fixed(precision), verdict),
        ),
        note="Datos simulados. Los mayores tienen prevalencia 0.2 y umbral 0.20. La marca de cada "
        "barra es el valor del otro subgrupo.",
    )


def _rates(threshold: Any, prevalence: Any) -> dict[str, Any]:
    """Los ratios de dos campanas, cortadas donde la probabilidad verdadera alcanza el umbral."""
    cut = (logit(threshold) - logit(prevalence)) / _SEPARATION
    tp = prevalence * ndtr(_SEPARATION / 2 - cut)
    fp = (1 - prevalence) * ndtr(-_SEPARATION / 2 - cut)
    cm = diagnoses(tp, prevalence - tp, fp, 1 - prevalence - fp)
    return {
        "Tasa de selección": tp + fp,
        "Sensibilidad": cl.recall(cm, positive="enfermo"),
        "Tasa de falsos positivos": cl.false_positive_rate(cm, positive="enfermo"),
        "Precisión": cl.precision(cm, positive="enfermo"),
    }


def _panel(title: str, own: dict[str, Any], other: dict[str, Any], color: str) -> d.Panel:
    marks = [np.round(value, 3) for value in other.values()]
    return d.Panel(title, [d.bars(own, step=44, colors=[color] * len(own), marks=marks)], 200)
