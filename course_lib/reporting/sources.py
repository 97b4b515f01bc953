"""Lo que puede recibir ``report`` (columnas, un archivo, una matriz), puesto en una sola forma."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ..confusion import ConfusionMatrix
from ..files import Predictions
from ..inference.checks import check_cases
from ..labels import Column, FoundLabels, Label, as_pandas
from ..out_of_fold import OutOfFold
from .cases import categorical


@dataclass(frozen=True)
class Given:
    """Las columnas tal como llegan, sin comprobar. Las de los modelos, por su nombre."""

    y_true: Column
    #: Los modelos, en el orden en que se muestran.
    names: tuple[str, ...] = ()
    predictions: dict[str, Column] = field(default_factory=dict)
    scores: dict[str, Column] = field(default_factory=dict)
    groups: Column | None = None
    by: Any = None
    counts: Column | None = None
    labels: Column | None = None
    positive: Label | None = None
    threshold: float | None = None
    #: Unas puntuaciones que nadie ha pedido no detienen el informe si no se sabe de qué clase son.
    scores_optional: bool = False
    #: Si solo se van a medir las puntuaciones, no hay que sacar de ellas unas respuestas.
    needs_answers: bool = True
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    out_of_fold: OutOfFold | None = None

    @property
    def breakdowns(self) -> dict[str, Column]:
        """``by`` es una columna, o varias en un diccionario o en un DataFrame."""
        if isinstance(table := as_pandas(self.by), Mapping | pd.DataFrame):
            return _by_name(table)
        return _by_name({getattr(self.by, "name", None) or "subgrupo": self.by})

    def overridden(self, **options: Any) -> "Given":
        """Lo que se indica al llamar manda sobre lo que traía la fuente."""
        return replace(self, **{name: v for name, v in options.items() if v is not None})

    def with_models(
        self, y_pred: Any, scores: Any, y_pred_b: Any = None, scores_b: Any = None
    ) -> "Given":
        """Una columna suelta es del primer modelo; con ``_b``, del segundo."""
        by_name = [isinstance(c, Mapping) for c in (y_pred, scores) if c is not None]
        if any(by_name) and not (all(by_name) and y_pred_b is None and scores_b is None):
            raise ValueError(
                "Si los modelos van por su nombre, y_pred y scores son diccionarios, como "
                'scores={"bosque": p}, y no se usan las opciones con _b.'
            )
        first, second, *_ = (*self.names, *(n for n in "AB" if n not in self.names))
        predictions, tables = (
            _by_name(a if isinstance(a, Mapping) else {first: a, second: b})
            for a, b in [(y_pred, y_pred_b), (scores, scores_b)]
        )
        names = [*self.names, *[first] * (not any(by_name)), *predictions, *tables]
        return replace(
            self,
            names=tuple(dict.fromkeys(names)) or (first,),
            predictions=self.predictions | predictions,
            scores=self.scores | tables,
            scores_optional=self.scores_optional and not tables,
        )


def given_by(source: Any) -> Given:
    """Las columnas que trae el primer argumento de ``report``."""
    if isinstance(source, ConfusionMatrix):
        return _of_matrix(source)
    if isinstance(source, Predictions):
        return _of_file(source)
    if isinstance(source, OutOfFold):
        given = Given(source.y_true, groups=source.groups, labels=source.labels)
        given = replace(given, positive=source.positive, warnings=source.notes, out_of_fold=source)
        return given.with_models(source.y_pred, source.scores)
    shape: tuple[int, ...] = getattr(source, "shape", ())
    if len(shape) == 2 and shape[0] == shape[1] > 1:
        raise ValueError(
            "El primer argumento es una tabla cuadrada. Si es una matriz de confusión, pásala "
            "como cl.ConfusionMatrix(tabla, labels=clases), con la clase real en las filas."
        )
    if isinstance(source, str | os.PathLike):
        raise ValueError("Para evaluar un archivo, léelo: cl.report(cl.read_predictions(ruta)).")
    if len(shape) == 2 and shape[1] > 1:
        raise ValueError(
            "El primer argumento es una tabla, y deben ser las clases reales. Pasa sus columnas: "
            'cl.report(tabla["real"], tabla["predicción"]).'
        )
    return Given(source)


def _of_file(file: Predictions) -> Given:
    return Given(
        file.y_true,
        tuple(file.models),
        _by_name({name: predicted for name, (predicted, _) in file.models.items()}),
        _by_name({name: scores for name, (_, scores) in file.models.items()}),
        groups=file.groups,
        by=file.by,
        labels=FoundLabels(file.labels),
        scores_optional=not file.scores_requested,
        notes=tuple(file.notes),
    )


def _of_matrix(cm: ConfusionMatrix) -> Given:
    check_cases(cm, "report")
    cells = cm.grouped.cells if cm.grouped else np.flatnonzero(cm.counts)
    true, predicted = (categorical(c, cm.labels) for c in np.divmod(cells, len(cm.labels)))
    given = Given(true, ("A",), {"A": predicted}, labels=cm.labels, positive=cm.positive)
    if cm.grouped:
        return replace(given, groups=cm.grouped.groups)
    return replace(given, counts=cm.counts.ravel()[cells])


def _by_name(columns: Mapping[Any, Any] | pd.DataFrame) -> dict[str, Column]:
    found = [(str(name), column) for name, column in columns.items() if column is not None]
    if len(dict(found)) < len(found):
        raise ValueError("Hay dos nombres que se escriben igual. Da uno distinto a cada columna.")
    return dict(found)
