"""El barrido del umbral: una matriz de confusión por cada decisión posible."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import BoolArray, FloatArray
from ..confusion import ConfusionMatrix
from ..display import Result, cut_text, number
from ..labels import Column, Label, Labels, binary_scores, logits_note, score_notes
from ..metrics import Metric, bind, evaluate_long, for_class, higher_is_better, metric_name
from ..options import explained
from .ranking import count_at_least, split_scores


@dataclass(frozen=True, repr=False, eq=False)
class ThresholdChoice(Result):
    """El umbral elegido, el valor de la métrica en él y su matriz de confusión."""

    threshold: float
    value: float
    matrix: ConfusionMatrix
    metric: str
    #: La mayor puntuación que el umbral deja fuera.
    below: float = -math.inf
    notes: tuple[str, ...] = ()

    def _title(self) -> str:
        return "Mejor umbral en estas filas"

    def _rows(self) -> dict[str, str]:
        nothing = math.isinf(self.threshold)
        threshold = "∞ (ningún positivo)" if nothing else cut_text(self.threshold, self.below)
        return {"umbral": threshold, self.metric: number(self.value)}

    def _notes(self) -> list[str]:
        optimistic = "El valor es optimista: mídelo en filas que no hayan servido para elegir."
        return [*self.notes, optimistic]


@dataclass(frozen=True, repr=False, eq=False)
class ThresholdSweep(Result):
    """Los umbrales, de mayor a menor, y la pila con la matriz de cada uno.

    Un caso se predice positivo si su puntuación es mayor o igual que el umbral. El primer umbral
    es infinito (ningún positivo) y el último es la menor puntuación (todos positivos).
    """

    thresholds: FloatArray
    matrices: ConfusionMatrix
    positive: Label
    notes: tuple[str, ...] = ()

    def curve(self, metric: Metric, **options: Any) -> FloatArray:
        """La métrica en cada umbral.

        Las métricas por clase se refieren a la clase positiva del barrido, también dentro de una
        ``lambda``.
        """
        return evaluate_long(self._bind(metric, options), self.matrices)

    def at(self, threshold: float) -> ConfusionMatrix:
        """La matriz de un umbral cualquiera."""
        if math.isnan(threshold):
            raise ValueError("El umbral debe ser un número, no NaN.")
        return self.matrices[int(count_at_least(self.thresholds[::-1], np.asarray(threshold))) - 1]

    def best(
        self, metric: Metric, *, subject_to: Metric | None = None, **options: Any
    ) -> ThresholdChoice:
        """El umbral con el mejor valor de la métrica; entre empatados, el más alto.

        ``subject_to`` es una condición sobre la matriz, como
        ``lambda cm: cl.recall(cm) >= 0.95``.
        """
        metric = self._bind(metric, options)
        values = evaluate_long(metric, self.matrices)
        merit = values if higher_is_better(metric, self.matrices[0]) else -values
        if subject_to is not None:
            merit = np.where(self._meets(subject_to), merit, np.nan)
        if np.isnan(merit).all():
            raise ValueError("Ningún umbral cumple la condición con la métrica definida. Relájala.")
        top = np.nanmax(merit)
        i = int(np.argmax(merit >= top * (1 - math.copysign(1e-12, top))))  # un redondeo empata
        threshold, value = float(self.thresholds[i]), float(values[i])
        below = float(self.thresholds[i + 1 : i + 2].max(initial=-math.inf))
        name = metric_name(metric)
        return ThresholdChoice(threshold, value, self.matrices[i], name, below, self.notes)

    def _meets(self, condition: Metric) -> BoolArray:
        answers = evaluate_long(bind(condition, {}), self.matrices)
        if not np.isin(answers, (0, 1)).all():
            raise ValueError(
                "subject_to debe ser una condición, cierta o falsa: compara la métrica con un "
                "número, como en lambda cm: cl.accuracy(cm) >= 0.9."
            )
        return answers.astype(bool)

    def _bind(self, metric: Metric, options: dict[str, Any]) -> Metric:
        return for_class(bind(metric, options), self.positive)

    def _title(self) -> str:
        return "Barrido del umbral"

    def _rows(self) -> dict[str, str]:
        return {
            "clase positiva": str(self.positive),
            "casos": str(self.matrices[0].total),
            "umbrales": str(len(self.thresholds)),
        }

    def _notes(self) -> list[str]:
        return list(self.notes)


@explained
def threshold_sweep(
    y_true: Column, scores: Column, *, positive: Label | None = None, labels: Column | None = None
) -> ThresholdSweep:
    """La matriz de confusión de cada umbral: con ella, cualquier métrica es una curva.

    Con más de dos clases, las que no son la positiva se reúnen en una sola, «resto».

    >>> import course_lib as cl
    >>> sweep = threshold_sweep(["sí", "no", "sí"], [0.9, 0.6, 0.4], positive="sí")
    >>> sweep.thresholds, sweep.curve(cl.recall)
    (array([inf, 0.9, 0.6, 0.4]), array([0. , 0.5, 0.5, 1. ]))
    """
    is_positive, values, chosen, classes = binary_scores(y_true, scores, positive, labels=labels)
    notes = score_notes(y_true, values, chosen) + tuple(filter(None, [logits_note(scores)]))
    positive = chosen
    thresholds = np.append(np.unique(values), np.inf)
    cells = np.empty((2, 2, len(thresholds)), dtype=np.intp)
    for (reached, missed), ordered in zip(cells, split_scores(is_positive, values), strict=True):
        missed[:] = np.searchsorted(ordered, thresholds)
        np.subtract(len(ordered), missed, out=reached)
    counts = np.moveaxis(cells, -1, 0)[::-1]
    names = classes if len(classes) == 2 else _against_rest(positive)
    if names[0] != positive:
        counts = counts[:, ::-1, ::-1]
    matrices = ConfusionMatrix.unchecked(counts, names, positive=positive)
    return ThresholdSweep(thresholds[::-1], matrices, positive, notes)


def _against_rest(positive: Label) -> Labels:
    return positive, "las demás" if positive == "resto" else "resto"
