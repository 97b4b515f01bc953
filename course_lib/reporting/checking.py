"""De las columnas recibidas a unos ``Cases`` comprobados, sin adivinar nada."""

import math
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import FloatArray, IntArray, Seed, random_generator
from ..confusion import confusion_matrix
from ..consistency import contradiction
from ..display import counted, level_text, named
from ..inference.checks import check_fraction
from ..labels import (
    Column,
    Labels,
    as_pandas,
    check_same_rows,
    class_scores,
    column_names,
    encode,
    factorize,
    group_codes,
    header_classes,
    is_table,
    is_zero_one,
    logits_note,
    numbers,
    positive_label,
    vector,
)
from ..progress import announce
from ..text import fold
from .cases import (
    Cases,
    Coded,
    Model,
    Scores,
    categorical,
    column_of,
    in_unit_range,
    sums_to_one,
    taken,
)
from .phrases import POSITIVE_OPTION, called
from .sources import Given

MAX_CASES, MAX_SUBGROUPS = 20_000_000, 100
_SLOW_ROWS = 3_000_000
_NO_SCORES = "Faltan el AUC, las curvas y la calibración."


def checked(given: Given) -> Cases:
    return _Checker(given).cases()


def checked_seed(rng: Seed) -> int:
    """Un entero, que se puede repetir en cada cálculo y citar en los métodos."""
    drawn = int(random_generator(rng).integers(2**31))
    return rng if isinstance(rng, int) else drawn


def checked_level(level: float) -> float:
    """Con ``level=0.05``, casi cualquier diferencia saldría concluyente."""
    level = check_fraction(level, "level", 0.95)
    if level < 0.5:
        raise ValueError(
            "--nivel (level= en Python) es el nivel de confianza, no el de significación: para "
            f"pruebas al {level_text(level)}, indica {1 - level:g}."
        )
    return level


