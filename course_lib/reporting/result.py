"""``report`` y lo que devuelve."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from ..arrays import Seed, check_choice
from ..confusion import ConfusionMatrix
from ..documents import Document, Finding, Notation, as_fragment, as_page, as_text
from ..documents.formats import contents, save
from ..files import Predictions
from ..inference import Comparison
from ..inference.ranking import Ranking
from ..labels import Column, Label, is_zero_one, positive_label
from ..metrics import Costs, Metric
from ..options import explained
from ..out_of_fold import OutOfFold
from .analysis import Analysis, Estimate
from .checking import checked, checked_level, checked_seed
from .findings import findings
from .methods import assumptions, methods
from .records import as_dict, interval_table, long_table
from .sections import document
from .sources import given_by


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """Un informe. Se muestra solo en un cuaderno, y ``print`` lo escribe como texto."""

    _analysis: Analysis
    _file: Predictions | None = None
    _decimal: str = "."

    @property
    def matrix(self) -> ConfusionMatrix:
        """La matriz de confusión del primer modelo."""
        return next(iter(self._analysis.cases.models.values())).matrix

    @property
    def metrics(self) -> dict[str, Estimate]:
        """Las del primer modelo, por el nombre de su función: un ``Interval`` con ``baseline``."""
        return next(iter(self.models.values()))

    @property
    def models(self) -> dict[str, dict[str, Estimate]]:
        """Lo mismo que ``metrics``, para cada modelo."""
        return {name: dict(found) for name, found in self._analysis.estimates.items()}

    @property
    def against_trivial(self) -> dict[str, Comparison]:
        """Cada modelo menos el trivial, en coste, en kappa ponderado o, si no, en exactitud."""
        key = self._analysis.decisive
        return {name: tests[key] for name, tests in self._analysis.against_trivial.items()}

    @property
    def comparison(self) -> dict[str, Comparison]:
        """Con dos modelos, el primero menos el segundo en varias métricas."""
        return dict(self._analysis.comparison)

    @property
    def ranking(self) -> Ranking | None:
        """Con tres modelos o más, su orden (``values``) y quiénes van en cabeza (``tied``)."""
        return next(iter(self._analysis.rankings.values()), None)

    @property
    def findings(self) -> tuple[str, ...]:
        """Las frases con las que abre el informe."""
        return tuple(map(str, self._opening))

    @property
    def notes(self) -> tuple[str, ...]:
        """Qué columnas se han usado y qué se ha interpretado por el camino."""
        return assumptions(self._analysis.cases, self._notation)

    @property
    def methods(self) -> str:
        """Un párrafo de métodos, con la versión del paquete y sus referencias, para adaptarlo."""
        return "\n\n".join(methods(self._analysis, self._notation))

    def table(self) -> pd.DataFrame:
        """Una fila por modelo y, por cada métrica, su ``valor``, ``inferior`` y ``superior``."""
        return interval_table(self._analysis.estimates, self._analysis.names, "modelo")

    def to_dict(self) -> dict[str, Any]:
        """Los resultados, listos para ``json.dumps``; lo no definido es ``None``."""
        return as_dict(self._analysis, self.findings)

    def with_decimal(self, decimal: str) -> "Report":
        """El mismo informe, escrito con ``","`` o con ``"."`` como signo decimal."""
        check_choice(decimal, "decimal", (".", ","))
        return self if decimal == self._decimal else replace(self, _decimal=decimal)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """Una página completa, sin archivos externos. Con ``path``, además la guarda."""
        page = as_page(self._document)
        if path is not None:
            save({Path(path): page}, self._inputs)
        return page

    def save(self, path: str | os.PathLike[str], *, decimal: str | None = None) -> list[Path]:
        """Lo guarda en el formato que diga la extensión, y devuelve los archivos escritos.

        ``.html``, ``.tex`` y ``.md`` llevan el informe; ``.xlsx``, sus tablas; ``.csv``, las
        métricas. Con ``.pdf`` o ``.png`` se escribe un archivo por figura: ``figura.pdf`` da
        ``figura-roc.pdf``, ``figura-matriz.pdf``... ``decimal=","`` usa la coma decimal.
        """
        written = self.with_decimal(decimal or self._decimal)._document
        return save(contents(written, long_table(self._analysis), Path(path)), self._inputs)

    @property
    def _inputs(self) -> tuple[Path, ...]:
        return self._file.paths if self._file else ()

    @property
    def _notation(self) -> Notation:
        analysis = self._analysis
        return Notation.for_rows(len(analysis.cases.true), analysis.level, self._decimal)

    @cached_property
    def _opening(self) -> tuple[Finding, ...]:
        return findings(self._analysis, self._notation)

    @cached_property
    def _document(self) -> Document:
        return document(self._analysis, self._opening, self._notation, self._file)

    def __repr__(self) -> str:
        return as_text(self._document)

    def _repr_html_(self) -> str:
        return as_fragment(self._document)


@explained
def report(
    y_true: Any,
    y_pred: Column | Mapping[str, Column] | None = None,
    scores: Column | Mapping[str, Column] | None = None,
    *,
    positive: Label | None = None,
    threshold: float | None = None,
    costs: Costs | None = None,
    y_pred_b: Column | None = None,
    scores_b: Column | None = None,
    groups: Column | None = None,
    by: Column | Mapping[str, Column] | None = None,
    counts: Column | None = None,
    labels: Column | None = None,
    ordinal: bool = False,
    metric: Metric | None = None,
    level: float | None = None,
    rng: Seed = 0,
) -> Report:
    """Evalúa unas predicciones y explica el resultado, con su incertidumbre.

    El primer argumento son las clases reales, una matriz de confusión o, entero, lo que devuelve
    ``read_predictions`` o ``cross_evaluate``. ``scores`` son las puntuaciones de la clase
    ``positive``, o una tabla con una columna por clase (nombradas por la tabla o por ``labels``).
    Para varios modelos, ``y_pred`` y ``scores`` son diccionarios ``{nombre: columna}``, y
    ``metric`` elige la métrica que los ordena; para dos, bastan las opciones con ``_b``.

    Sin ``y_pred``, se predice la clase con mayor puntuación o, con dos clases, la positiva desde
    ``threshold`` (0.5); si se indica ``threshold``, manda sobre ``y_pred``. ``costs`` es
    ``{(real, predicha): coste}``. ``by`` desglosa el resultado por subgrupos, ``groups`` une las
    filas que no son independientes y ``counts`` dice cuántos casos representa cada fila.
    ``ordinal=True`` añade el kappa ponderado, con las clases en el orden de ``labels``. ``level``
    es 0.95, y la semilla viene fijada para que los mismos datos den siempre el mismo informe.

    >>> informe = report(["No"] * 18 + ["Sí"] * 2, ["No"] * 19 + ["Sí"], positive="Sí")
    >>> informe.metrics["recall"].value
    0.5
    >>> informe.findings[0]
    'En exactitud, frente a responder siempre «No»: no concluyente. ...'
    """
    result = y_true if isinstance(getattr(y_true, "predictions", None), OutOfFold) else None
    source = result.predictions if result else y_true
    given = given_by(source).with_models(y_pred, scores, y_pred_b, scores_b)
    given = given.overridden(groups=groups, by=by, counts=counts, labels=labels)
    cases = checked(given.overridden(positive=positive, threshold=threshold))
    level = checked_level((result.level if result else 0.95) if level is None else level)
    procedure = result if result and not result.why_no_intervals else None
    if procedure:
        changes = y_pred, scores, y_pred_b, scores_b, threshold, costs, groups, counts
        measured = source.positive
        if measured is None and is_zero_one(cases.labels):
            measured = positive_label(cases.labels, None)
        is_other = level != procedure.level or measured not in (None, cases.positive)
        if ordinal or is_other or any(option is not None for option in changes):
            raise ValueError(
                "Las métricas, la clase positiva, los grupos y el nivel de una validación cruzada "
                "se eligen en cross_evaluate. Para cambiar algo ahora, pasa "
                "resultado.predictions: los intervalos tomarán esas predicciones por fijas."
            )
    analysis = Analysis(cases, level, checked_seed(rng), costs, metric, ordinal, procedure)
    return Report(analysis, source if isinstance(source, Predictions) else None)
