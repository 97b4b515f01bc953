"""Capítulo 13: solo los desacuerdos distinguen a dos clasificadores."""

from operator import attrgetter
from typing import Any

import numpy as np
from scipy import stats

import course_lib as cl

from ...widgets import drawing as d

_COUNTS = [0, 2, 4, 6, 10, 15, 20, 30]


def paired() -> d.Explorer:
    """Dos clasificadores inventados, A y B, sobre las mismas filas; ambos fallan en el 10 %.

    Controles: «Solo acierta A» y «Solo acierta B» (0, 2, 4, 6, 10, 15, 20, 30) y «Filas» (100, 200,
    1000). Empieza con 15, 6 y 200: diferencia 0.045 y p = 0.078, no concluyente. Un panel es la
    tabla emparejada, con el intervalo del 95 % de ``cl.compare`` para la diferencia de exactitud;
    el otro, cómo repartiría el azar los desacuerdos, con las colas que suma la prueba de McNemar.
    Añadir filas en que ambos coinciden encoge la diferencia y su intervalo, pero no cambia p.

    >>> paired().read({"Solo acierta A": 6, "Solo acierta B": 0})
    'La diferencia de exactitud (A − B) es 0.030, ... McNemar da p = 0.031: gana A.'
    """
    controls = [
        d.Control("Solo acierta A", _COUNTS, 15),
        d.Control("Solo acierta B", _COUNTS, 6),
        d.Control("Filas", [100, 200, 1000], 200),
    ]
    only_a, only_b, n = d.grid(controls)
    cells = np.stack(
        np.broadcast_arrays(n - n // 10 - only_a - only_b, only_a, only_b, n // 10), -1
    )
    rows = d.each(_rows, d.series(cells))
    results = d.each(lambda r: cl.compare(*r, rng=0), rows)
    low, difference, high = (
        d.each(attrgetter(name), results).astype(float) for name in ["low", "difference", "high"]
    )
    pvalue = d.each(lambda r: cl.mcnemar(*r).pvalue, rows).astype(float)
    verdict = np.select([pvalue > 0.05, only_a > only_b], ["no es concluyente", "gana A"], "gana B")
    table = d.matrix_table(
        cells.reshape(*cells.shape[:-1], 2, 2),
        np.array([[0.1, 0.9], [0.9, 0.1]]),
        ["acierta", "falla"],
        box=(58, 58, 141, 48),
        titles=("A", "B"),
        cells={(0, 0): "los dos", (0, 1): "solo A", (1, 0): "solo B", (1, 1): "ninguno"},
        colors=[["grey", "blue"], ["purple", "grey"]],
    )
    return d.Explorer(
        title="Dos clasificadores, las mismas filas",
        controls=controls,
        panels=[
            d.Panel(
                "Quién acierta, y cuánta ventaja es eso",
                [table, _interval(low, difference, high)],
                250,
            ),
            _coin(only_a, only_b),
        ],
        reading=d.words(
            "La diferencia de exactitud (A − B) es {}, con un intervalo del 95 % de {} a {}. "
            "**McNemar da p {}: {}.**",
            *map(d.fixed, (difference, low, high)),
            np.where(pvalue < 0.001, "< 0.001", "= " + d.fixed(pvalue)),
            verdict,
        ),
        note="Recuentos inventados; el veredicto usa el nivel 0.05.",
    )


def _rows(cells: Any) -> tuple[Any, Any, Any]:
    """La clase real y las predicciones de A y de B, para unas filas con esos recuentos."""
    y = np.arange(cells.sum()) % 2
    a_fails, b_fails = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], cells, axis=1)
    return y, y ^ a_fails, y ^ b_fails


def _interval(low: Any, difference: Any, high: Any) -> d.Fragment:
    axes = d.Axes(
        d.Scale(
            (-0.42, 0.42), (6, 334), [-0.4, -0.2, 0, 0.2, 0.4], "Diferencia de exactitud (A − B)"
        ),
        d.Scale((0, 1), (212, 166)),
    )
    parts = [
        axes.frame(),
        axes.vertical(0, "soft"),
        d.label(6, 172, "mejor B", "purple", anchor="start"),
        d.label(334, 172, "mejor A", "blue", anchor="end"),
        d.line(axes.x(low), 193, axes.x(high), 193, "ink", 4),
        d.circle(axes.x(difference), 193, "ink", 5),
    ]
    return d.Fragment.join(parts)


def _coin(only_a: Any, only_b: Any) -> d.Panel:
    axes = d.Axes(
        d.Scale((0, 1), (20, 336), title="Desacuerdos que ganaría A"),
        d.Scale((0, 1), (212, 66), title="Probabilidad"),
    )
    total = only_a + only_b

    def side(a: int, b: int, extreme: bool) -> str:
        wins = np.arange(a + b + 1)
        pmf = stats.binom.pmf(wins, a + b, 0.5)
        chosen = (abs(2 * wins - a - b) >= abs(a - b)) == extreme
        return axes.columns((wins[chosen] + 0.5) / len(wins), pmf[chosen] / pmf.max())

    width, x = np.minimum(0.86 * 316 / (total + 1), 36), axes.x((only_a + 0.5) / (total + 1))
    parts = [
        axes.frame(),
        d.legend(0, 34, {"Repartos así de desiguales o más: el p-valor": "orange"}),
        d.stroke(d.each(side, only_a, only_b, False), "grey", width),
        d.stroke(d.each(side, only_a, only_b, True), "orange", width),
        d.line(x, 212, x, 60, "ink", 2),
        d.label(np.clip(x, 50, 295), 52, d.words("observado: {}", only_a), bold=True),
        d.label(axes.x(0.5 / (total + 1)), 224, 0, "soft"),
        d.label(
            axes.x(1 - 0.5 / (total + 1)), 224, np.where(total > 0, total.astype(str), ""), "soft"
        ),
    ]
    return d.Panel("Si cada desacuerdo fuera a cara o cruz", parts, 250)
