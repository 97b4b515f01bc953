"""``by_subgroup`` y lo que devuelve."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..arrays import Seed
from ..confusion import ConfusionMatrix
from ..display import listing
from ..documents import Document, Notation, as_fragment, as_text
from ..inference import Comparison, Interval
from ..inference.gaps import Side, gap
from ..labels import Column, Label
from ..metrics import Metric, bind, metric_name, unwrap
from ..options import explained
from .cases import Cases, reads_matrix
from .checking import checked, checked_level, checked_seed
from .findings import warnings
from .measuring import keyed
from .records import interval_table
from .sections import summary
from .sources import Given
from .subgroup_sections import forest, subgroup_findings, subgroup_sections
from .subgroups import Breakdown, break_down, subgroup_metrics

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class SubgroupReport:
    """Las métricas de cada subgrupo y sus diferencias. Se muestra solo en un cuaderno.

    Donde se pide una métrica vale su función o su nombre; si se omite, es la primera.
    """

    _cases: Cases
    _found: Breakdown
    _write: Notation
    _has_answers: bool

    @property
    def matrices(self) -> dict[Any, ConfusionMatrix]:
        """La matriz de confusión de cada subgrupo; ninguna, si solo se han medido puntuaciones."""
        return dict(self._found.matrices) if self._has_answers else {}

    @property
    def too_small(self) -> list[Any]:
        """Los subgrupos con menos de 30 casos, positivos, negativos o grupos."""
        return list(self._found.small)

    @property
    def findings(self) -> tuple[str, ...]:
        """Las conclusiones, en frases."""
        return tuple(map(str, self._document.findings))

    def table(self) -> pd.DataFrame:
        """Una fila por subgrupo: sus casos, su prevalencia y cada métrica con su intervalo.

        Sin clase positiva, hay una prevalencia por clase.
        """
        found, positive = self._found, self._cases.positive
        rows = {name: {k: x.interval for k, x in row.items()} for name, row in found.sides.items()}
        table, matrices = interval_table(rows, found.names, found.column), found.matrices.values()
        first = {("casos", ""): [int(cm.total) for cm in matrices]}
        for label in self._cases.labels if positive is None else [positive]:
            shares = [cm.one_vs_rest(label).support / cm.total for cm in matrices]
            first["prevalencia", str(label) * (positive is None)] = shares
        return pd.concat([pd.DataFrame(first, table.index), table], axis=1)

    def gaps(self) -> pd.DataFrame:
        """Cada subgrupo menos el resto (con dos, el primero menos el segundo), en cada métrica.

        Los intervalos y los p-valores están corregidos por el número de filas de esta tabla.
        """
        rows = [
            (name, metric, c.difference, c.low, c.high, c.pvalue, c.conclusive)
            for key, metric in self._found.names.items()
            for name, c in ((name, row[key]) for name, row in self._found.gaps.items())
        ]
        index = [self._found.column, "métrica"]
        columns = ["diferencia", "inferior", "superior", "p", "concluyente"]
        return pd.DataFrame(rows, columns=[*index, *columns]).set_index(index)

    def interval(self, subgroup: Any, metric: Metric | str | None = None) -> Interval:
        """El intervalo de un subgrupo."""
        return self._side(subgroup, metric).interval

    def gap(self, a: Any, b: Any, metric: Metric | str | None = None) -> Comparison:
        """La diferencia ``a`` − ``b``, sin corregir: para una pareja elegida antes de mirar."""
        return gap(self._side(a, metric), [self._side(b, metric)])

    def plot(
        self, metric: Metric | str | None = None, *, ax: "Axes | None" = None, **style: Any
    ) -> "Axes":
        """El intervalo de cada subgrupo, con una raya en el valor de todas las filas.

        Admite las opciones de una línea de Matplotlib, como ``color=``.
        """
        from ..documents.figures import draw_forest  # Solo aquí: carga Matplotlib.

        return draw_forest(forest(self._found, self._key(metric), self._write), ax, **style)

    def _side(self, subgroup: Any, metric: Metric | str | None) -> Side:
        if subgroup not in (sides := self._found.sides):
            raise ValueError(f"{subgroup!r} no es ninguno de los subgrupos: {listing(sides)}.")
        return sides[subgroup][self._key(metric)]

    def _key(self, wanted: Metric | str | None) -> str:
        for key, metric in self._found.metrics.items():
            is_same = callable(wanted) and unwrap(self._cases.bound(wanted)) == unwrap(metric)
            if is_same or wanted in (None, key, self._found.names[key]):
                return key
        names = listing(self._found.names.values())
        raise ValueError(f"Esa métrica no está entre las que se pidieron en metrics=: {names}.")

    @property
    def _document(self) -> Document:
        said = [self._found], self._cases, self._write
        findings = *warnings(self._cases), *subgroup_findings(*said)
        sections = list(subgroup_sections(*said, self._cases.models))
        return Document("Desglose", [summary(self._cases)], findings, sections)

    def __repr__(self) -> str:
        return as_text(self._document)

    def _repr_html_(self) -> str:
        return as_fragment(self._document)


@explained
def by_subgroup(
    y_true: Column,
    y_pred: Column,
    by: Column,
    metrics: Metric | Sequence[Metric] | None = None,
    *,
    scores: Column | None = None,
    positive: Label | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    level: float = 0.95,
    rng: Seed = 0,
) -> SubgroupReport:
    """Evalúa unas predicciones en cada subgrupo de ``by``, y compara cada uno con el resto.

    Si no se indican ``metrics``, son la sensibilidad, la tasa de falsos positivos y la precisión
    o, sin clase positiva, la exactitud; con ``scores``, también el AUC. Si todas las métricas leen
    puntuaciones, estas pueden ir en el lugar de ``y_pred``. Las diferencias se corrigen por
    cuántas son, para no dar la alarma porque el peor de muchos salga mal por azar.

    >>> real, sexo = [1] * 80, ["mujer"] * 40 + ["hombre"] * 40
    >>> predicho = [1] * 20 + [0] * 20 + [1] * 38 + [0] * 2
    >>> brecha = by_subgroup(real, predicho, sexo).gap("mujer", "hombre")
    >>> round(brecha.difference, 2), brecha.conclusive
    (-0.45, True)
    """
    level, given = checked_level(level), Given(y_true, groups=groups, by=by, labels=labels)
    if len(given.breakdowns) != 1:
        raise ValueError(
            "by es una sola columna. Para cruzar dos, júntalas en un texto; para desglosar por "
            "cada una, usa cl.report(..., by=tabla)."
        )
    wanted = [metrics] if isinstance(metrics, str) or callable(metrics) else list(metrics or ())
    needs_answers = not wanted or any(map(reads_matrix, wanted))
    columns = (y_pred, scores) if needs_answers or scores is not None else (None, y_pred)
    given = replace(given, positive=positive, needs_answers=needs_answers).with_models(*columns)
    if len(given.names) > 1:
        raise ValueError(
            "by_subgroup desglosa un solo modelo. Para varios, usa cl.report(..., by=)."
        )
    (model,) = (cases := checked(given)).models
    chosen = [cases.bound(metric) for metric in wanted] or subgroup_metrics(cases, model)
    if missing := [metric for metric in chosen if not cases.can_measure(metric, model)]:
        raise ValueError(
            f"Para «{metric_name(missing[0])}» hacen falta casos de dos clases y sus "
            f"probabilidades, en scores=. {' '.join(cases.warnings)}".strip()
        )
    each = {model: keyed(bind(f, {}) if reads_matrix(f) else f for f in chosen)}
    (found,) = break_down(cases, each, level, checked_seed(rng))
    write = Notation.for_rows(len(cases.true), level)
    return SubgroupReport(cases, found, write, needs_answers or scores is not None)
