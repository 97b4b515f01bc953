"""Qué métricas lleva un informe, y sus intervalos y pruebas: de un modelo o de un procedimiento."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from .. import metrics as m
from ..curves import average_precision, roc_auc
from ..inference import Comparison, Interval, compare, comparisons, interval, intervals
from ..inference.gaps import against_known
from ..inference.ranking import Ranking, at_least, rank_models, ranked, resamples_for
from ..labels import Label
from ..scores import brier_score, log_loss
from .cases import Cases, Model, reads_matrix

if TYPE_CHECKING:
    from ..resampling import CrossEvaluation

Metrics = dict[str, m.Metric]


def keyed(metrics: Iterable[m.Metric]) -> Metrics:
    """Cada métrica por el nombre de su función, que es su clave en ``metrics`` y en el JSON."""
    found: Metrics = {}
    for metric in metrics:
        function, options = m.unwrap(metric)
        key = "weighted_" * bool(options.get("weights")) + getattr(function, "__name__", "metric")
        key = key.replace("<lambda>", "metric")
        found[f"{key}_{len(found) + 1}" if key in found else key] = metric
    return found


def usual_metrics(cases: Cases, costs: m.Costs | None, *, ordinal: bool) -> list[m.Metric]:
    """Las que tienen sentido para estas clases y para algún modelo."""
    chosen: list[m.Metric] = [m.accuracy, m.balanced_accuracy]
    if cases.positive is not None:
        chosen += [m.recall, m.specificity, m.precision, m.negative_predictive_value, m.f1]
    elif len(cases.labels) > 2:
        chosen += [m.recall, m.precision, m.f1]
    chosen += [m.mcc, m.kappa, *[partial(m.kappa, weights="quadratic")] * ordinal]
    chosen += [m.expected_cost] * (costs is not None)
    chosen += [roc_auc, average_precision, brier_score, log_loss]
    usable = (f for f in chosen if any(cases.can_measure(f, name) for name in cases.models))
    return [cases.bound(metric, costs) for metric in usable]


class Measurer:
    """Mide cada modelo como algo ya entrenado: el único azar es el de las filas de prueba.

    Cada cálculo parte de la misma semilla, así que añadir un modelo no mueve los demás.
    """

    def __init__(self, cases: Cases, metrics: Metrics, level: float, seed: int) -> None:
        self.cases, self.metrics, self.level, self.seed = cases, metrics, level, seed
        # Más réplicas cuando son baratas, para que los límites apenas dependan de la semilla.
        are_cheap = len(cases.labels) <= 5 and cases.groups is None
        self._draws = max(10_000 * are_cheap, resamples_for(level))
        self._drawn: dict[str, dict[str, Interval]] = {}

    def interval(self, name: str, key: str) -> Interval:
        model, metric = self.cases.models[name], self.metrics[key]
        if not reads_matrix(metric):
            scores = model.read_by(metric)
            return interval(self.cases.true, scores, metric, **self._options(model.columns))
        if name not in self._drawn:
            self._drawn[name] = self._matrix_intervals(model)
        return self._drawn[name][key]

    def baseline(self, name: str, key: str, answer: Label) -> float:
        """Lo que logra responder siempre ``answer`` y anunciar la frecuencia de cada clase."""
        return self.cases.value(self.metrics[key], self._trivial(name, key, answer))

    def against_trivial(self, name: str, key: str, answer: Label) -> Comparison:
        if key == "weighted_kappa":  # El de una respuesta fija es 0 en cualquier muestra.
            return against_known(self.interval(name, key), 0.0)
        model, trivial = self.cases.models[name], self._trivial(name, key, answer)
        return self._paired(model, trivial, [key], len(self.cases.models))[key]

    def between(self, a: str, b: str, keys: list[str]) -> dict[str, Comparison]:
        n_tests = len(keys) * math.comb(len(self.cases.models), 2)
        return self._paired(self.cases.models[a], self.cases.models[b], keys, n_tests)

    def uses_max_t(self, key: str) -> bool:
        return reads_matrix(self.metrics[key])

    def ranking(self, key: str, values: dict[str, float]) -> Ranking:
        """El mejor se elige después de mirar: se corrige por todas las parejas."""
        cases, metric = self.cases, self.metrics[key]
        if self.uses_max_t(key):
            answers = {name: cases.models[name].predicted for name in values}
            return rank_models(cases.true, answers, metric=metric, **self._options(cases.labels))

        def by_bonferroni(best: str, other: str) -> Comparison:
            found = self.between(best, other, [key])[key]
            return at_least(found, found.pvalue * math.comb(len(values), 2))

        return ranked(values, by_bonferroni, higher=cases.higher_is_better(metric))

    def _trivial(self, name: str, key: str, answer: Label) -> Model:
        cases, metric = self.cases, self.metrics[key]
        columns, positive = cases.models[name].columns, m.unwrap(metric)[1].get("positive")
        scores = None if reads_matrix(metric) else cases.frequencies(columns, positive)
        return Model(cases.always(answer), scores, cases.matrix_of_always(answer))

    def _matrix_intervals(self, model: Model) -> dict[str, Interval]:
        """Todos a la vez, porque comparten los sorteos."""
        drawn = {key: f for key, f in self.metrics.items() if reads_matrix(f)}
        # La sensibilidad macro es la exactitud equilibrada: con miles de clases, se nota repetirla.
        is_twin = "recall" in drawn and m.unwrap(drawn["recall"])[1] == {"average": "macro"}
        twin = drawn.pop("recall") if is_twin else None
        options: dict[str, Any] = {"level": self.level, "n_resamples": self._draws}
        found = intervals(model.matrix, drawn, rng=self.seed, **options)
        if twin:
            found["recall"] = replace(found["balanced_accuracy"], metric=m.metric_name(twin))
        return found

    def _paired(self, a: Model, b: Model, keys: list[str], n_tests: int) -> dict[str, Comparison]:
        """Con réplicas bastantes para que un p-valor sobreviva a la corrección por ``n_tests``."""
        true, needed = self.cases.true, resamples_for(self.level, n_tests)
        counted = {key: self.metrics[key] for key in keys if reads_matrix(self.metrics[key])}
        options = self._options(self.cases.labels, n_resamples=max(self._draws, needed))
        found = comparisons(true, a.predicted, b.predicted, counted, **options) if counted else {}
        options = self._options(a.columns, n_resamples=needed)
        for key in set(keys) - counted.keys():
            metric = self.metrics[key]
            found[key] = compare(true, a.read_by(metric), b.read_by(metric), metric, **options)
        return {key: found[key] for key in keys}

    def _options(self, labels: Any, **more: Any) -> dict[str, Any]:
        groups = self.cases.groups
        return {"labels": labels, "groups": groups, "level": self.level, "rng": self.seed, **more}


class ProcedureMeasurer(Measurer):
    """Toma de ``cross_evaluate`` sus intervalos, que incluyen el azar de entrenar."""

    def __init__(
        self, cases: Cases, metrics: Metrics, result: "CrossEvaluation", seed: int
    ) -> None:
        super().__init__(cases, metrics, result.level, seed)
        self.result = result

    def interval(self, name: str, key: str) -> Interval:
        return self.result.interval(name, self.metrics[key])

    def against_trivial(self, name: str, key: str, answer: Label) -> Comparison:
        """El modelo trivial no se entrena: se toma su valor por conocido."""
        return against_known(self.interval(name, key), self.baseline(name, key, answer))

    def between(self, a: str, b: str, keys: list[str]) -> dict[str, Comparison]:
        return {key: self.result.compare(a, b, self.metrics[key]) for key in keys}

    def uses_max_t(self, key: str) -> bool:
        return False
