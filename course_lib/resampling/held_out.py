"""Lo que un modelo predice en las filas apartadas de cada pliegue, y las métricas que salen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Array, BoolArray, FloatArray, IntArray
from ..confusion import ConfusionMatrix, count_pairs
from ..labels import Label, Labels
from ..metrics import Metric, evaluate, facts, is_declared, unwrap
from .folds import Split
from .refitting import Refitter


@dataclass(frozen=True)
class HeldOut:
    """Los pliegues de un modelo, uno tras otro. Una fila sale tantas veces como se validó."""

    rows: IntArray
    fold: IntArray
    true: IntArray
    predicted: IntArray
    scores: FloatArray | None
    has_probabilities: bool
    labels: Labels
    positive: Label | None

    @classmethod
    def of_fold(
        cls, data: Refitter, split: Split, rng: np.random.Generator, *, scored: bool = True
    ) -> Self:
        """Entrena con un lado del reparto y predice el otro."""
        train, test = split
        model = data.fit(train, data.codes, rng)
        return cls(
            rows=test,
            fold=np.zeros(len(test), dtype=np.intp),
            true=data.codes[test],
            predicted=data.predict(model, test),
            scores=(scores := data.scores(model, test) if scored else None),
            has_probabilities=scores is not None and hasattr(model, "predict_proba"),
            labels=data.labels,
            positive=data.positive,
        )

    @classmethod
    def join(cls, folds: Sequence[Self]) -> Self:
        """Reúne los pliegues. Solo hay puntuaciones si las hay en todos."""
        scores = [fold.scores for fold in folds if fold.scores is not None]
        return replace(
            folds[0],
            rows=np.concatenate([fold.rows for fold in folds]),
            fold=np.concatenate([fold.fold + j for j, fold in enumerate(folds)]),
            true=np.concatenate([fold.true for fold in folds]),
            predicted=np.concatenate([fold.predicted for fold in folds]),
            scores=np.concatenate(scores) if len(scores) == len(folds) else None,
            has_probabilities=all(fold.has_probabilities for fold in folds),
        )

    def __getitem__(self, chosen: BoolArray | IntArray) -> Self:
        return replace(
            self,
            rows=self.rows[chosen],
            fold=self.fold[chosen],
            true=self.true[chosen],
            predicted=self.predicted[chosen],
            scores=None if self.scores is None else self.scores[chosen],
        )

    def folds(self) -> list[Self]:
        """Cada pliegue por separado."""
        return [self[self.fold == j] for j in range(self.fold.max() + 1)]

    def once(self) -> Self:
        """La primera predicción de cada fila, en el orden de ``X``."""
        return self[np.unique(self.rows, return_index=True)[1]]

    def with_top(self, k: int) -> Self:
        """Unas predicciones que aciertan si la clase real está entre las ``k`` primeras."""
        scores = np.asarray(self.scores)
        above = (scores > np.take_along_axis(scores, self.true[:, None], axis=1)).sum(axis=1)
        return replace(self, predicted=np.where(above < k, self.true, scores.argmax(axis=1)))

    def named(self, codes: IntArray) -> Array:
        """Las clases que corresponden a unos códigos."""
        return np.array(self.labels)[codes]

    def measure(self, metric: Metric, cases: int) -> float:
        """La métrica de todas las predicciones juntas o, si las ordena, la media por pliegues.

        Cada pliegue tiene su modelo y su escala: ordenar juntas sus puntuaciones hunde el AUC.
        Una función ajena puede dar un total, así que su matriz se lleva a ``cases`` filas.
        """
        if facts(metric).reads == "matrix" and self.true.size:
            counts: Array = count_pairs(self.true, self.predicted, len(self.labels))
            if not is_declared(metric) and cases != len(self.true):
                counts = counts * (cases / len(self.true))
            matrix = ConfusionMatrix.unchecked(counts, self.labels, positive=self.positive)
            return float(evaluate(metric, matrix))
        if facts(metric).reads != "scores":
            return self.pooled(metric)
        sizes = np.bincount(self.fold)
        values = np.array([fold.pooled(metric) for fold in self.folds()])
        defined = ~np.isnan(values)
        if not defined.any():
            return math.nan
        return float(np.average(values[defined], weights=sizes[defined]))

    def pooled(self, metric: Metric) -> float:
        """La métrica de todas las puntuaciones juntas; NaN si no está definida."""
        if not self.defines(metric):
            return math.nan
        return float(metric(self.named(self.true), self.scores, labels=self.labels))

    def defines(self, metric: Metric) -> bool:
        """¿Hay filas y, si la métrica es un área, casos positivos y negativos que ordenar?"""
        if not (facts(metric).reads == "scores" and facts(metric).takes_positive):
            return bool(self.true.size)
        present = [self.labels[code] for code in np.flatnonzero(np.bincount(self.true))]
        return len(present) > 1 and unwrap(metric)[1].get("positive") in (None, *present)