class _Checker:
    """Aprende las clases y, modelo a modelo, decide sus respuestas y anota lo que supone."""

    def __init__(self, given: Given) -> None:
        self.given, self.threshold = given, given.threshold
        self.cut: float | None = None
        self.thresholded: list[str] = []
        self.notes, self.warnings = list(given.notes), list(given.warnings)
        columns = {"y_true": given.y_true}
        columns |= {self._argument("y_pred", n): c for n, c in given.predictions.items()}
        others = {self._argument("scores", n): c for n, c in given.scores.items()}
        others |= {f"by ({name})": column for name, column in given.breakdowns.items()}
        check_same_rows({**columns, **others, "groups": given.groups, "counts": given.counts})
        codes, classes = encode(columns, given.labels)
        if len(classes) == 1 and is_zero_one(classes):
            only = int(classes[0])
            codes = [column + only for column in codes]
            classes = (False, True) if isinstance(classes[0], bool) else (0, 1)
        self.classes: Labels = classes
        self.true, *answers = (categorical(column, classes) for column in codes)
        self.answers = dict(zip(given.predictions, answers, strict=True))
        self.real = tuple(classes[code] for code in np.flatnonzero(np.bincount(codes[0])))
        # Una predicción suelta de otra clase no convierte el problema en multiclase.
        self.pair = next((pair for pair in (classes, self.real) if len(pair) == 2), None)
        self.positive = given.positive
        if self.positive is not None or is_zero_one(classes):
            self.positive = positive_label(classes, self.positive)

    def cases(self) -> Cases:
        given = self.given
        if len(self.true) * len(given.names) >= _SLOW_ROWS:
            announce("Comprobando las predicciones")
        scores = {name: self._consistent(name, self._scores(name)) for name in given.names}
        answers = {name: self._answers(name, scores[name]) for name in given.names}
        # Al elegir la mayor puntuación pueden aparecer clases que no estaban.
        used = [label for column in answers.values() for label in column.unique().tolist()]
        labels = type(self.classes)(dict.fromkeys([*self.classes, *used]))
        rows = slice(None) if given.counts is None else _repeated(given.counts)
        codes, _ = encode({"y_true": self.true} | {f"«{n}»": c for n, c in answers.items()}, labels)
        true, *columns = (categorical(column[rows], labels) for column in codes)
        groups = None if given.groups is None else group_codes(given.groups)[0]
        if groups is not None and given.counts is not None:
            groups = group_codes(groups[rows])[0]
        # Para compararlas, todas las tablas llevan las mismas columnas y en el mismo orden.
        header = [*dict.fromkeys(c for x in scores.values() for c in getattr(x, "columns", ()))]
        models = {}
        for name, predicted in zip(given.names, columns, strict=True):
            kept, table = scores[name], None
            if kept is not None and self.positive is not None:
                kept = column_of(kept, self.positive)
                table = _saturated(scores[name], kept, labels, rows)
            elif isinstance(kept, pd.DataFrame) and list(kept.columns) != header:
                kept = kept.reindex(columns=header, fill_value=0.0)
            matrix = confusion_matrix(
                true, predicted, labels=labels, positive=self.positive, groups=groups
            )
            models[name] = Model(predicted, taken(kept, rows), matrix, table)
        by = {name: _subgroups(column, name, rows) for name, column in given.breakdowns.items()}
        notes, warnings = (tuple(dict.fromkeys(texts)) for texts in (self.notes, self.warnings))
        origin = given.out_of_fold, self.cut, tuple(self.thresholded)
        return Cases(true, labels, self.positive, models, groups, by, notes, warnings, *origin)

    def _argument(self, kind: str, name: str) -> str:
        """Cómo se llama una columna en un mensaje de error."""
        if self.given.names in (("A",), ("A", "B")):
            return kind + "_b" * (name == "B")
        return f"{kind}[{name!r}]"

    def _whose(self, name: str) -> str:
        return f" del modelo {called(name)}" if len(self.given.names) > 1 else ""

    def _scores(self, name: str) -> Scores | None:
        raw = self.given.scores.get(name)
        argument = self._argument("scores", name)
        if raw is None:
            return None
        header = column_names(raw)
        if is_table(raw):
            labels = self._column_labels(raw, header)
            _, table, classes = class_scores(self.true, raw, labels, name=argument)
            if self.positive is not None and self.positive not in classes:
                raise ValueError(f"{argument} no tiene columna para «{self.positive}». Añádela.")
            self.warnings += filter(None, [logits_note(raw)])
            if labels is not None and name not in self.answers:
                self._check_order(table, classes, argument)
            return pd.DataFrame(table, columns=list(classes), copy=False)
        values = numbers(vector(raw, argument), argument)
        owner = header[0] if header else None
        if owner in self.classes and owner != self.positive:
            return self._completed(values, owner)
        if self.positive is not None:
            if owner != self.positive:
                self.notes.append(f"La puntuación se ha tomado como la de «{self.positive}».")
            return values
        doubt = (
            f"No se sabe de qué clase es la probabilidad: indícala con {POSITIVE_OPTION}. Las "
            f"clases son {named(self.classes)}."
        )
        if not (self.given.scores_optional and name in self.answers and self.threshold is None):
            raise ValueError(doubt)
        self.warnings.append(f"{_NO_SCORES} {doubt}")
        return None

    def _column_labels(self, table: Column, header: list[Any]) -> Column | None:
        """Si la tabla nombra sus columnas, ``labels`` solo da el orden en que se muestran."""
        if header and header_classes(header, self.real):
            return None
        if isinstance(table, pd.DataFrame) and set(table) == set(self.classes):
            return sorted(self.classes)  # Las clases son 0, 1, 2..., como sus columnas.
        if self.given.labels is not None:
            order = named(self.given.labels)
            self.notes.append(f"Las columnas de puntuaciones se han tomado como las de {order}.")
        return self.given.labels

    def _check_order(self, table: FloatArray, classes: Labels, argument: str) -> None:
        """Sin predicciones con que cotejarlas, ¿van las columnas como las da scikit-learn?"""
        top, usual = table.argmax(axis=1), tuple(sorted(classes))
        as_told, as_usual = (
            np.asarray(categorical(top, order)) == np.asarray(self.true)
            for order in (classes, usual)
        )
        if as_usual.sum() - as_told.sum() > 2 * math.sqrt(np.sum(as_usual != as_told)):
            raise ValueError(
                f"Las columnas de {argument} aciertan mucho más si son las de {named(usual)}, "
                "como en predict_proba, que en el orden de labels. Ponles nombre: "
                f"pd.DataFrame({argument}, columns=modelo.classes_)."
            )

    def _completed(self, values: FloatArray, owner: Any) -> pd.DataFrame:
        """Con dos clases, la probabilidad de una da la de la otra."""
        if self.pair is None or owner not in self.pair or not in_unit_range(values):
            raise ValueError(
                f"Solo hay puntuaciones de «{owner}». Elígela con {POSITIVE_OPTION} o añade una "
                "columna por clase."
            )
        other = self.pair[1 - self.pair.index(owner)]
        self.notes.append(f"La probabilidad de «{other}» es 1 menos la de «{owner}».")
        return pd.DataFrame({owner: values, other: np.round(1 - values, 15)})

    def _answers(self, name: str, scores: Scores | None) -> Coded:
        if name in self.answers and self.threshold is None:
            return self.answers[name]
        if not self.given.needs_answers:
            return self.true
        if scores is None:
            need = "El umbral necesita" if name in self.answers else "Hacen falta predicciones o"
            argument = self._argument("scores", name)
            raise ValueError(
                f"{need} probabilidades{self._whose(name)}. Indícalas con "
                f"--probabilidad{'-b' * argument.endswith('_b')} ({argument}= en Python)."
            )
        if isinstance(scores, pd.DataFrame) and self.threshold is None:
            binary = scores.shape[1] == 2 and None not in (self.positive, self.pair)
            if not (binary and sums_to_one(scores)):
                return self._highest(name, scores)
        if name in self.answers:
            self.notes.append("Como se ha indicado un umbral, no se usa la columna de predicción.")
        self.thresholded.append(name)
        return self._cut(scores)

    def _highest(self, name: str, scores: pd.DataFrame) -> Coded:
        values = scores.to_numpy()
        is_top = values == values.max(axis=1, keepdims=True)
        whose = self._whose(name) * bool(self.answers)
        self.notes.append(f"Se predice la clase con la mayor puntuación{whose}.")
        if ties := int(np.count_nonzero(is_top.sum(axis=1) > 1)):
            self.warnings.append(
                f"En {counted(ties, 'caso')} empatan varias clases con la mayor puntuación"
                f"{self._whose(name)}, y se ha tomado la de la primera columna."
            )
        return categorical(is_top.argmax(axis=1), tuple(scores.columns))

    def _cut(self, scores: Scores) -> Coded:
        if self.pair is None:
            raise ValueError(
                f"Un umbral decide entre dos clases, y aquí hay {len(self.classes)}: "
                f"{named(self.classes)}. Usa una columna de predicción o una probabilidad por "
                "clase, sin umbral."
            )
        if self.positive not in self.pair:
            raise ValueError(
                f"El umbral necesita la clase positiva: indícala con {POSITIVE_OPTION}. Las "
                f"clases son {named(self.pair)}."
            )
        values = column_of(scores, self.positive)
        self.cut = _checked_threshold(self.threshold, values)
        code = self.pair.index(self.positive)
        return categorical(np.where(values >= self.cut, code, 1 - code), self.pair)

    def _consistent(self, name: str, scores: Scores | None) -> Scores | None:
        """Sin una columna que contradice a las predicciones aún hay informe, si no decide ella."""
        if scores is None or name not in self.answers:
            return scores
        is_column = not is_table(self.given.scores[name])
        labels = tuple(scores.columns) if isinstance(scores, pd.DataFrame) else self.classes
        if not set(self.answers[name].unique()) <= set(labels):
            return scores
        argument = self._argument("scores", name)
        cause = contradiction(
            self.answers[name], scores, positive=self.positive, labels=labels, name=argument
        )
        if cause and not (is_column and self.threshold is None):
            raise ValueError(cause)
        if cause:
            self.warnings.append(f"{_NO_SCORES} {cause}")
        return None if cause else scores


