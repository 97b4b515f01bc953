"""El resultado de ``cross_evaluate``: su tabla, sus intervalos y sus comparaciones."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import IntArray
from ..display import html_block, level_text, listing, number
from ..inference import Comparison, Interval, compare, interval
from ..inference.preparation import why_not_smooth
from ..inference.results import t_comparison
from ..metrics import Metric, accuracy, error_rate, facts, is_declared, unwrap
from ..out_of_fold import OutOfFold
from ..scores import top_k_accuracy
from .halving import Halves, Spread
from .held_out import HeldOut
from .named_metrics import find_metric


@dataclass(frozen=True, repr=False, eq=False)
class CrossEvaluation:
    """Varios procedimientos, medidos con varias métricas en los mismos pliegues.

    Cada cifra estima lo que logra, de media, un modelo entrenado así con datos como estos. Los
    intervalos incluyen el azar del entrenamiento, y nunca son más estrechos que los de tomar las
    predicciones por fijas. Si no los hay, ``why_no_intervals`` dice por qué.
    """

    _held_out: dict[str, HeldOut]
    _metrics: dict[str, Metric]
    _values: dict[tuple[str, str], float]
    _halves: dict[tuple[str, str], Halves]
    why_no_intervals: str | None
    _groups: IntArray | None
    level: float
    _seed: int
    _data_notes: tuple[str, ...]

    @property
    def models(self) -> tuple[str, ...]:
        """Los nombres de los modelos."""
        return tuple(self._held_out)

    @property
    def metrics(self) -> tuple[Metric, ...]:
        """Las métricas pedidas, con sus opciones ya fijadas."""
        return tuple(self._metrics.values())

    @cached_property
    def predictions(self) -> OutOfFold:
        """Las predicciones fuera de pliegue, una por fila, que ``cl.report`` acepta."""
        each = {name: held_out.once() for name, held_out in self._held_out.items()}
        first, whole = each[self.models[0]], self._held_out[self.models[0]]
        return OutOfFold(
            y_true=first.named(first.true),
            y_pred={name: one.named(one.predicted) for name, one in each.items()},
            scores={
                name: pd.DataFrame(one.scores, columns=list(one.labels))
                for name, one in each.items()
                if one.has_probabilities
            },
            labels=first.labels,
            positive=first.positive,
            groups=None if self._groups is None else self._groups[first.rows],
            rows=first.rows,
            fold=first.fold,
            n_splits=int(whole.fold.max()) + 1,
            has_repeats=len(whole.rows) > len(first.rows),
            why_no_intervals=self.why_no_intervals,
            notes=self._data_notes,
        )

    def table(self) -> pd.DataFrame:
        """Los valores: una fila por modelo y una columna por métrica."""
        return self._frame(self._values)

    def interval(
        self,
        model: str | None = None,
        metric: Metric | str | None = None,
        *,
        method: str = "halving",
    ) -> Interval:
        """El intervalo de un modelo en una métrica. No hace falta nombrar lo que sea único.

        La Z conservadora de Nadeau y Bengio toma la varianza que se mide con la mitad de las
        filas. ``"halving"`` la reduce hasta a la mitad, según lo estable que sea el entrenamiento;
        ``method="conservative-z"`` da la fórmula publicada, sin descuento ni anchura mínima.
        """
        model, name = self._model(model), find_metric(metric, self._metrics)
        value, bounds = self._values[model, name], facts(self._metrics[name]).bounds
        spread = self._spread(name, method, model)
        defined = math.isfinite(value + spread.error)
        fixed = self._fixed(interval, method, name, model) if defined else None
        spread = spread if fixed else spread.unless_flat()
        low, high = spread.limits(value, bounds, self.level)
        if fixed:
            low, high = min(low, fixed.low, *spread.reach), max(high, fixed.high, *spread.reach)
        notes = self._notes(model, name) + spread.notes + self._data_notes
        return Interval(value, low, high, method, self.level, name, spread.error, notes)

    def compare(
        self, a: str, b: str, metric: Metric | str | None = None, *, method: str = "halving"
    ) -> Comparison:
        """La diferencia ``a`` − ``b``, medida en los mismos pliegues y en las mismas mitades."""
        name, a, b = find_metric(metric, self._metrics), self._model(a), self._model(b)
        values = self._values[a, name], self._values[b, name]
        spread = self._spread(name, method, a, b)
        defined = math.isfinite(sum(values) + spread.error)
        fixed = self._fixed(compare, method, name, a, b) if defined else None
        error, df, notes, reach = spread if fixed else spread.unless_flat()
        counts_hits = unwrap(self._metrics[name])[0] in (accuracy, error_rate)
        if fixed and counts_hits:
            error = max(error, self._sampling_error(a, b))
        lowest, highest = facts(self._metrics[name]).bounds
        result = t_comparison(
            *values,
            error if defined else math.nan,
            df=df,
            level=self.level,
            bound=highest - lowest,
            method=method,
            metric=name,
            notes=tuple(dict.fromkeys(self._notes(a, name) + self._notes(b, name) + notes))
            + self._data_notes,
        )
        if not fixed:
            return result
        # Fuera de la exactitud no basta un error típico mínimo: un empate puede depender de unos
        # pocos casos de mucho peso, que quizá falten en la muestra.
        if not (counts_hits and error):
            result = replace(result, pvalue=max(result.pvalue, fixed.pvalue))
        limits = result.low, result.high, fixed.low, fixed.high, *reach
        return replace(result, low=min(limits), high=max(limits))

    def _fixed(self, function: Callable[..., Any], method: str, name: str, *models: str) -> Any:
        """Lo que da ``interval`` o ``compare`` con las predicciones por fijas, si da algo.

        Es el suelo: las mitades no ven el azar de un modelo que no falla en ninguna.
        """
        metric = self._metrics[name]
        if method != "halving":
            return None
        each = [self._held_out[one].once() for one in models]
        if unwrap(metric)[0] is top_k_accuracy:
            metric, each = accuracy, [one.with_top(unwrap(metric)[1]["k"]) for one in each]
        reads_matrix, first = facts(metric).reads == "matrix", each[0]
        found = function(
            first.named(first.true),
            *(one.named(one.predicted) if reads_matrix else one.scores for one in each),
            metric=metric,
            labels=first.labels,
            groups=None if self._groups is None else self._groups[first.rows],
            level=self.level,
            rng=self._seed,
            **({} if is_declared(metric) else {"positive": first.positive}),
        )
        return None if math.isnan(found.low) else found

    def _sampling_error(self, a: str, b: str) -> float:
        """El error típico de la diferencia de exactitud, con las predicciones por fijas."""
        one, other = self._held_out[a].once(), self._held_out[b].once()
        gain = (one.predicted == one.true).astype(float) - (other.predicted == other.true)
        units = one.rows if self._groups is None else self._groups[one.rows]
        by_unit = np.bincount(units, gain - gain.mean())[np.unique(units)]
        return float(math.sqrt(len(by_unit)) * by_unit.std(ddof=1) / len(gain))

    def _spread(self, name: str, method: str, *models: str) -> Spread:
        """Cuánto varía la métrica de un modelo, o la diferencia entre dos."""
        if self.why_no_intervals:
            raise ValueError(f"No hay intervalos ni comparaciones. {self.why_no_intervals}")
        metric, data = self._metrics[name], self._held_out[models[0]]
        reason = facts(metric).why_no_interval or why_not_smooth(metric, data.labels, data.positive)
        if reason:
            return Spread(math.nan, math.inf, (reason,))
        first, *other = (self._halves[model, name] for model in models)
        return (first - other[0] if other else first).spread(method)

    def _model(self, model: object) -> str:
        if model is None and len(self.models) == 1:
            return self.models[0]
        if str(model) not in self.models:
            raise ValueError(f"Nombra uno de los modelos, {listing(self.models)}, y no {model!r}.")
        return str(model)

    def _notes(self, model: str, name: str) -> tuple[str, ...]:
        metric, held_out = self._metrics[name], self._held_out[model]
        reason, value = facts(metric).undefined, self._values[model, name]
        if facts(metric).reads == "scores":
            defined = [fold.defines(metric) for fold in held_out.folds()]
            if not all(defined):
                return (
                    f"«{name}» se mide en cada pliegue, y en {defined.count(False)} de "
                    f"{len(defined)} no cuenta porque {reason}. Usa menos pliegues.",
                )
        if math.isnan(value):
            return (f"«{name}» no está definida para «{model}»: {reason}.",)
        if math.isinf(value) and facts(metric).reads == "probabilities":
            return (f"«{model}» da probabilidad 0 a la clase real de alguna fila.",)
        return ()

    def _frame(self, cells: Mapping[tuple[str, str], Any]) -> pd.DataFrame:
        rows = [[cells[model, name] for name in self._metrics] for model in self.models]
        return pd.DataFrame(rows, pd.Index(self.models, name="modelo"), list(self._metrics))

    @cached_property
    def _summary(self) -> tuple[pd.DataFrame, list[str]]:
        """La tabla tal como se muestra, y las frases que la acompañan."""
        cells = {key: number(value) for key, value in self._values.items()}
        notes = [note for key in cells for note in self._notes(*key)]
        if self.why_no_intervals:
            notes.append(f"Sin intervalos. {self.why_no_intervals}")
        else:
            for key in cells:
                found = self.interval(*key)
                notes += found.notes
                if not math.isnan(found.low):
                    cells[key] += f" [{number(found.low)}, {number(found.high)}]"
            notes.insert(0, f"Entre corchetes, el intervalo del {level_text(self.level)}.")
        return self._frame(cells), list(dict.fromkeys([*notes, *self._data_notes]))

    def __repr__(self) -> str:
        table, notes = self._summary
        return "\n".join([table.to_string(), *notes])

    def _repr_html_(self) -> str:
        table, notes = self._summary
        lines = "".join(f'<p class="cl-note">{escape(note)}</p>' for note in notes)
        return html_block(table.to_html(border=0) + lines)
