"""Capítulo 1: cada paciente cae en una celda de la matriz."""

from typing import Any

import numpy as np

import course_lib as cl

from ...widgets import drawing as d
from ..explorer_data import DIAGNOSES, diagnoses, row_shares

_ILL, _HEALTHY, _FLAGGED = "ABCD", "EFGHIJ", "ABCEF"


def matrix() -> d.Explorer:
    """Diez pacientes inventados: A, B, C y D están enfermos y de E a J, sanos.

    Controles: un interruptor por paciente, que dice si el modelo lo declara enfermo (también se
    puede tocar al paciente), y «La matriz muestra», con «recuentos» o «fracción de cada fila».
    Empieza con A, B, C, E y F declarados enfermos: VP 3, FN 1, FP 2, VN 4. Un panel coloca a cada
    paciente en su celda; el otro da la matriz con sus totales P, N, P′ y N′.

    >>> matrix().read({"D": True})
    'VP 4, FN 0, FP 2, VN 4. ...'
    """
    controls = [
        *(d.Control(name, [False, True], name in _FLAGGED, "toggle") for name in _ILL + _HEALTHY),
        d.Control(
            "La matriz muestra", ["recuentos", "fracción de cada fila"], "recuentos", "choice"
        ),
    ]
    *flagged, view = d.grid(controls)
    tp, fp = sum(flagged[: len(_ILL)]), sum(flagged[len(_ILL) :])
    fn, tn = len(_ILL) - tp, len(_HEALTHY) - fp
    return d.Explorer(
        title="De los pacientes a la matriz",
        controls=controls,
        toggles_title="El modelo declara enfermos a",
        panels=[_patients(flagged), _table(diagnoses(tp, fn, fp, tn), view == "recuentos")],
        reading=d.words(
            "**VP {}, FN {}, FP {}, VN {}.** El modelo acierta con {} de los 4 enfermos y con {} "
            "de los 6 sanos. Cambiar una predicción mueve al paciente de columna, nunca de fila.",
            *(tp, fn, fp, tn, tp, tn),
        ),
        note="Pacientes inventados. Azul: acierto; naranja: error.",
        tip="Toca un paciente para cambiar su predicción.",
    )


def _patients(flagged: list[Any]) -> d.Panel:
    empty = d.matrix_table(np.full((2, 2), ""), np.zeros((2, 2)), DIAGNOSES, box=(58, 60, 141, 100))
    people = []
    for axis, name in enumerate(_ILL + _HEALTHY):
        ill = name in _ILL
        row, column = divmod((_ILL if ill else _HEALTHY).index(name), 2 if ill else 3)
        x = np.where(flagged[axis], 58, 199) + (49 if ill else 28) + 42 * column
        y = (60 if ill else 160) + 38 + 39 * row
        person = d.circle(0, 0, np.where(flagged[axis] == ill, "blue", "orange"), 18)
        initial = d.label(0, 0, name, "paper", size=15, bold=True)
        place = d.words("transform:translate({}px,{}px)", x, y)
        people.append(d.element("g", person, initial, style=place, data_toggle=axis))
    return d.Panel("Cada paciente, en su celda", [empty, *people], height=262)


def _table(cm: cl.ConfusionMatrix, as_counts: Any) -> d.Panel:
    shares = row_shares(cm)
    texts = np.where(as_counts[..., None, None], d.fixed(cm.counts, 0), d.fixed(shares, 2))
    parts = [d.matrix_table(texts, shares, DIAGNOSES, box=(58, 60, 110, 86))]
    for i, name in enumerate("PN"):
        row = d.words("{} = {}", name, cm.true_totals[..., i])
        column = d.words("{}′ = {}", name, cm.predicted_totals[..., i])
        totals = d.label(309, 103 + 86 * i, row, size=14) + d.label(
            113 + 110 * i, 248, column, size=14
        )
        parts += [
            d.element("g", totals, opacity=as_counts * 1),
            d.element("g", d.label(309, 103 + 86 * i, "suma 1", "soft"), opacity=1 - as_counts),
        ]
    return d.Panel("La matriz de confusión", parts, height=262)
