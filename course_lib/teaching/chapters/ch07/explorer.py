"""Capítulo 7: la distribución nula crece permutación a permutación."""

import dataclasses
from typing import Any

import numpy as np

import course_lib as cl

from ...widgets import drawing as d
from ..explorer_data import diagnoses

_ROWS = 60
_COUNTS = [1, 4, 9, 19, 49, 99, 199, 499, 999]
_MODELS = {
    "bueno": (24, 6, 6, 24),
    "dudoso": (19, 11, 12, 18),
    "al azar": (15, 15, 14, 16),
    "constante": (30, 0, 30, 0),
}


def permutations() -> d.Explorer:
    """Las predicciones fijas de cuatro clasificadores inventados, con las etiquetas permutadas.

    Hay 60 filas, 30 de cada clase. Controles: «Permutaciones (M)» (1, 4, 9, 19, 49, 99, 199, 499,
    999) y «Clasificador»: bueno (exactitud 0.800), dudoso (0.617), al azar (0.517) y constante
    (0.500). Empieza con el bueno y M = 19, donde p = 1/20 es el mínimo posible. Un panel apila
    las exactitudes permutadas, en naranja las que igualan o superan la observada; el otro dibuja
    el p-valor según M, junto a su suelo 1/(M + 1).

    >>> permutations().read({"Clasificador": "constante", "Permutaciones (M)": 9})
    'Permutaciones que igualan o superan la exactitud observada (0.500): 9 de 9. ...1.000...'
    """
    controls = [
        d.Control("Permutaciones (M)", _COUNTS, 19),
        d.Control("Clasificador", list(_MODELS), "bueno", "choice"),
    ]
    m, name = d.grid(controls)
    tests = d.each(
        lambda model: cl.chance_test(
            diagnoses(*_MODELS[model]), cl.accuracy, n_permutations=999, rng=0
        ),
        name,
    )
    so_far = d.each(lambda test, size: dataclasses.replace(test, null=test.null[:size]), tests, m)
    observed = d.each(lambda test: test.observed, tests).astype(float)
    pvalue = d.each(lambda test: test.pvalue, so_far).astype(float)
    count = d.each(lambda test: test.count, so_far).astype(int)
    return d.Explorer(
        title="La distribución nula, permutación a permutación",
        controls=controls,
        panels=[_null(so_far, observed), _pvalues(m, pvalue)],
        reading=d.words(
            "Permutaciones que igualan o superan la exactitud observada ({}): {} de {}. "
            + "**p = ({} + 1) / ({} + 1) = {}.**".replace(" ", "\N{NO-BREAK SPACE}")
            + " {}",
            *(d.fixed(observed), count, m, count, m, d.fixed(pvalue)),
            np.where(count == 0, "Es el suelo: con este M no puede salir menos.", ""),
        ),
        note="Predicciones inventadas de 60 filas, 30 de cada clase. Se permutan las etiquetas y "
        "las predicciones quedan fijas.",
    )


def _null(tests: Any, observed: Any) -> d.Panel:
    axes = d.Axes(
        d.Scale((0.2, 0.9), (30, 336), [0.3, 0.4, 0.5, 0.6, 0.7, 0.8], "Exactitud"),
        d.Scale((0, 1), (202, 66)),
    )
    tallies = d.each(lambda test: np.unique(test.null.round(9), return_counts=True), tests)
    tallest = d.each(lambda tally: max(10, tally[1].max()), tallies).astype(int)

    def side(tally: Any, top: int, limit: float, reaches: bool) -> str:
        values, counts = tally
        chosen = (values >= round(limit, 9)) == reaches
        return axes.columns(values[chosen], counts[chosen] / top)

    parts = [
        axes.frame(),
        axes.horizontal(1, "rule", 0.7, dashed=False),
        d.label(25, 66, tallest, "soft", anchor="end"),
        d.label(25, 202, 0, "soft", anchor="end"),
        d.legend(0, 34, {"Por debajo": "blue", "La igualan o la superan": "orange"}),
        d.stroke(d.each(side, tallies, tallest, observed, False), "blue", 12),
        d.stroke(d.each(side, tallies, tallest, observed, True), "orange", 12),
        d.line(axes.x(observed), 202, axes.x(observed), 60, "ink", 2),
        d.label(axes.x(observed), 52, "observada", bold=True),
    ]
    return d.Panel("Exactitud con las etiquetas permutadas", parts)


def _pvalues(m: Any, pvalue: Any) -> d.Panel:
    axes = d.Axes(
        d.Scale(
            (1, 999), (40, 328), [1, 9, 99, 999], "Permutaciones (escalas logarítmicas)", log=True
        ),
        d.Scale((0.001, 1), (202, 52), [0.001, 0.01, 0.05, 1], log=True),
    )
    curves = d.each(
        lambda size, values: axes.curve(
            _COUNTS[: _COUNTS.index(size) + 1], values[: _COUNTS.index(size) + 1]
        ),
        m,
        d.series(pvalue, axis=0),
    )
    parts = [
        axes.frame(),
        d.legend(0, 34, {"p-valor": "purple", "Su suelo, 1/(M + 1)": "grey"}),
        d.stroke(axes.curve(_COUNTS, 1 / (np.array(_COUNTS) + 1)), "grey", 1.5, dashed=True),
        d.stroke(curves, "purple", 2.5),
        d.circle(axes.x(m), axes.y(pvalue), "purple", 6.5),
    ]
    return d.Panel("El p-valor según M", parts)
