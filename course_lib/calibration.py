"""¿Ocurre el 70 % de las veces lo que el modelo anuncia con probabilidad 0.7?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .arrays import Array, FloatArray, check_choice, check_count, ratio
from .display import Result, number
from .labels import Column, Label, binary_scores
from .metrics.of_scores import score_metric
from .options import explained


@dataclass(frozen=True, repr=False, eq=False)
class ReliabilityBins(Result):
    """Por cada tramo: sus casos, su probabilidad media y su fracción de positivos.

    Un tramo incluye su borde izquierdo, y el último también el derecho. En uno vacío,
    ``predicted`` y ``observed`` son NaN.
    """

    edges: FloatArray
    counts: Array
    predicted: FloatArray
    observed: FloatArray

    @property
    def ece(self) -> float:
        """La distancia media entre lo anunciado y lo observado, ponderada por los casos."""
        gaps = np.abs(self.observed - self.predicted)
        return float(np.nansum(self.counts * gaps) / self.counts.sum())

    def to_frame(self) -> pd.DataFrame:
        """Los tramos como un DataFrame."""
        columns = {
            "desde": self.edges[:-1],
            "hasta": self.edges[1:],
            "casos": self.counts,
            "probabilidad media": self.predicted,
            "fracción de positivos": self.observed,
        }
        return pd.DataFrame(columns).rename_axis("tramo")

    def _title(self) -> str:
        return f"Calibración en {len(self.counts)} tramos (ECE {number(self.ece)})"

    def _rows(self) -> dict[str, str]:
        return {
            f"de {low:.3g} a {high:.3g}": (
                f"n = {count}, anuncia {number(predicted)}, ocurre {number(observed)}"
                if count
                else "sin casos"
            )
            for low, high, count, predicted, observed in self.to_frame().itertuples(index=False)
        }


@explained
def reliability_bins(
    y_true: Column,
    scores: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    n_bins: int = 10,
    strategy: str = "uniform",
) -> ReliabilityBins:
    """Agrupa los casos por su probabilidad: son los puntos del diagrama de fiabilidad.

    Los tramos tienen la misma anchura (``"uniform"``) o, en lo posible, los mismos casos
    (``"quantile"``; los empates no se separan, y pueden salir menos tramos).

    >>> reliability_bins([0, 0, 1, 1, 1, 0], [0, 0.1, 0.85, 0.9, 0.9, 1], n_bins=5).counts
    array([2, 0, 0, 0, 4])
    """
    outcome, probability, *_ = binary_scores(
        y_true, scores, positive, labels=labels, probabilities=True, both_classes=False
    )
    edges = _edges(probability, n_bins, strategy)
    bins = np.searchsorted(edges[1:-1], probability, side="right")
    counts, announced, happened = (
        np.bincount(bins, weights, minlength=len(edges) - 1)
        for weights in (None, probability, outcome)
    )
    return ReliabilityBins(edges, counts, ratio(announced, counts), ratio(happened, counts))


@score_metric(
    "ECE",
    reads="probabilities",
    meaning="distancia entre lo anunciado y lo observado",
    higher_is_better=False,
    why_no_interval="El ECE no tiene intervalo ni prueba, porque el azar lo infla: ni un modelo "
    "bien calibrado saca un 0. Compara las probabilidades con brier_score o con log_loss.",
)
def expected_calibration_error(
    y_true: Column,
    scores: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    n_bins: int = 10,
    strategy: str = "uniform",
) -> float:
    """El ECE de la clase positiva, con los tramos de ``reliability_bins``.

    >>> y, p = [0, 0, 1, 1, 1, 0], [0, 0.1, 0.85, 0.9, 0.9, 1]
    >>> round(expected_calibration_error(y, p, n_bins=5), 3)
    0.125
    """
    return reliability_bins(
        y_true, scores, positive=positive, labels=labels, n_bins=n_bins, strategy=strategy
    ).ece


def _edges(probability: FloatArray, n_bins: int, strategy: str) -> FloatArray:
    check_choice(strategy, "strategy", ("uniform", "quantile"))
    steps = np.arange(check_count(n_bins, "n_bins") + 1) / n_bins
    if strategy == "uniform":
        return steps
    inner = np.unique(np.quantile(probability, steps[1:-1], method="higher"))
    return np.concatenate([[0], inner[inner > probability.min()], [1]])
