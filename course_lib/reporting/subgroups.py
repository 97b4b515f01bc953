"""El resultado de un modelo en cada subgrupo, y qué diferencias son algo más que azar."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from .. import metrics as m
from ..arrays import FloatArray, IntArray, random_generator
from ..confusion import ConfusionMatrix, confusion_matrix
from ..curves import roc_auc
from ..display import counted
from ..inference import Comparison, Interval, interval, intervals
from ..inference.adverse import ignored_classes
from ..inference.blocks import BLOCKS, blocks, without_each_block
from ..inference.gaps import Side, gap
from ..inference.influence import Area, decompose
from ..inference.ranking import at_least, resamples_for
from ..inference.sample import Sample
from ..progress import with_progress
from .cases import Cases, reads_matrix, taken
from .measuring import Metrics
from .phrases import FEW


@dataclass(frozen=True, eq=False)
class Breakdown:
    """Un modelo, desglosado por una columna: por subgrupo y, dentro, por la clave de la métrica.

    ``gaps`` compara cada subgrupo con los demás; si son dos, solo el primero con el segundo. Sus
    intervalos y sus p-valores están corregidos por ``n_tests`` comparaciones.
    """

    model: str
    column: str
    metrics: Metrics
    names: dict[str, str]
    overall: dict[str, float]
    matrices: dict[Any, ConfusionMatrix]
    sides: dict[Any, dict[str, Side]]
    gaps: dict[Any, dict[str, Comparison]]
    n_tests: int

    @property
    def alarms(self) -> list[tuple[Any, str]]:
        """El subgrupo y la métrica de cada diferencia concluyente, de más a menos clara."""
        found = {(name, key): c for name, row in self.gaps.items() for key, c in row.items()}
        return sorted((at for at in found if found[at].conclusive), key=lambda at: found[at].pvalue)

    @property
    def small(self) -> dict[Any, str]:
        """Los subgrupos demasiado pequeños para descartar una diferencia, y qué les falta."""
        return {name: why for name, cm in self.matrices.items() if (why := _scarcity(cm))}


def subgroup_metrics(cases: Cases, model: str) -> list[m.Metric]:
    """Los dos errores y el valor de una alarma o, sin clase positiva, la exactitud; y el AUC."""
    binary: list[m.Metric] = [m.recall, m.false_positive_rate, m.precision]
    chosen: list[m.Metric] = [m.accuracy] if cases.positive is None else binary
    if cases.can_measure(roc_auc, model) and not cases.models[model].hard_scores_note:
        chosen.append(roc_auc)
    return [cases.bound(metric) for metric in chosen]


def break_down(cases: Cases, each: dict[str, Metrics], level: float, seed: int) -> list[Breakdown]:
    """Cada modelo de ``each``, con sus métricas, por cada columna de ``by``.

    La corrección (de Bonferroni) abarca todas las diferencias, de modo que la probabilidad de una
    falsa alarma es la del informe entero, y no crece por mirar más subgrupos o más métricas.
    """
    tested = sum(len(_compared(list(column.categories))) for column in cases.by.values())
    n_tests = tested * sum(map(len, each.values()))
    pairs = [(model, column) for column in cases.by for model in each]
    return [
        _breakdown(cases, model, column, each[model], level, n_tests, seed)
        for model, column in with_progress(pairs, "Desgloses")
    ]


def _compared(names: list[Any]) -> list[Any]:
    return names if len(names) > 2 else names[:-1]


def _breakdown(
    cases: Cases, model: str, column: str, metrics: Metrics, level: float, n_tests: int, seed: int
) -> Breakdown:
    codes, names = cases.by[column].codes, cases.by[column].categories.tolist()
    rows_of = partial(_Rows, cases, model, _shared_blocks(cases.groups, codes, seed), seed)
    of_matrix = {key: f for key, f in metrics.items() if reads_matrix(f)}
    of_scores = {key: f for key, f in metrics.items() if key not in of_matrix}
    strict = 1 - (1 - level) / max(n_tests, 1)
    matrices, sides, scored, gaps = {}, {}, {}, dict[Any, dict[str, Comparison]]()
    for code, name in enumerate(with_progress(names, "Subgrupos")):
        own = rows_of(np.flatnonzero(codes == code))
        matrices[name], sides[name] = own.matrix, own.sides(metrics, level)
        scored[name] = own.sides(of_scores, strict)
        if name in _compared(names):
            gaps[name] = own.against(rows_of(np.flatnonzero(codes != code)), of_matrix, strict)
    for name, row in gaps.items():
        row |= {key: _against_the_others(name, key, scored, matrices) for key in of_scores}
        corrected = {key: at_least(row[key], row[key].pvalue * n_tests) for key in metrics}
        gaps[name] = {key: replace(found, level=level) for key, found in corrected.items()}
    titles = {key: cases.name_of(metric) for key, metric in metrics.items()}
    overall = {key: cases.value(metric, cases.models[model]) for key, metric in metrics.items()}
    return Breakdown(model, column, metrics, titles, overall, matrices, sides, gaps, n_tests)


def _against_the_others(
    name: Any, key: str, sides: dict[Any, dict[str, Side]], matrices: dict[Any, ConfusionMatrix]
) -> Comparison:
    """En una métrica de puntuaciones, el resto vale la media de los demás subgrupos.

    Juntar sus filas inflaría el AUC con parejas de subgrupos distintos, que son fáciles de ordenar
    si el riesgo no es el mismo en todos.
    """
    others = [other for other in sides if other != name]
    others = [other for other in others if not math.isnan(sides[other][key].interval.low)] or others
    sizes = [matrices[other].total for other in others]
    return gap(sides[name][key], [sides[other][key] for other in others], sizes)


def _shared_blocks(groups: IntArray | None, subgroups: IntArray, seed: int) -> IntArray | None:
    """El bloque de cada fila para el jackknife, si algún grupo tiene filas en varios subgrupos."""
    if groups is None:
        return None
    pairs = np.unique(groups * (int(subgroups.max()) + 1) + subgroups)
    return blocks(groups, random_generator(seed)) if len(pairs) > groups.max() + 1 else None


class _Rows:
    """Un modelo en una parte de las filas: un subgrupo, o todas las demás."""

    def __init__(
        self, cases: Cases, name: str, block: IntArray | None, seed: int, rows: IntArray
    ) -> None:
        self.cases, self.model, self.seed, self.rows = cases, cases.models[name], seed, rows
        self.block, self.groups = (x if x is None else x[rows] for x in (block, cases.groups))
        self.true = cases.true[rows]
        options: dict[str, Any] = {"labels": cases.labels, "positive": cases.positive}
        predicted = self.model.predicted[rows]
        self.matrix = confusion_matrix(self.true, predicted, groups=self.groups, **options)
        self.is_one_group = self.groups is not None and np.ptp(self.groups) == 0

    def against(self, rest: "_Rows", metrics: Metrics, level: float) -> dict[str, Comparison]:
        """Un promedio por clases no se compara si a un lado le falta alguna que el otro tiene."""
        own, other = self.sides(metrics, level), rest.sides(metrics, level)
        same_classes = np.array_equal(self.matrix.true_totals > 0, rest.matrix.true_totals > 0)
        if not (same_classes or self.is_one_group or rest.is_one_group):
            a, b = Sample.of_matrix(self.matrix), Sample.of_matrix(rest.matrix)
            for key, metric in metrics.items():
                if not np.array_equal(ignored_classes(a, metric), ignored_classes(b, metric)):
                    other[key] = _without_interval(metric, level)
        return {key: gap(own[key], [other[key]]) for key in metrics}

    def sides(self, metrics: Metrics, level: float) -> dict[str, Side]:
        of_matrix = {key: f for key, f in metrics.items() if reads_matrix(f)}
        draws: dict[str, Any] = {"level": level, "n_resamples": resamples_for(level)}
        is_drawn = of_matrix and not self.is_one_group
        found = intervals(self.matrix, of_matrix, rng=self.seed, **draws) if is_drawn else {}
        return {
            key: Side(found[key], self._parts(f)) if key in found else self._other(f, level)
            for key, f in metrics.items()
        }

    def _parts(self, metric: m.Metric) -> FloatArray | None:
        if self.block is None or self.matrix.grouped is None:
            return None
        values = without_each_block(metric, self.matrix.grouped.cells, self.block, self.matrix)
        return np.pad(values[0] - values[1:], (0, BLOCKS + 1 - len(values)))

    def _other(self, metric: m.Metric, level: float) -> Side:
        """Una métrica de puntuaciones, o cualquiera si no hay más que un grupo."""
        if m.facts(metric).reads == "scores" and self._lacks_a_class(m.unwrap(metric)[1]):
            return _without_interval(metric, level, "No se calcula, porque le falta alguna clase.")
        scores: Any = taken(self.model.scores, self.rows)
        bound = partial(metric, labels=self.model.columns)
        if self.is_one_group:
            value = metric(self.matrix) if reads_matrix(metric) else bound(self.true, scores)
            note = "Un subgrupo con un solo grupo no tiene intervalo."
            return _without_interval(metric, level, note, value=float(value))
        found = interval(self.true, scores, bound, groups=self.groups, level=level)
        if self.block is None:
            return Side(found)
        pieces = decompose(bound, self.true, scores, "scores")
        with np.errstate(invalid="ignore"):
            parts = pieces.parts if isinstance(pieces, Area) else pieces.rows - pieces.value
        return Side(found, np.bincount(self.block, parts, BLOCKS).astype(float))

    def _lacks_a_class(self, options: Any) -> bool:
        if options.get("positive") is None:
            return not np.array_equal(self.matrix.true_totals > 0, self.cases.sizes > 0)
        return self.matrix.one_vs_rest(options["positive"]).support in (0, len(self.rows))


def _without_interval(metric: m.Metric, level: float, *notes: str, value: float = math.nan) -> Side:
    name = m.metric_name(metric)
    return Side(Interval(value, math.nan, math.nan, "mover", level, name, notes=notes))


def _scarcity(cm: ConfusionMatrix) -> str:
    counts = [(int(cm.total), "caso")]
    if cm.positive is not None:
        positives = int(cm.one_vs_rest(cm.positive).support)
        counts += [(positives, "positivo"), (int(cm.total) - positives, "negativo")]
    if cm.grouped:
        counts.insert(0, (cm.grouped.n_groups, "grupo"))
    return next((counted(count, noun) for count, noun in counts if count < FEW), "")
