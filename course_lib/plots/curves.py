"""Las curvas que salen de mover el umbral."""

import inspect
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..curves import ThresholdSweep, threshold_sweep
from ..curves.outline import alarms, outline
from ..display import capitalised, number
from ..labels import Column, Label, binary_scores
from ..metrics import Metric, bind, false_positive_rate, metric_name, net_benefit, precision, recall
from .lettering import plain
from .style import (
    BLUE,
    ORANGE,
    REFERENCE,
    axes,
    dashed,
    expect,
    figure,
    is_line_option,
    is_new,
    legend,
    legend_entry,
    line_style,
    refuse_extra,
    unit_square,
    wrong_input,
)


@figure
def roc_curve(
    sweep: ThresholdSweep | Column,
    scores: Column | None = None,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    label: str | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """La curva ROC, con su AUC y la diagonal del azar.

    Recibe un ``threshold_sweep`` o, como él, las clases reales y las puntuaciones. Las demás
    opciones, como ``color=`` o ``linestyle=``, son las de una línea de Matplotlib.
    """
    sweep, style = _as_sweep(sweep, scores, positive, labels), line_style(style)
    ax = unit_square(ax, "Tasa de falsos positivos", "Sensibilidad")
    if is_new(ax, "azar"):
        ax.plot([0, 1], [0, 1], label="azar", **REFERENCE)
    drawn, (tp, fp) = outline(sweep), alarms(sweep)
    area = np.einsum("i,i", np.diff(fp), tp[1:] + tp[:-1]) / (2 * tp[-1] * fp[-1])
    x, y = drawn.curve(false_positive_rate), drawn.curve(recall)
    ax.plot(x, y, label=legend_entry(label, f"AUC {number(area)}"), **dashed(ax, style))
    legend(ax, loc="lower right")
    return ax


@figure
def precision_recall_curve(
    sweep: ThresholdSweep | Column,
    scores: Column | None = None,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    label: str | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """La curva de precisión-sensibilidad, por escalones, con su precisión media (AP).

    El azar es una recta horizontal a la altura de la prevalencia. Admite lo mismo que
    ``roc_curve``.
    """
    sweep = _as_sweep(sweep, scores, positive, labels)
    style = line_style(style, drawstyle="steps-pre")
    ax = unit_square(ax, "Sensibilidad", "Precisión")
    drawn, (tp, fp) = outline(sweep), alarms(sweep)
    x, y = drawn.curve(recall), drawn.curve(precision)
    y[0] = y[1]  # Sin predicciones positivas no hay precisión: el primer escalón llega al eje.
    if is_new(ax, chance := f"azar ({number(y[-1])})"):
        ax.plot([0, 1], [y[-1], y[-1]], label=chance, **REFERENCE)
    area = np.diff(tp) @ (tp[1:] / (tp[1:] + fp[1:])) / tp[-1]
    ax.plot(x, y, label=legend_entry(label, f"AP {number(area)}"), **dashed(ax, style))
    legend(ax, loc="best")
    return ax


@figure
def threshold_curve(
    sweep: ThresholdSweep,
    metric: Metric,
    *,
    label: str | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Una métrica en función del umbral.

    Las demás opciones son de la métrica, como ``costs=``, o de la línea, como ``color=``.
    """
    expect(sweep, ThresholdSweep, "el resultado de cl.threshold_sweep(y_true, scores)")
    own = inspect.signature(metric).parameters if callable(metric) else ()
    style = {
        name: options.pop(name) for name in [*options] if is_line_option(name) and name not in own
    }
    name = plain(metric_name(bind(metric, options)))
    sweep = outline(sweep)
    thresholds, values = sweep.thresholds[1:], sweep.curve(metric, **options)[1:]
    ax = axes(ax)
    style = line_style(style, drawstyle="steps-post", label=plain(label) if label else name)
    ax.plot(thresholds, values, **style)
    title = capitalised(name)
    ax.set(xlabel="Umbral", ylabel=title if ax.get_ylabel() in ("", title) else "Valor")
    if label or ax.get_ylabel() != title:
        legend(ax, loc="best" if len(values) < 10_000 else "upper right")
    return ax


@figure
def decision_curve(
    sweep: ThresholdSweep | Column,
    scores: Column | None = None,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    up_to: float = 0.6,
    label: str = "modelo",
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """El beneficio neto de cortar unas probabilidades en cada umbral, desde 0 hasta ``up_to``.

    Lo compara con dar por positivos a todos y a nadie. Admite lo mismo que ``roc_curve``.
    """
    sweep, style = _as_sweep(sweep, scores, positive, labels), line_style(style)
    if sweep.thresholds[-1] < -1e-6 or sweep.thresholds[1] > 1 + 1e-6:
        raise ValueError("La curva de decisión necesita probabilidades. Usa predict_proba.")
    if not 0 < up_to < 1:
        raise ValueError(f"up_to debe estar entre 0 y 1, no {up_to!r}.")
    risks = np.linspace(0, up_to, 121).round(12)
    ax = axes(ax)
    if is_new(ax, "todos positivos"):
        everyone = np.array([net_benefit(sweep.matrices[-1], threshold=t) for t in risks])
        ax.plot(risks, everyone, label="todos positivos", **REFERENCE)
        ax.axhline(0, label="ninguno", color="black", linewidth=1)
        ax.set(xlim=(0, up_to), ylim=(-0.2 * everyone[0], 1.05 * everyone[0]))
    benefit = np.array([net_benefit(sweep.at(t), threshold=t) for t in risks])
    ax.plot(risks, benefit, label=plain(label), **style)
    ax.set(xlabel="Umbral de riesgo", ylabel="Beneficio neto")
    legend(ax, loc="upper right")
    return ax


@figure
def score_histogram(
    y_true: Column,
    scores: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    threshold: float | None = None,
    n_bins: int = 25,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Las puntuaciones de los negativos y de los positivos, y el umbral si se indica.

    Las demás opciones, como ``color=``, son las de la línea del umbral.
    """
    is_positive, values, positive, classes = binary_scores(y_true, scores, positive, labels=labels)
    negative = next(c for c in classes if c != positive) if len(classes) == 2 else "resto"
    ax = axes(ax)
    edges = np.histogram_bin_edges(values, n_bins)
    for rows, name, color in ((~is_positive, negative, BLUE), (is_positive, positive, ORANGE)):
        heights, _ = np.histogram(values[rows], n_bins, (edges[0], edges[-1]))
        ax.stairs(heights, edges, fill=True, color=color, alpha=0.6, label=plain(name))
    if threshold is not None:
        label = f"umbral {threshold:.3g}"
        ax.axvline(threshold, **line_style(style, color="black", linewidth=1.5, label=label))
    ax.set(xlabel=f"Puntuación de «{plain(positive)}»", ylabel="Casos")
    legend(ax, title="Clase real")
    return ax


def _as_sweep(
    first: Any, scores: Column | None, positive: Label | None, labels: Column | None
) -> ThresholdSweep:
    if isinstance(first, ThresholdSweep):
        refuse_extra(first, scores=scores, positive=positive, labels=labels)
        return first
    if scores is None:
        raise wrong_input(first, "(y_true, scores) o el resultado de cl.threshold_sweep")
    return threshold_sweep(first, scores, positive=positive, labels=labels)
