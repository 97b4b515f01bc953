"""Empareja las puntuaciones con las clases: por su nombre, nunca por orden alfabético."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray, correlation
from ..display import listing
from .classes import Label, Labels, positive_label
from .columns import Column, as_pandas, check_same_rows, column_names, numbers
from .encoding import class_names, encode
from .headers import header_classes, is_class_header, names_another_class


class BinaryScores(NamedTuple):
    """Qué filas son positivas y qué puntuación de esa clase recibe cada una."""

    is_positive: BoolArray
    scores: FloatArray
    positive: Label
    labels: Labels


class ScoreTable(NamedTuple):
    """Una columna de puntuaciones por clase; ``codes`` es la columna de la clase real."""

    codes: IntArray
    scores: FloatArray
    labels: Labels


def is_table(scores: Any) -> bool:
    """¿Hay varias columnas de puntuaciones, o una sola?"""
    if isinstance(scores, list | tuple):
        return bool(scores) and np.size(scores[0]) > 1
    shape: tuple[int, ...] = getattr(scores, "shape", ())
    return len(shape) > 1 and shape[1] > 1


def hard_scores_note(scores: Any) -> str | None:
    """Un aviso si las puntuaciones son dos enteros, como los ceros y unos de ``predict``."""
    if isinstance(scores, list | tuple) and len(np.unique(scores[:20])) > 2:
        return None
    values = np.asarray(scores.toarray() if hasattr(scores, "toarray") else scores, dtype=float)
    if (values.flat[:20] % 1).any() or len(found := np.unique(values)) != 2 or (found % 1).any():
        return None
    return (
        f"Las puntuaciones solo valen {found[0]:g} o {found[1]:g}, como unas predicciones: el "
        "resultado describe un único umbral. Si vienen de predict, usa predict_proba."
    )


def may_be_logits(table: FloatArray) -> bool:
    """Con más de dos clases, ¿ordenaría un softmax de otro modo los casos de cada columna?"""
    table = table[:: 1 + len(table) // 2000]
    if table.shape[1] < 3 or _are_amounts(table):
        return False
    return bool(np.ptp(np.logaddexp.reduce(table, axis=1)) > 0.05)


def _are_amounts(table: FloatArray) -> bool:
    """Probabilidades, porcentajes o votos."""
    if table.min() < 0:
        return False
    sums = table.sum(axis=1)
    return bool(table.max() <= 1 or np.ptp(sums) < 0.1 * sums.mean() or not (table % 1).any())


def logits_note(scores: Any) -> str | None:
    if not is_table(scores) or _says_logits(scores) or not may_be_logits(numbers(scores, "scores")):
        return None
    return (
        "Las puntuaciones no son probabilidades, y cada columna se ha medido por separado. Si son "
        "logits, como los de una red, solo valen frente a las demás de su fila: pasa "
        "scipy.special.softmax(scores, axis=1), o la salida de predict_proba."
    )


def _says_logits(scores: Any) -> bool:
    header = column_names(scores)
    return bool(header) and all("logit" in str(name).lower() for name in header)


def score_notes(
    y_true: Any, scores: Any, positive: Label | None, *, by_class: bool = True
) -> tuple[str, ...]:
    """El aviso de unas puntuaciones que parecen predicciones, logits o las de otra clase.

    Sin ``by_class``, solo se van a comparar entre sí las de cada fila.
    """
    note = hard_scores_note(scores)
    if by_class and not note:
        note = logits_note(scores) if is_table(scores) else _reversed_note(y_true, scores, positive)
    return (note,) if note else ()


def _reversed_note(y_true: Any, scores: Any, positive: Label | None) -> str | None:
    """¿Puntúan los positivos más de cuatro errores típicos por debajo de los demás?"""
    positive = 1 if positive is None else positive
    some = slice(None, None, 1 + len(scores) // 2000)
    columns = (
        c if isinstance(c, list) or hasattr(c, "__array__") else [*c] for c in (y_true, scores)
    )
    true, values = (np.ravel(as_pandas(column[some])) for column in columns)
    if not correlation(true == positive, values) * np.sqrt(len(values)) < -4:
        return None
    return (
        f"Los casos de {positive!r} reciben las puntuaciones más bajas: parecen las de otra clase. "
        "predict_proba ordena sus columnas como modelo.classes_."
    )


def binary_scores(
    y_true: Column,
    scores: Column,
    positive: Label | None = None,
    *,
    labels: Column | None = None,
    probabilities: bool = False,
    both_classes: bool = True,
    name: str = "scores",
) -> BinaryScores:
    """La clase positiva frente al resto. De una tabla de puntuaciones toma su columna."""
    if is_table(scores):
        codes, values, classes = class_scores(
            y_true, scores, labels, probabilities=probabilities, name=name
        )
        positive = positive_label(classes, positive, or_else=" o, si se admite, usa average=")
        values = values[:, classes.index(positive)]
    else:
        values = _checked_numbers(y_true, scores, probabilities, name).reshape(-1)
        (codes,), classes = encode({"y_true": y_true}, labels)
        if both_classes and len(classes) == 1:
            raise ValueError(_one_class_message(classes[0]))
        positive = positive_label(classes, positive)
        header = [column for column in column_names(scores) if isinstance(column, str)]
        if is_class_header(title := getattr(scores, "name", None), classes):
            header = [str(title)]
        if header and names_another_class(header[0], positive, classes):
            raise ValueError(
                f"La única columna de {name} es la de {header[0]!r}, pero la clase positiva es "
                f"{positive!r}. Pasa su columna, la tabla entera o, si el nombre engaña, un array."
            )
    is_positive = codes == (classes.index(positive) if positive in classes else -1)
    if both_classes and not is_positive.any():
        raise ValueError(f"y_true no tiene ningún caso de {positive!r}. Hace falta al menos uno.")
    if both_classes and is_positive.all():
        raise ValueError(_one_class_message(positive))
    return BinaryScores(is_positive, values, positive, classes)


def class_scores(
    y_true: Column,
    scores: Column,
    labels: Column | None = None,
    *,
    probabilities: bool = False,
    name: str = "scores",
) -> ScoreTable:
    """Una tabla cuyas columnas nombran ``labels`` o el propio DataFrame.

    Las que se llaman «logit» pasan por un softmax.
    """
    scores = as_pandas(scores)
    values = _checked_numbers(y_true, scores, False, name)
    if not is_table(values):
        raise ValueError(f"{name} debe ser una tabla con una columna por clase.")
    if _says_logits(scores) and not _are_amounts(values):
        values = np.exp(values - np.logaddexp.reduce(values, axis=1, keepdims=True))
    values = _as_probabilities(values, name) if probabilities else values
    classes = _column_classes(y_true, scores, labels, name, width=values.shape[1])
    (codes,), _ = encode({"y_true": y_true}, classes)
    if probabilities:
        _check_rows_sum_to_one(values, name)
    elif len(classes) == 2 and not _are_amounts(values) and np.ptp(values.sum(axis=1)) > 1e-6:
        values = values - values[:, ::-1]  # De dos logits, solo su diferencia ordena los casos.
    return ScoreTable(codes, values, classes)


def outcome_probabilities(
    y_true: Column,
    scores: Column,
    positive: Label | None = None,
    *,
    labels: Column | None = None,
    name: str = "scores",
) -> tuple[IntArray, FloatArray]:
    """Lo que ocurrió y la probabilidad de cada resultado: las clases, o el resto y la positiva."""
    if not is_table(scores):
        outcome, chance, *_ = binary_scores(
            y_true,
            scores,
            positive,
            labels=labels,
            probabilities=True,
            both_classes=False,
            name=name,
        )
        return outcome.astype(np.intp), np.stack([1 - chance, chance]).T
    codes, table, classes = class_scores(y_true, scores, labels, probabilities=True, name=name)
    if positive is None:
        return codes, table
    column = classes.index(positive_label(classes, positive))
    chance, rest = table[:, column], np.delete(table, column, axis=1).sum(axis=1)
    # Restar de 1 perdería una probabilidad de 1e-20; sumar unas redondeadas, el redondeo.
    rest = np.where(np.abs(rest + chance - 1) < 1e-6, rest.clip(max=1), 1 - chance)
    return (codes == column).astype(np.intp), np.column_stack([rest, chance])


def _checked_numbers(y_true: Column, scores: Column, probabilities: bool, name: str) -> FloatArray:
    check_same_rows({"y_true": y_true, name: scores})
    remedy = " Si son etiquetas, pasa la salida de predict_proba o de decision_function."
    values = numbers(scores, name, remedy=remedy)
    if values.ndim > 2:
        raise ValueError(f"{name} debe ser una columna o una tabla; su forma es {values.shape}.")
    return _as_probabilities(values, name) if probabilities else values


def _as_probabilities(values: FloatArray, name: str) -> FloatArray:
    """Exige valores entre 0 y 1, y perdona lo que se sale por un error de redondeo."""
    low, high = values.min(), values.max()
    if low < -1e-6 or high > 1 + 1e-6:
        raise ValueError(
            f"{name} debe contener probabilidades, entre 0 y 1, pero va de {low:.7g} a "
            f"{high:.7g}. Usa predict_proba; si son porcentajes, divídelos entre 100."
        )
    return values.clip(0, 1) if low < 0 or high > 1 else values


def _column_classes(
    y_true: Column, scores: Column, labels: Column | None, name: str, *, width: int
) -> Labels:
    header = column_names(scores)
    if labels is not None:
        classes = class_names(labels)
        if len(classes) != width:
            raise ValueError(
                f"labels nombra {len(classes)} clases y {name} tiene {width} columnas."
            )
        if header:
            _check_same_order(header, classes, name)
        return classes
    _, classes = encode({"y_true": y_true})
    if header:
        named = header_classes(header, classes)
        if named is None:
            raise ValueError(
                f"y_true contiene {listing(label for label in classes if label not in header)}, "
                f"pero las columnas de {name} son {listing(header)}. Llama a cada una como su "
                "clase, o di en labels= de qué clase es cada una."
            )
        return class_names(named, f"la cabecera de {name}")
    if set(classes) != set(range(width)):
        raise ValueError(
            f"No se sabe a qué clase corresponde cada columna de {name}. Nómbralas con "
            f"pd.DataFrame({name}, columns=modelo.classes_) o con labels=modelo.classes_. En "
            f"y_true hay {listing(classes)}."
        )
    return tuple(sorted(classes))


def _check_same_order(header: list[Any], classes: Labels, name: str) -> None:
    named = header_classes(header, classes)
    pairs = zip(header, classes, strict=True)
    if tuple(named) != classes if named else any(names_another_class(*p, classes) for p in pairs):
        raise ValueError(
            f"labels ({listing(classes)}) y las columnas de {name} ({listing(header)}) nombran "
            "las clases en distinto orden. Escribe labels en el orden de las columnas o, si sus "
            f"nombres no son de clases, pasa {name}.to_numpy()."
        )


def _check_rows_sum_to_one(values: FloatArray, name: str) -> None:
    # Admite lo que pierden unas probabilidades redondeadas a dos decimales.
    tolerance = min(0.005 * values.shape[1], 0.05) + 1e-9
    sums = values.sum(axis=1)
    worst = int(np.abs(sums - 1).argmax())
    if abs(sums[worst] - 1) > tolerance:
        raise ValueError(
            f"Cada fila de {name} debe sumar 1, pero la de la posición {worst} suma "
            f"{sums[worst]:g}. Comprueba que hay una columna por cada clase."
        )


def _one_class_message(label: Label) -> str:
    return f"y_true tiene una sola clase, {label!r}. Hacen falta casos positivos y negativos."
