"""Todos los números de un informe, calculados una vez. Las métricas van por su clave."""

import math
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import metrics as m
from ..curves import ThresholdChoice, threshold_sweep
from ..display import named
from ..inference import Comparison, Interval, chance_test, holm, interval
from ..inference.gaps import against_known
from ..inference.ranking import Ranking, at_least
from ..labels import Label
from ..progress import with_watch
from ..significance import PermutationResult
from .cases import Cases
from .measuring import Measurer, Metrics, ProcedureMeasurer, keyed, usual_metrics
from .phrases import POSITIVE_OPTION
from .subgroups import break_down, subgroup_metrics

if TYPE_CHECKING:
    from ..resampling import CrossEvaluation

MAX_DETAILED = 6  # modelos que reciben frases, matrices y curvas propias
_COMPARED = ("accuracy", "balanced_accuracy", "f1", "weighted_kappa", "expected_cost", "roc_auc")
_AGAINST_TRIVIAL = ("accuracy", "expected_cost", "brier_score", "log_loss")
#: Ganar en ellas no dice cuántos casos se escapan: solo deciden si no hay otra.
_ONE_SIDED = ("precision", "negative_predictive_value")
_RANKED_BY = ("expected_cost", "weighted_kappa", "balanced_accuracy")


@dataclass(frozen=True, repr=False)
class Estimate(Interval):
    """Un intervalo que lleva además ``baseline``, el valor del modelo trivial."""

    baseline: float = field(kw_only=True)

    @property
    def name(self) -> str:
        return self.metric