def _saturated(
    scores: Scores | None, positive: FloatArray, labels: Labels, rows: IntArray | slice
) -> pd.DataFrame | None:
    """La tabla de probabilidades, si la de la clase positiva llega a rozar el 1."""
    if not isinstance(scores, pd.DataFrame) or positive.max() < 1 - 1e-4:
        return None
    table = scores.reindex(columns=list(labels), fill_value=0.0)
    return table.iloc[rows].reset_index(drop=True) if sums_to_one(table) else None


def _checked_threshold(threshold: float | None, values: FloatArray) -> float:
    option = "--umbral (threshold= en Python)"
    if threshold is None:
        if not in_unit_range(values):
            raise ValueError(
                f"Las puntuaciones van de {values.min():g} a {values.max():g}: no son "
                f"probabilidades y 0.5 no es un corte natural. Indica uno con {option}."
            )
        return 0.5
    if not isinstance(threshold, Real) or not math.isfinite(threshold):
        raise ValueError(f"{option} debe ser un número finito, no {threshold!r}.")
    if in_unit_range(values) and not 0 <= threshold <= 1:
        raise ValueError(f"Las puntuaciones van de 0 a 1: {option} no puede ser {threshold:g}.")
    return threshold


def _repeated(counts: Column) -> IntArray:
    """Cada fila, tantas veces como casos representa."""
    times = numbers(vector(counts, "counts"), "counts")
    if times.min() < 0 or np.any(times % 1) or not times.any():
        raise ValueError(
            "counts dice cuántos casos representa cada fila: son enteros, ninguno negativo y no "
            "todos cero. Un informe no admite pesos, porque sus intervalos dependen de los casos."
        )
    if times.sum() > MAX_CASES:
        raise ValueError(
            f"Hay {times.sum():.0f} casos, y un informe admite {MAX_CASES // 10**6} millones. "
            "cl.interval sirve para una matriz de cualquier tamaño."
        )
    return np.repeat(np.arange(len(times)), times.astype(np.intp))


def _subgroups(column: Column, name: str, rows: IntArray | slice) -> Coded:
    """En el orden de sus categorías, si es una categórica, o de menor a mayor."""
    codes, values = factorize(column := as_pandas(column), f"by ({name})")
    if len(values) > MAX_SUBGROUPS:
        raise ValueError(
            f"«{name}» tiene {len(values)} valores distintos, y un desglose admite "
            f"{MAX_SUBGROUPS}. Si es una cantidad, agrúpala en tramos (con pd.cut, por ejemplo); "
            "si identifica al paciente o al cliente, lo que buscas es --grupo (groups= en Python)."
        )
    dtype = getattr(column, "dtype", None)
    declared = dtype if isinstance(dtype, pd.CategoricalDtype) else None
    texts = pd.Series([value for value in values if isinstance(value, str)], dtype=object)
    if declared is None and len(alike := texts[texts.map(fold).duplicated(keep=False)]):
        raise ValueError(
            f"En «{name}», {named(alike)} solo se distinguen en mayúsculas, tildes o espacios. "
            'Escríbelos igual o, si son subgrupos distintos, pasa la columna con dtype="category".'
        )
    return pd.Categorical(values, dtype=declared).take(codes[rows]).remove_unused_categories()
