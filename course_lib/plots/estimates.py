"""Figuras de la incertidumbre: distribuciones nulas e intervalos."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import FloatArray
from ..display import capitalised, number, pvalue_text
from ..significance import PermutationResult
from .lettering import plain
from .style import BLUE, RED, REFERENCE, SKY, axes, expect, figure, is_small, legend, line_style

_MAX_BARS = 30


@figure
def null_distribution(result: PermutationResult, *, ax: Axes | None = None, **style: Any) -> Axes:
    """El histograma de la métrica con las etiquetas permutadas, y el valor observado.

    Las demás opciones, como ``color=``, son las de la línea de ese valor.
    """
    expect(result, PermutationResult, "el resultado de cl.chance_test o cl.permutation_test")
    ax = axes(ax)
    null = result.null[np.isfinite(result.null)]
    ax.hist(null, _edges(null).tolist(), color=SKY, rwidth=0.9, label="etiquetas permutadas")
    observed = f"observado: {number(result.observed)} (p = {pvalue_text(result.pvalue)})"
    ax.axvline(result.observed, **line_style(style, color=RED, label=observed))
    ax.set(xlabel=plain(capitalised(result.metric)), ylabel="Permutaciones")
    if len(ax.figure.axes) == 1:
        legend(ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    else:  # En un panel, encima va el título y a los lados, otras figuras.
        ax.margins(y=0.5)
        legend(ax, loc="upper center")
    return ax


@figure
def intervals(
    results: Mapping[str, Any],
    *,
    reference: float | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Una fila por cada intervalo o comparación de ``results``, con su nombre.

    ``reference`` añade una línea vertical: el 0 de una diferencia o el valor de una línea base.
    Las demás opciones, como ``color=`` o ``marker=``, son las de una línea de Matplotlib.
    """
    expect(results, Mapping, "un diccionario {nombre: intervalo}")
    ax = axes(ax, (6.4, 1.1 + 0.4 * len(results)))
    rows, found = range(len(results)), list(results.values())
    centers = [r.difference if hasattr(r, "difference") else r.value for r in found]
    style = line_style(
        style, color=BLUE, linewidth=2.5, marker="o", markersize=8, markeredgecolor="white"
    )
    bar: dict[str, Any] = style | {"marker": "", "label": None, "solid_capstyle": "butt"}
    dot: dict[str, Any] = style | {"linestyle": ""}
    for row, r in enumerate(found):
        ax.plot([r.low, r.high], [row, row], **bar)
    ax.plot(centers, rows, **dot)
    if reference is not None:
        ax.axvline(reference, **REFERENCE)
    ax.set_yticks(rows, [plain(name) for name in results])
    title = "Estimación e intervalo" + ("" if is_small(ax) else " de confianza")
    ax.set(ylim=(len(results) - 0.5, -0.5), xlabel=title)
    ax.grid(False, axis="y")
    return ax


def _edges(values: FloatArray) -> FloatArray:
    """Bordes alineados con los valores posibles: una métrica discreta no deja barras falsas."""
    levels = np.unique(values.round(12)) if values.size else np.zeros(1)
    step = np.diff(levels).min() if len(levels) > 1 else 0.02
    span = levels[-1] - levels[0] + step
    width = step * np.ceil(span / step / _MAX_BARS)
    edges: FloatArray = levels[0] - step / 2 + width * np.arange(np.ceil(span / width - 1e-6) + 1)
    return edges
