"""``read_predictions``: de un archivo a columnas listas para evaluar."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from ..arrays import IntArray, check_choice
from ..confusion.crosstab import Role
from ..display import Result, named, quote
from ..labels import CLASS_AXIS, Label
from . import limits
from .choosing import Choice, choose
from .classes import Spellings, find_label, typed_labels
from .columns import Column
from .joining import join
from .matrices import from_matrix, looks_like_a_matrix
from .options import OPTION, Suspicions
from .scores import Model
from .sources import File, path_of
from .table import read_table

Names = str | int | Sequence[str | int] | None
ScoreTable = pd.Series | pd.DataFrame
_AS_A_MATRIX = (
    "deja solo sus recuentos, con las clases en la primera fila y en la primera columna, y escribe "
    "en la esquina «real» o «predicción», según lo que sean las filas."
)
_OWN_FILE = "Guarda la suya en un archivo aparte."


@dataclass(frozen=True, repr=False, eq=False)
class Predictions(Result):
    """Lo que había en un archivo de predicciones, con una fila por caso. ``cl.report`` lo acepta.

    ``models`` da, por el nombre de cada modelo, su predicción y sus puntuaciones; ``y_pred`` y
    ``scores`` son las del primero, y las terminadas en ``_b``, las del segundo. Las puntuaciones
    son una serie si el archivo no dice de qué clase son, y una tabla con las clases por columnas
    si lo dice. Lo que el archivo no trae vale ``None``. ``summary`` dice qué columnas se han
    usado, y ``notes`` le añade todo lo que se ha interpretado al leer.
    """

    name: str
    paths: tuple[Path, ...]
    y_true: pd.Series
    models: dict[str, tuple[pd.Series | None, ScoreTable | None]]
    groups: pd.Series | None
    by: pd.Series | pd.DataFrame | None
    labels: tuple[Label, ...]
    summary: tuple[str, ...]
    notes: tuple[str, ...]
    scores_requested: bool  # si se pidieron por su nombre, en vez de reconocerse solas

    @property
    def path(self) -> Path | None:
        return self.paths[0] if self.paths else None

    @property
    def y_pred(self) -> pd.Series | None:
        return self._model(0)[0]

    @property
    def scores(self) -> ScoreTable | None:
        return self._model(0)[1]

    @property
    def y_pred_b(self) -> pd.Series | None:
        return self._model(1)[0]

    @property
    def scores_b(self) -> ScoreTable | None:
        return self._model(1)[1]

    def columns(self) -> dict[str, Any]:
        """Las columnas de los dos primeros modelos, como argumentos de ``cl.report``."""
        keywords = ("y_true", "y_pred", "scores", "y_pred_b", "scores_b", "groups")
        return {keyword: getattr(self, keyword) for keyword in keywords}

    def label(self, text: str) -> Label:
        """La clase que se escribe así, con las mismas reglas que las celdas del archivo."""
        return find_label(text, self.labels)

    def _model(self, index: int) -> tuple[pd.Series | None, ScoreTable | None]:
        return [*self.models.values(), (None, None)][index]

    def _title(self) -> str:
        return f"Predicciones de {quote(self.name)}"

    def _rows(self) -> dict[str, str]:
        return {"filas": str(len(self.y_true)), "clases": named(self.labels)}

    def _notes(self) -> list[str]:
        return list(self.notes)


def read_predictions(
    path: File,
    *,
    y_true: str | int | None = None,
    y_pred: Names = None,
    scores: Names = None,
    y_pred_b: str | int | None = None,
    scores_b: Names = None,
    groups: str | int | None = None,
    by: Names = None,
    counts: str | int | None = None,
    ignore: Names = None,
    header: bool = True,
    truth: File | None = None,
    id: str | int | None = None,
    sheet: str | None = None,
    rows: Role | None = None,
    spellings: Spellings | None = None,
    ordinal: bool = False,
    as_is: bool = False,
) -> Predictions:
    """Lee un CSV (también comprimido), un XLSX, un JSONL o un Parquet, por su ruta o ya abierto.

    Las columnas con nombres habituales (real, predicción, pred_bosque, p_alto…) se reconocen
    solas; las demás se piden por su nombre o, con ``header=False``, por su posición desde 1.
    ``groups`` une filas que no son independientes, ``by`` las reparte en subgrupos y ``counts``
    dice cuántos casos vale cada una. ``y_pred`` y ``by`` admiten una lista de columnas.
    Si la clase real está en otro archivo, ``truth`` es ese archivo e ``id``, la columna común.
    En una matriz de confusión, ``rows`` dice si las filas son la clase real (``"true"``) o la
    predicha (``"pred"``).
    Si la columna real trae «Sí» y «si», ``spellings`` dice si son una clase (``"merge"``) o dos
    (``"keep"``). Con ``ordinal``, muchos números distintos son una escala, y no una regresión.
    ``as_is`` confirma lo que parece un descuido: filas repetidas, o un -1 que sí es una clase.

    Ninguna fila se descarta: una celda ilegible da un ``ValueError`` con su línea. También lo da
    una columna sin usar que podría cambiar el resultado, hasta que se pide o figura en ``ignore``.

    >>> import io
    >>> datos = read_predictions(io.StringIO("Real;Probabilidad\\nenfermo;91 %\\nsano;0,2\\n"))
    >>> datos.y_true.tolist(), datos.scores.tolist()
    (['enfermo', 'sano'], [0.91, 0.2])
    """
    if spellings is not None:
        check_choice(spellings, "spellings", ("merge", "keep"))
    if rows is not None:
        check_choice(rows, "rows", ("true", "pred"))
    if id is not None and truth is None:
        raise ValueError(f"{OPTION['id']} une dos archivos: indica el otro con --verdad (truth=).")
    asked = (y_true, y_pred, scores, y_pred_b, scores_b, groups, by, counts, ignore, id)
    requested = {role: found for role, n in zip(OPTION, asked, strict=True) if (found := _list(n))}
    wanted = [name for names in requested.values() for name in names]
    files = [path_of(file) for file in (path, truth) if file is not None]
    table = read_table(path, wanted, sheet=sheet, header=header)
    suspicions = Suspicions(as_is)
    matrix = None if requested or truth is not None else from_matrix(table, rows, suspicions)
    if matrix is not None:
        table, requested = matrix, {"counts": ["n"]}
    elif rows is not None:
        raise ValueError(
            "--filas (rows= en Python) es para una matriz de confusión, sin opciones que pidan "
            f"columnas. Si lo es, {_AS_A_MATRIX}"
        )
    elif truth is not None:
        try:
            answers = read_table(truth, wanted, header=header, sheet_advice=_OWN_FILE)
        except ValueError as error:
            raise ValueError(f"En el archivo de las clases reales: {error}") from error
        table = table.from_file(files[0].name if files[0] else "predicciones")
        answers = answers.from_file(files[1].name if files[1] else "clases reales")
        table, requested = join(table, answers, requested)
    try:
        choice = choose(table, requested, spellings, ordinal, suspicions)
    except ValueError as error:
        if matrix is None and looks_like_a_matrix(table):
            raise ValueError(f"{error} Si es una matriz de confusión, {_AS_A_MATRIX}") from None
        raise
    summary = (*([] if matrix else [choice.statement()]), *table.notes, *suspicions.waived)
    return _predictions(choice, files, summary, bool(requested.keys() & {"scores", "scores_b"}))


def _list(names: Names) -> list[str]:
    if names is None or isinstance(names, str | int):
        return [] if names in (None, "") else [str(names)]
    return list(dict.fromkeys(map(str, names)))


def _predictions(
    choice: Choice, files: list[Path | None], summary: tuple[str, ...], scores_requested: bool
) -> Predictions:
    classes, models, others = choice.classes, choice.models, choice.others
    labelled = [classes.truth, *(model.prediction for model in models if model.prediction)]
    texts = [text for column in labelled for text in classes.of(column)]
    typed = typed_labels(texts + [name for m in models for name in m.scores.values() if name])
    rows: IntArray | slice = slice(None)
    n_rows = len(classes.truth)
    if "counts" in others:
        counts = others["counts"][0].counts()
        limits.check_rows(counts.sum(dtype=float))
        if not (n_rows := int(counts.sum())):
            raise ValueError("Todos los recuentos son 0: no hay ningún caso que evaluar.")
        rows = np.repeat(np.arange(len(counts)), counts.astype(np.intp))
        summary += (f"Los recuentos suman {n_rows} casos.",)
    limits.check_rows(n_rows)
    limits.check_scores(n_rows * sum(len(model.scores) for model in models))

    def series(column: Column, labels: Sequence[Label]) -> pd.Series:
        values = np.array(labels, dtype=object if isinstance(labels[0], str) else None)
        return pd.Series(
            values[column.codes[rows]], name=column.name, dtype=values.dtype, copy=False
        )

    labels: dict[Column | None, pd.Series] = {
        column: series(column, [typed[text] for text in classes.of(column)]) for column in labelled
    }
    groups = [series(column, column.texts) for column in others.get("groups", ())]
    by = [
        pd.Series(pd.Categorical(classes.subgroups(c)).take(c.codes[rows]), name=c.name)
        for c in others.get("by", ())
    ]
    unused = [f"Columnas sin usar: {named(c.name for c in choice.unused)}."] * bool(choice.unused)
    return Predictions(
        name=files[0].name if files[0] else "archivo abierto",
        paths=tuple(file.absolute() for file in files if file),
        y_true=labels[classes.truth],
        models={
            model.name: (labels.get(model.prediction), _scores(model, typed, rows))
            for model in models
        },
        groups=next(iter(groups), None),
        by=pd.concat(by, axis=1) if len(by) > 1 else next(iter(by), None),
        labels=tuple(sorted(set(typed.values()))),
        summary=summary,
        notes=(*summary, *unused, *classes.notes),
        scores_requested=scores_requested,
    )


def _scores(model: Model, typed: dict[str, Label], rows: IntArray | slice) -> ScoreTable | None:
    values = [column.scores()[rows] for column in model.scores]
    if labels := [typed[name] for name in model.scores.values() if name]:
        table = np.column_stack(values)
        table = special.softmax(table, axis=1) if model.has_logits else table
        return pd.DataFrame(table, columns=pd.Index(labels, name=CLASS_AXIS), copy=False)
    return pd.Series(values[0], name=model.columns[-1].name, copy=True) if values else None
