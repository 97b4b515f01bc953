"""El diagrama de fiabilidad."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..calibration import ReliabilityBins, reliability_bins
from ..display import number
from ..labels import Column, Label
from .style import (
    REFERENCE,
    dashed,
    figure,
    is_new,
    is_small,
    legend,
    legend_entry,
    line_style,
    refuse_extra,
    unit_square,
    wrong_input,
)


@figure
def reliability_diagram(
    bins: ReliabilityBins | Column,
    scores: Column | None = None,
    *,
    positive: Label | None = None,
    label: str | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Lo anunciado frente a lo ocurrido en cada tramo; un punto es mayor si tiene más casos.

    Recibe un ``reliability_bins`` o, como él, las clases reales, las probabilidades y sus
    opciones. Las demás, como ``color=``, son las de una línea de Matplotlib.
    """
    binning = {name: style.pop(name) for name in style.keys() & {"labels", "n_bins", "strategy"}}
    if isinstance(bins, ReliabilityBins):
        refuse_extra(bins, scores=scores, positive=positive, **binning)
    elif scores is not None:
        bins = reliability_bins(bins, scores, positive=positive, **binning)
    else:
        raise wrong_input(bins, "(y_true, scores) o el resultado de cl.reliability_bins")
    style = line_style(style, linewidth=1.5)
    marker, size = style.pop("marker", "o"), style.pop("markersize", None)
    ax = unit_square(ax, "Probabilidad media predicha", "Fracción de positivos")
    if is_new(ax, diagonal := "ideal" if is_small(ax) else "calibración perfecta"):
        ax.plot([0, 1], [0, 1], label=diagonal, **REFERENCE)
    used = bins.counts > 0
    x, y = bins.predicted[used], bins.observed[used]
    entry = legend_entry(label, f"ECE {number(bins.ece)}")
    (line,) = ax.plot(x, y, label=entry, **dashed(ax, style))
    sizes = 10 + 130 * np.sqrt(bins.counts[used] / bins.counts.sum())
    ax.scatter(
        x,
        y,
        s=sizes if size is None else sizes * size**2 / sizes.max(),
        marker=marker,
        color=line.get_color(),
        alpha=line.get_alpha(),
        edgecolor="white",
        zorder=3,
        clip_on=False,
    )
    legend(ax)
    return ax
