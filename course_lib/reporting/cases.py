"""Los datos de un informe, ya comprobados: la verdad, los modelos, los grupos y los subgrupos."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from .. import metrics as m
from ..arrays import BoolArray, FloatArray, IntArray, ratio
from ..confusion import ConfusionMatrix, from_cells
from ..labels import Label, Labels, class_scores, hard_scores_note
from ..out_of_fold import OutOfFold
from ..scores import log_loss

#: Una columna ya codificada: volver a leerla no obliga a comparar sus textos.
Coded: TypeAlias = "pd.Categorical[Any]"
#: Las puntuaciones de la clase positiva o, si no la hay, una tabla con una columna por clase.
Scores: TypeAlias = FloatArray | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Model:
    """Las respuestas de un modelo y, si las hay, sus puntuaciones."""

    predicted: Coded
    scores: Scores | None
    matrix: ConfusionMatrix
    #: Las probabilidades de todas las clases, si restar de 1 la de la positiva pierde alguna.
    table: pd.DataFrame | None = None

    def read_by(self, metric: m.Metric) -> Any:
        """Solo la pérdida logarítmica distingue una probabilidad de 1e-20 de un 0."""
        needs_table = self.table is not None and m.unwrap(metric)[0] is log_loss
        return self.table if needs_table else self.scores

    @property
    def columns(self) -> Labels:
        """Las clases, en el orden de las columnas de ``scores``."""
        return (
            tuple(self.scores.columns)
            if isinstance(self.scores, pd.DataFrame)
            else self.matrix.labels
        )

    @cached_property
    def hard_scores_note(self) -> str | None:
        return None if self.scores is None else hard_scores_note(self.scores)

    @cached_property
    def has_probabilities(self) -> bool:
        if isinstance(self.scores, pd.DataFrame) and not sums_to_one(self.scores):
            return False
        return self.scores is not None and in_unit_range(self.scores)

    @cached_property
    def weakest_first(self) -> IntArray:
        """Los códigos de las clases con casos reales, de menor a mayor sensibilidad."""
        sizes = self.matrix.true_totals
        order = np.lexsort((-sizes, ratio(self.matrix.diagonal, sizes)))
        return order[: np.count_nonzero(sizes)]

    @property
    def only_answer(self) -> Label | None:
        """La clase que responde a todos los casos, si solo usa una."""
        used = np.flatnonzero(self.matrix.predicted_totals)
        return self.matrix.labels[used[0]] if len(used) == 1 else None

    @property
    def has_constant_scores(self) -> bool:
        return not np.ptp(np.asarray(self.scores), axis=0).any()


@dataclass(frozen=True, eq=False)
class Cases:
    """Una fila por caso. ``notes`` dice qué se ha supuesto; ``warnings``, qué falta."""

    true: Coded
    labels: Labels
    positive: Label | None
    models: dict[str, Model]
    groups: IntArray | None
    #: Las columnas por las que se desglosa el resultado, por su nombre.
    by: dict[str, Coded]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    out_of_fold: OutOfFold | None
    #: La puntuación desde la que se responde la clase positiva, y los modelos que deciden así.
    threshold: float | None
    thresholded: tuple[str, ...]

    @cached_property
    def sizes(self) -> IntArray:
        """Los casos reales de cada clase."""
        return np.bincount(self.true.codes, minlength=len(self.labels))

    @cached_property
    def is_positive(self) -> BoolArray:
        return np.asarray(self.true == self.positive)

    @property
    def n_groups(self) -> int | None:
        return None if self.groups is None else int(self.groups.max()) + 1

    @cached_property
    def units(self) -> IntArray:
        """Los grupos en que sale cada clase o, si no hay grupos, sus casos."""
        if self.groups is None:
            return self.sizes
        k = len(self.labels)
        return np.bincount(pd.unique(self.groups * k + self.true.codes) % k, minlength=k)

    @property
    def majority(self) -> Label:
        return self.labels[int(self.sizes.argmax())]

    @property
    def has_contrast(self) -> bool:
        """¿Hay casos reales de más de una clase y, si hay clase positiva, alguno suyo?"""
        several = np.count_nonzero(self.sizes) > 1
        return bool(several and (self.positive is None or self.is_positive.any()))

    @property
    def has_two_of_each(self) -> bool:
        """Sin dos filas, o dos grupos, de cada clase que aparece no se pueden comparar dos AUC."""
        truth = self.true.codes if self.positive is None else self.is_positive
        if self.groups is not None:
            truth = np.unique(self.groups * len(self.labels) + truth) % len(self.labels)
        return 1 not in np.bincount(truth)

    def bound(self, metric: m.Metric, costs: m.Costs | None = None) -> m.Metric:
        """La métrica con su clase, su promedio o sus costes, si los necesita y no los trae."""
        function, options = m.unwrap(metric)
        if function is m.expected_cost and costs is not None and not options:
            return partial(metric, costs=costs)
        if self.positive is not None:
            return m.for_class(metric, self.positive)
        # Con dos clases, quien pide la sensibilidad piensa en una de ellas, y no se adivina cuál.
        is_clear = len(self.labels) > 2 or not reads_matrix(metric)
        if (
            is_clear
            and m.facts(metric).takes_average
            and not options.keys() & {"positive", "average"}
        ):
            return partial(metric, average="macro")
        return metric

    def can_measure(self, metric: m.Metric, name: str) -> bool:
        """¿Da ese modelo lo que la métrica lee?"""
        model, reads = self.models[name], m.facts(metric).reads
        has_scores = model.scores is not None and self.has_contrast
        return reads == "matrix" or (has_scores and (reads == "scores" or model.has_probabilities))

    def value(self, metric: m.Metric, model: Model) -> float:
        if reads_matrix(metric):
            return float(m.evaluate(metric, model.matrix))
        return float(metric(self.true, model.scores, labels=model.columns))

    def name_of(self, metric: m.Metric) -> str:
        """Sin la clase positiva, que el informe ya dice al principio."""
        return m.metric_name(metric).removesuffix(f" de «{self.positive}»")

    def higher_is_better(self, metric: m.Metric) -> bool:
        declared, first = m.facts(metric).higher_is_better, next(iter(self.models.values()))
        return m.higher_is_better(metric, first.matrix) if declared is None else declared

    def always(self, answer: Label) -> Coded:
        """Las predicciones de quien responde siempre lo mismo."""
        codes = np.full_like(self.true.codes, self.labels.index(answer))
        return pd.Categorical.from_codes(codes, dtype=self.true.dtype, validate=False)

    def matrix_of_always(self, answer: Label) -> ConfusionMatrix:
        """La matriz de quien responde siempre lo mismo."""
        k = len(self.labels)
        cells = np.arange(k) * k + self.labels.index(answer)
        return from_cells(cells, self.sizes, self.labels, self.positive)

    def frequencies(self, columns: Labels, only: Label | None) -> Scores:
        """Las probabilidades de quien anuncia la frecuencia de cada clase, o de una sola."""
        n, share = len(self.true), dict(zip(self.labels, self.sizes / len(self.true), strict=True))
        if only is not None:
            return np.full(n, share[only])
        table = np.broadcast_to([share.get(label, 0.0) for label in columns], (n, len(columns)))
        return pd.DataFrame(table, columns=list(columns), copy=False)


def reads_matrix(metric: m.Metric) -> bool:
    return m.facts(metric).reads == "matrix"


def taken(scores: Scores | None, rows: IntArray | slice) -> Scores | None:
    if isinstance(scores, pd.DataFrame):
        return scores.iloc[rows].reset_index(drop=True)
    return None if scores is None else scores[rows]


def column_of(scores: Scores | None, label: Label | None) -> FloatArray:
    """Las de una clase. Por posición: entre corchetes, pandas tomaría ``True`` por una máscara."""
    values = np.asarray(scores, dtype=float)
    names: list[Any] = list(getattr(scores, "columns", ()))
    return values[:, names.index(label)] if names else values


def in_unit_range(scores: Scores) -> bool:
    values = np.asarray(scores)
    return bool(values.min() >= 0 and values.max() <= 1)


def sums_to_one(scores: pd.DataFrame) -> bool:
    try:
        anyone = np.zeros(len(scores), dtype=int)
        class_scores(anyone, scores.to_numpy(), range(scores.shape[1]), probabilities=True)
    except ValueError:
        return False
    return True


def categorical(codes: IntArray, labels: Labels) -> Coded:
    return pd.Categorical.from_codes(codes, pd.Index(labels, dtype=object))