class Analysis:
    """Lo que el informe sabe; las demás piezas solo lo redactan.

    ``main`` es la métrica que ordena los modelos, si se ha elegido una. Con ``procedure``, las
    métricas y sus intervalos son los suyos.
    """

    def __init__(
        self,
        cases: Cases,
        level: float,
        seed: int,
        costs: m.Costs | None,
        main: m.Metric | None,
        ordinal: bool,
        procedure: "CrossEvaluation | None",
    ) -> None:
        self.cases, self.level, self.seed = cases, level, seed
        self.is_procedure = procedure is not None
        chosen = list(procedure.metrics) if procedure else []
        self.costs = _price_list(costs, [*chosen, main or m.accuracy], cases)
        chosen = chosen or usual_metrics(cases, self.costs, ordinal=ordinal)
        self.metrics, self.main = self._with_main(chosen, main)
        self.names = {key: cases.name_of(metric) for key, metric in self.metrics.items()}
        self.measurer = (
            ProcedureMeasurer(cases, self.metrics, procedure, seed)
            if procedure
            else Measurer(cases, self.metrics, level, seed)
        )
        rival = self._rival()
        #: ¿Hay alguna métrica en la que se pueda ganar a todas las respuestas fijas?
        self.can_beat_trivial = rival is not None
        #: La métrica en la que hay que ganar al modelo trivial, y la respuesta fija de este.
        self.decisive, self.answer = rival or (next(iter(self.metrics)), cases.majority)
        self.estimates: dict[str, dict[str, Estimate]] = {name: {} for name in cases.models}
        self.against_trivial: dict[str, dict[str, Comparison]] = {name: {} for name in cases.models}
        #: De cada modelo, el umbral más barato o, sin costes, el de mayor exactitud equilibrada.
        self.thresholds: dict[str, ThresholdChoice] = {}
        for key in with_watch(iter(self.metrics), "Métricas", len(self.metrics)):
            self._measure(key)
        #: Con dos modelos, el primero menos el segundo; con más, su orden.
        self.comparison, self.rankings = self._between_models(self.main)
        self.order = list(self.rankings[self.main].values if self.rankings else cases.models)
        #: Los modelos que se describen uno a uno: todos o, si son muchos, los mejores.
        self.detailed = self._leaders(self.order)
        each = {name: keyed(subgroup_metrics(cases, name)) for name in self.order if cases.by}
        self.breakdowns = break_down(cases, each, level, seed)
        self._chances: dict[str, PermutationResult] = {}

    def gain(self, key: str, found: Comparison) -> int:
        """1 si en estas filas va delante el primero de la comparación, -1 si el segundo, o 0."""
        if not abs(found.difference) > 1e-12:
            return 0
        return 1 if (found.difference > 0) == self.cases.higher_is_better(self.metrics[key]) else -1

    def beats_trivial(self, name: str) -> bool:
        found = self.against_trivial[name][self.decisive]
        return self.can_beat_trivial and found.conclusive and self.gain(self.decisive, found) > 0

    def side_of_baseline(self, name: str, key: str) -> int:
        """1 o -1 si el intervalo deja fuera el valor trivial, aun contando con los demás modelos.

        Solo sirve si ese valor no depende de la muestra, como un AUC de 0.5.
        """
        found = {model: row[key] for model, row in self.estimates.items() if key in row}
        tests = _holm({model: against_known(x, x.baseline) for model, x in found.items()})
        return self.gain(key, tests[name]) * tests[name].conclusive

    def with_own_threshold(self, name: str) -> Interval:
        """Lo que el mejor umbral tiene que mejorar, medido en las mismas filas que él."""
        if not self.is_procedure:
            return self.estimates[name]["expected_cost" if self.costs else "balanced_accuracy"]
        matrix = self.cases.models[name].matrix
        return interval(matrix, metric=self._goal, level=self.level, rng=self.seed)

    @property
    def _goal(self) -> m.Metric:
        return self.metrics.get("expected_cost", m.balanced_accuracy)

    def prevalence(self, label: Label, n_tests: int) -> Interval:
        """La fracción de una clase, con la corrección de Bonferroni por ``n_tests``."""
        hits, level = np.asarray(self.cases.true == label), 1 - (1 - self.level) / n_tests
        return interval(np.ones_like(hits), hits, groups=self.cases.groups, level=level)

    def chance(self, name: str) -> PermutationResult | None:
        """La prueba frente al azar, que casi nunca hace falta: se calcula al pedirla.

        Usa la exactitud equilibrada, que al azar vale lo mismo con cualquier prevalencia.
        """
        is_possible = not self.is_procedure and np.count_nonzero(self.cases.sizes) > 1
        if is_possible and name not in self._chances:
            cm = self.cases.models[name].matrix
            shuffles = max(999, math.ceil(5 * len(self.estimates) / (1 - self.level)))
            found = chance_test(cm, m.balanced_accuracy, n_permutations=shuffles, rng=self.seed)
            self._chances[name] = found
        return self._chances.get(name)

    def _with_main(self, chosen: list[m.Metric], main: m.Metric | None) -> tuple[Metrics, str]:
        """Las métricas, con la que ordena los modelos entre ellas, y la clave de esta."""
        cases, metrics = self.cases, keyed(chosen)
        if main is None:
            # Una métrica sin pruebas solo ordena si no hay otra.
            others = sorted(metrics, key=lambda key: m.facts(metrics[key]).why_no_interval)
            return metrics, next(key for key in (*_RANKED_BY, *others) if key in metrics)
        main = cases.bound(main, self.costs)
        is_open = not m.unwrap(main)[1].keys() & {"positive", "average"}
        if is_open and m.facts(main).takes_positive and cases.positive is None:
            raise ValueError(
                f"Para ordenar por «{m.metric_name(main)}» hace falta la clase positiva: indícala "
                f"con {POSITIVE_OPTION}. Las clases son {named(cases.labels)}."
            )
        if not all(cases.can_measure(main, name) for name in cases.models):
            raise ValueError(
                f"Para ordenar por «{m.metric_name(main)}» hacen falta las probabilidades de todos "
                "los modelos. Indícalas con scores=, o elige otra métrica."
            )
        for key, metric in metrics.items():
            if m.unwrap(cases.bound(metric, self.costs)) == m.unwrap(main):
                return metrics, key
        metrics = keyed([*chosen, main])
        return metrics, list(metrics)[-1]

    def _leaders(self, order: list[str]) -> list[str]:
        """Nunca falta el de mayor AUC: si responde mal, es al que más le urge otro umbral."""
        scored = [name for name in order if "roc_auc" in self.estimates[name]]
        scored.sort(key=lambda name: -self.estimates[name]["roc_auc"].value)
        chosen = [*dict.fromkeys([*scored[:1], *order])][:MAX_DETAILED]
        return [name for name in order if name in chosen]

    def _rival(self) -> tuple[str, Label] | None:
        """La métrica que decide: tiene que ser una en la que se pueda ganar a toda respuesta fija.

        Responder siempre que no da un F1 de 0, que cualquiera supera; responder siempre que sí, una
        sensibilidad de 1, que no supera nadie.
        """
        cases, first = self.cases, next(iter(self.cases.models))
        if self.costs is not None:
            return "expected_cost", cases.labels[int((cases.sizes @ self.costs.table).argmin())]
        if usual := [key for key in ("weighted_kappa", "accuracy") if key in self.metrics]:
            return usual[0], cases.majority
        for key, metric in sorted(self.metrics.items(), key=lambda item: item[0] in _ONE_SIDED):
            answers = dict.fromkeys([cases.majority, *cases.labels])
            values = {answer: self.measurer.baseline(first, key, answer) for answer in answers}
            if defined := [answer for answer in values if math.isfinite(values[answer])]:
                higher = cases.higher_is_better(metric)
                best = (max if higher else min)(defined, key=values.__getitem__)
                if not math.isclose(values[best], m.facts(metric).bounds[higher], abs_tol=1e-9):
                    return key, best
        return None

    def _measure(self, key: str) -> None:
        """Entre muchos modelos inútiles, alguno ganaría al trivial por suerte: de ahí Holm."""
        measurer, tests = self.measurer, {}
        answer = self.answer if key == self.decisive else self.cases.majority
        for name, estimates in self.estimates.items():
            if self.is_procedure or self.cases.can_measure(self.metrics[key], name):
                found, baseline = measurer.interval(name, key), measurer.baseline(name, key, answer)
                estimates[key] = Estimate(**vars(found), baseline=baseline)
                if key == self.decisive or (key in _AGAINST_TRIVIAL and math.isfinite(found.value)):
                    tests[name] = measurer.against_trivial(name, key, answer)
                if key == "roc_auc" and self.cases.models[name].scores is not None:
                    self._find_threshold(name)
        for name, test in _holm(tests).items():
            self.against_trivial[name][key] = test

    def _find_threshold(self, name: str) -> None:
        cases, scores = self.cases, np.asarray(self.cases.models[name].scores)
        if len(cases.labels) == 2 and cases.positive is not None:
            classes: dict[str, Any] = {"positive": cases.positive, "labels": cases.labels}
            best = threshold_sweep(cases.true, scores, **classes).best(self._goal)
            # Una copia, o su matriz retendría en memoria las de todos los umbrales.
            alone = best.matrix.with_counts(best.matrix.counts.copy())
            self.thresholds[name] = replace(best, matrix=alone)

    def _between_models(self, main: str) -> tuple[dict[str, Comparison], dict[str, Ranking]]:
        if len(self.estimates) == 1:
            return {}, {}
        shared = [key for key in self.metrics if all(key in e for e in self.estimates.values())]
        if not self.cases.has_two_of_each:
            shared = [key for key in shared if m.facts(self.metrics[key]).reads != "scores"]
        if len(self.estimates) == 2:
            a, b = self.estimates
            keys = [key for key in shared if self.is_procedure or key in (*_COMPARED, main)]
            return _holm(self.measurer.between(a, b, keys)), {}
        rankings = {}
        for key in dict.fromkeys([main, *(key for key in shared if key == "roc_auc")]):
            values = {name: found[key].value for name, found in self.estimates.items()}
            rankings[key] = self.measurer.ranking(key, values)
        return {}, rankings


def _price_list(costs: m.Costs | None, metrics: list[m.Metric], cases: Cases) -> m.PriceList | None:
    """Los costes indicados o los que ya traiga alguna de las métricas."""
    own = (options.get("costs") for f, options in map(m.unwrap, metrics) if f is m.expected_cost)
    if (costs := next(own, None) if costs is None else costs) is None:
        return None
    prices = m.PriceList(costs, cases.labels)
    if not any(cost > 0 if true != said else cost < 0 for (true, said), cost in prices.items()):
        raise ValueError(
            "Con esos costes, fallar no sale más caro que acertar. Un coste es un número "
            "positivo, y un beneficio, uno negativo."
        )
    return prices


def _holm(tests: dict[str, Comparison]) -> dict[str, Comparison]:
    pvalues = {key: found.pvalue for key, found in tests.items() if not math.isnan(found.pvalue)}
    return tests | {key: at_least(tests[key], p) for key, p in (pvalues and holm(pvalues)).items()}
