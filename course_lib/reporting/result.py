"""``report`` y lo que devuelve."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from ..arrays import Seed, check_choice, random_generator
from ..confusion import ConfusionMatrix
from ..inference import Comparison
from ..labels import Column, Label, is_zero_one, positive_label
from ..metrics import Costs, Metric
from ..options import explained
from ..out_of_fold import OutOfFold
from ..saving import check_destination, write_atomically
from . import data, exports
from .analysis import Analysis, analyse
from .blocks import Document
from .checking import checked, checked_level
from .estimates import Estimate
from .findings import findings
from .latex import as_latex
from .measuring import Measurer, ProcedureMeasurer
from .methods import methods
from .page import as_fragment, as_page
from .ranking import Ranking
from .sections import document
from .sources import ReadFile, breakdowns, given_by
from .text import as_text
from .wording import Notation, slug

_FORMATS = (".html", ".htm", ".tex", ".md", ".csv", ".xlsx", ".pdf", ".png")


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """Un informe. Se muestra solo en un cuaderno, y ``print`` lo escribe como texto."""

    _analysis: Analysis
    _file: ReadFile | None = None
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
        return {name: dict(found.metrics) for name, found in self._analysis.models.items()}

    @property
    def against_trivial(self) -> dict[str, Comparison]:
        """Cada modelo menos el trivial, en coste si hay costes y, si no, en exactitud."""
        key = self._analysis.decisive
        return {name: found.against_trivial[key] for name, found in self._analysis.models.items()}

    @property
    def comparison(self) -> dict[str, Comparison]:
        """Con dos modelos, el primero menos el segundo en varias métricas."""
        return dict(self._analysis.comparison)

    @property
    def ranking(self) -> Ranking | None:
        """Con tres modelos o más, su orden (``values``) y quiénes van en cabeza (``tied``)."""
        return next(iter(self._analysis.rankings.values()), None)

    @cached_property
    def findings(self) -> tuple[str, ...]:
        """Las frases con las que abre el informe."""
        return tuple(map(str, findings(self._analysis, self._notation)))

    @property
    def notes(self) -> tuple[str, ...]:
        """Qué columnas se han usado y qué se ha interpretado por el camino."""
        return self._analysis.cases.notes

    @property
    def methods(self) -> str:
        """Un párrafo de métodos, con la versión del paquete y sus referencias, para adaptarlo."""
        return "\n\n".join(methods(self._analysis, self._notation))

    def table(self) -> pd.DataFrame:
        """Una fila por modelo y, por cada métrica, su ``valor``, ``inferior`` y ``superior``."""
        return data.model_table(self._analysis)

    def to_dict(self) -> dict[str, Any]:
        """Los resultados, listos para ``json.dumps``; lo no definido es ``None``."""
        return data.as_dict(self._analysis, self.findings)

    def with_decimal(self, decimal: str) -> "Report":
        """El mismo informe, escrito con ``","`` o con ``"."`` como signo decimal."""
        check_choice(decimal, "decimal", (".", ","))
        return self if decimal == self._decimal else replace(self, _decimal=decimal)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """Una página completa, sin archivos externos. Con ``path``, además la guarda."""
        page = as_page(self._document)
        if path is not None:
            self._write({Path(path): page})
        return page

    def save(self, path: str | os.PathLike[str], *, decimal: str | None = None) -> list[Path]:
        """Lo guarda en el formato que diga la extensión, y devuelve los archivos escritos.

        ``.html``, ``.tex`` y ``.md`` llevan el informe; ``.xlsx``, sus tablas; ``.csv``, las
        métricas. Con ``.pdf`` o ``.png`` se escribe un archivo por figura: ``figura.pdf`` da
        ``figura-roc.pdf``, ``figura-matriz.pdf``... ``decimal=","`` usa la coma decimal.
        """
        path = Path(path)
        if problem := unknown_format(path):
            raise ValueError(problem)
        return self._write(self.with_decimal(decimal or self._decimal)._contents(path))

    def _contents(self, path: Path) -> Mapping[Path, str | bytes]:
        match kind := path.suffix.lower()[1:]:
            case "pdf" | "png":
                from .figures import figure_files  # Solo aquí: carga Matplotlib.

                files = figure_files(self._document, self._matrices, kind)
                return {path.with_stem(f"{path.stem}-{slug}"): file for slug, file in files.items()}
            case "csv":
                return {path: exports.as_csv(data.long_table(self._analysis), self._decimal)}
            case "xlsx":
                return {path: exports.as_xlsx(self._document, data.long_table(self._analysis))}
        writer = {"tex": as_latex, "md": exports.as_markdown}.get(kind, as_page)
        return {path: writer(self._document)}

    def _write(self, files: Mapping[Path, str | bytes]) -> list[Path]:
        for path, source in product(files, [None, *(self._file.paths if self._file else ())]):
            check_destination(path, source=source)
        for path, content in files.items():
            # Con estas extensiones, un descuido podría borrar unos datos o una tesis.
            is_risky = path.suffix.lower() in (".csv", ".xlsx", ".tex", ".md") and path.is_file()
            if is_risky and not exports.is_earlier_export(path, content):
                raise ValueError(f"«{path}» ya existe y no es un informe. Elige otro nombre.")
            write_atomically(path, content)
        return list(files)

    @property
    def _matrices(self) -> dict[str, ConfusionMatrix]:
        """Se numeran, porque dos nombres pueden quedar iguales en el de un archivo."""
        models = self._analysis.cases.models
        return {
            slug("matriz", number, name) if len(models) > 1 else "matriz": model.matrix
            for number, (name, model) in enumerate(models.items(), 1)
            if name in self._analysis.detailed
        }

    @property
    def _notation(self) -> Notation:
        return Notation.for_rows(
            len(self._analysis.cases.true), self._analysis.level, self._decimal
        )

    @cached_property
    def _document(self) -> Document:
        name, summary = (self._file.name, self._file.summary) if self._file else (None, ())
        return document(self._analysis, self._notation, name, summary)

    def __repr__(self) -> str:
        return as_text(self._document)

    def _repr_html_(self) -> str:
        return as_fragment(self._document)


def unknown_format(path: Path) -> str | None:
    if path.suffix.lower() in _FORMATS:
        return None
    return (
        f"No se sabe en qué formato escribir «{path}». Termina su nombre en .html, .tex, .md, "
        ".csv o .xlsx o, para guardar las figuras, en .pdf o .png."
    )


def seed_of(rng: Seed) -> int:
    """Un entero, que se puede repetir en cada cálculo y citar en los métodos."""
    drawn = int(random_generator(rng).integers(2**31))
    return rng if isinstance(rng, int) else drawn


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
    is_evaluation = isinstance(getattr(y_true, "predictions", None), OutOfFold)
    given = given_by(y_true.predictions if is_evaluation else y_true)
    given = given.with_models(y_pred, scores, y_pred_b, scores_b).overridden(
        groups=groups, by=breakdowns(by), counts=counts, labels=labels, positive=positive
    )
    cases, seed = checked(given, threshold), seed_of(rng)
    usual_level = y_true.level if is_evaluation else 0.95
    level = checked_level(usual_level if level is None else level)
    if is_evaluation and not y_true.why_no_intervals:
        changes = y_pred, scores, y_pred_b, scores_b, threshold, costs, groups, counts
        measured = y_true.predictions.positive
        if measured is None and is_zero_one(cases.labels):
            measured = positive_label(cases.labels, None)
        is_other = level != usual_level or measured not in (None, cases.positive)
        if ordinal or is_other or any(option is not None for option in changes):
            raise ValueError(
                "Las métricas, la clase positiva, los grupos y el nivel de una validación cruzada "
                "se eligen en cross_evaluate. Para cambiar algo ahora, pasa "
                "resultado.predictions: los intervalos tomarán esas predicciones por fijas."
            )
        measurer: Measurer = ProcedureMeasurer(cases, level, seed, y_true)
    else:
        measurer = Measurer(cases, level, seed)
    analysis = analyse(measurer, costs, metric, ordinal=ordinal)
    return Report(analysis, y_true if isinstance(y_true, ReadFile) else None)
