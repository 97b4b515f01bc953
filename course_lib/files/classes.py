"""Decide qué textos son la misma clase, y rechaza los que no son ninguna."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from ..arrays import FloatArray
from ..display import joined, named, quote
from ..labels import MAX_CLASSES, Label
from ..text import fold
from .cells import (
    BEFORE_DELETING,
    FRACTION,
    INTEGER,
    NO_ANSWER,
    is_number,
    label_text,
    parse_number,
)
from .columns import Column
from .names import name_key
from .options import AS_IS, SCORES, Suspicions
from .sources import Text

Spellings = Literal["merge", "keep"]

_BOOLEANS = dict.fromkeys(["True", "TRUE", "true", "VERDADERO"], True) | dict.fromkeys(
    ["False", "FALSE", "false", "FALSO"], False
)
_BITS = {"0": 0, "1": 1} | {text: int(value) for text, value in _BOOLEANS.items()}
_LOOKS_MISSING = NO_ANSWER | {"none"}  # «None» es a menudo una clase: ninguna de las otras
#: Los números y las palabras con los que programas y encuestas marcan un caso sin etiqueta.
_NO_LABEL = re.compile(r"-[12]|-100|-?9{1,4}|88|255")
_UNLABELLED = re.compile(r"sin(etiquetar?|clasificar)|unlabell?ed|pendiente|\W?pad\W?")
_OTHER_COLUMNS = "--real y --prediccion (y_true= e y_pred= en Python)"
_LONGEST_SCALE = 11  # una nota de 0 a 10


class Classes:
    """Las clases reales del archivo y la clase que le corresponde a cada texto."""

    def __init__(
        self,
        truth: Column,
        spellings: Spellings | None,
        ordinal: bool = False,
        suspicions: Suspicions | None = None,
    ) -> None:
        self.truth, self._is_ordinal = truth, ordinal
        self.suspicions = suspicions or Suspicions()
        self.notes: list[str] = []
        self._spellings = spellings
        self._by_key = self._settled(truth, _sizes(truth))
        self.names = [name for names in self._by_key.values() for name in names]
        self._known = set(self.names)
        if odd := [name for name in self.names if name.lower() in _LOOKS_MISSING]:
            self.notes.append(
                f"En {quote(truth.name)} cuenta como clase {named(odd)}. Si quiere decir "
                "que falta el dato, complétalo: borrar esas filas puede sesgar el resultado."
            )

    def find(self, text: str) -> str | None:
        """La clase real que se escribe así, o la única que solo cambia en la grafía."""
        if text in self._known:
            return text
        text = label_text(text)
        # Un modelo de Hugging Face que no conoce sus clases llama «LABEL_1» a la clase 1.
        similar = self._by_key.get(fold(text)) or self._by_key.get(text.removeprefix("LABEL_"), [])
        if text in similar:
            return text
        if not similar and text in _BITS and _BITS.keys() >= self._known:
            similar = [name for name in self.names if _BITS[name] == _BITS[text]][:1]
        return similar[0] if len(similar) == 1 else None

    def model_name(self, words: str) -> str:
        """Esas palabras, menos el nombre de la clase real: en «pred_churn», no es el del modelo."""
        own = name_key(self.truth.name)
        return " ".join(w for w in words.split() if own not in (name_key(w), name_key(words)))

    def of(self, column: Column) -> list[str]:
        """La clase de cada texto de la columna; los que no son ninguna quedan igual."""
        return [self.find(text) or text for text in column.texts]

    def sampled(self, column: Column) -> "np.ndarray[Any, Any]":
        """La clase de cada fila de la muestra."""
        return np.array(self.of(column.sample), dtype=object)[column.sample.codes]

    def check(self, predicted: Column, scored: Collection[str | None] = ()) -> None:
        """Comprueba una columna de predicciones. ``scored`` son las clases con probabilidad."""
        sizes = _sizes(predicted)
        found = {text: self.find(text) for text in sizes}
        unknown = [text for text, name in found.items() if name is None and text not in scored]
        if len(unknown) == 1 and self._is_off_by_one(predicted, unknown[0]):
            raise ValueError(
                f"{quote(self.truth.name)} y {quote(predicted.name)} parecen numerar las clases "
                "una desde 0 y otra desde 1, como pasa tras un argmax. Numéralas igual."
            )
        if not (self._is_ordinal or any(scored)) and self._are_measures(predicted, unknown):
            raise ValueError(
                f"{quote(self.truth.name)} y {quote(predicted.name)} parecen medidas, y no clases. "
                "Eso es un problema de regresión, y aquí solo se evalúan clasificadores. Si son "
                "los niveles de una escala, añade --ordinal (ordinal=True en Python)."
            )
        if self._mixes_codings(predicted):
            self.suspicions.add(
                f"{quote(self.truth.name)} parece llevar las mismas clases con números en unas "
                f"filas y con nombres en otras: {named(self.names)}. Escríbelas siempre igual "
                f"o, si son distintas, {AS_IS}."
            )
        if unknown:
            self._check_unknown(predicted, unknown, sizes)
        for name in self.names:
            if name.lower() in NO_ANSWER and self._is_a_gap(name, predicted):
                self.suspicions.add(_missing(self.truth, name, AS_IS))
        if changes := [f"{quote(t)} como {quote(n)}" for t, n in found.items() if n and n != t]:
            self.notes.append(
                f"En {quote(predicted.name)} se ha leído {joined(changes, 10)}: solo cambia la "
                "forma de escribirlo."
            )

    def check_labelled(self, answers: set[str | None]) -> None:
        """¿Marca algún valor los casos sin etiqueta? ``answers`` es lo que dan los modelos."""
        for name in self.names:
            is_apart = _NO_LABEL.fullmatch(name) and str(int(name) - 1) not in self._known
            is_a_mark = is_apart or _UNLABELLED.fullmatch(fold(name))
            is_unused = name not in answers
            if len(self.names) == 1 and is_unused and (is_a_mark or name.lower() in NO_ANSWER):
                self.suspicions.add(
                    f"{quote(self.truth.name)} solo contiene {quote(name)}: parece un conjunto "
                    "sin etiquetar. Si la clase real está en otro archivo, indícalo con "
                    f"--verdad (truth= en Python); si es esa, {AS_IS}."
                )
            is_skipped = is_unused and len(answers & self._known) > 1 and not self._is_ordinal
            is_no_class = is_apart and int(name) < -99 and name[1:] not in self._known
            if is_no_class or (is_a_mark and is_skipped):
                self.suspicions.add(_missing(self.truth, name, AS_IS))

    def subgroups(self, column: Column) -> list[str]:
        """El subgrupo de cada texto: «Mujer» y «mujer» plantean la misma duda que dos clases."""
        kept = self._settled(column, _counted(column))
        return [text if text in kept[fold(text)] else kept[fold(text)][0] for text in column.texts]

    def _settled(self, column: Column, sizes: Counter[str]) -> dict[str, list[str]]:
        """Las grafías que quedan de cada valor, con la más frecuente por delante."""
        by_key: dict[str, list[str]] = defaultdict(list)
        for text, _ in sizes.most_common():
            by_key[fold(text)].append(text)
        for similar in (texts for texts in by_key.values() if len(texts) > 1):
            if self._spellings is None:
                raise column.error(
                    similar[1],
                    f"{named(similar)} solo se distinguen en mayúsculas, tildes o espacios. Si son "
                    'lo mismo, añade --grafias unir (spellings="merge" en Python); si no, '
                    '--grafias separar (spellings="keep").',
                )
            if self._spellings == "merge":
                self.notes.append(f"Se han unido {named(similar)} en {quote(similar[0])}.")
                del similar[1:]
            else:
                self.notes.append(f"{named(similar)} cuentan por separado.")
        return by_key

    def _mixes_codings(self, predicted: Column) -> bool:
        """Hay tantos números como nombres, y ninguno de muchos errores va de unos a otros."""
        numbers = list(filter(is_number, self.names))
        if not 4 <= len(self.names) == 2 * len(numbers):
            return False
        real, answers = self.sampled(self.truth), self.sampled(predicted)
        crosses = np.isin(real, numbers) != np.isin(answers, numbers)
        return bool(np.sum(real != answers) >= 10 and not crosses.any())

    def _is_off_by_one(self, predicted: Column, unknown: str) -> bool:
        if len(self.names) < 3 or not all(map(INTEGER.fullmatch, [unknown, *self.names])):
            return False
        step = 1 if unknown == "0" else -1 if "0" in self._known else 0
        gaps = self.truth.sample.numbers - predicted.sample.numbers
        return bool(step and np.sum(gaps == step) > 5 + len(gaps) / 2)

    def _are_measures(self, predicted: Column, unknown: list[str]) -> bool:
        """Números con decimales que no son ninguna clase, o que se equivocan como una medida."""
        texts = {*self.names, *predicted.texts}
        if not all(map(is_number, texts)) or self._known <= {"-1", "0", "1"}:
            return False
        if any(map(FRACTION.fullmatch, unknown)):
            if not any(map(FRACTION.fullmatch, self.names)):
                return not all(0 <= parse_number(text) <= 1 for text in unknown)
            if predicted.has(set(unknown)).mean() >= 0.5:
                return True
        levels = np.unique(list(map(parse_number, texts)))
        return len(levels) > (3 if len(unknown) > 1 else 7) and _errs_as_a_regression(
            levels, self.truth.sample.numbers, predicted.sample.numbers
        )

    def _check_unknown(self, predicted: Column, unknown: list[str], sizes: Counter[str]) -> None:
        """Un modelo puede predecir una clase sin casos, pero casi siempre es otra cosa."""
        for text in unknown:
            if similar := self._by_key.get(fold(text)):
                problem = f"{quote(text)} puede ser {named(similar)}. Escribe una de ellas."
                raise predicted.error(text, problem)
            if text.lower() in NO_ANSWER:
                self.suspicions.add(_missing(predicted, text, AS_IS))
            if FRACTION.fullmatch(text) and not any(map(FRACTION.fullmatch, self.names)):
                raise predicted.error(
                    text,
                    f"{quote(text)} parece una probabilidad o una puntuación, y no una clase. Si "
                    f"toda la columna es así, indícala con {SCORES}.",
                )
        advice = f"Escribe las clases igual en las dos, o elige otras con {_OTHER_COLUMNS}."
        if len(self.names) > 1 and len(unknown) == len(sizes):
            raise ValueError(
                f"La columna {quote(predicted.name)} ({named(sizes)}) no comparte ninguna clase "
                f"con la real ({named(self.names)}). {advice}"
            )
        used, frequent = set(self.of(predicted)), max(unknown, key=sizes.__getitem__)
        never = [name for name in self.names if name not in used]
        is_common = sizes[frequent] >= max(2 if len(self.names) == 2 else 5, sizes.total() / 20)
        if never and is_common:
            problem = (
                f"se predice {quote(frequent)}, que no está en {quote(self.truth.name)}, y nunca "
                f"{named(never)}: las dos columnas no parecen usar los mismos nombres. {advice} Si "
                f"de verdad son clases distintas, {AS_IS}."
            )
            self.suspicions.add(predicted.error(frequent, problem))

    def _is_a_gap(self, name: str, predicted: Column) -> bool:
        """Un dato que falta no se predice nunca, o es lo único que el modelo nunca confunde."""
        truth = self.truth
        is_quoted = truth.grid and f'"{name}"'.encode() in truth.grid.text.content
        signs = {text for text in self.names if len(text) == 1 and not text.isalnum()}
        if len(self.names) < 3 or is_quoted or signs > {name}:  # entre otros signos, «-» es uno más
            return False
        if name not in predicted.texts:
            return True
        together = np.array_equal(truth.has({name}), predicted.has({name}))
        return together and not np.array_equal(truth.values(), predicted.values())


def _errs_as_a_regression(levels: FloatArray, truth: FloatArray, predicted: FloatArray) -> bool:
    """¿Son estos valores, que salen de ``levels``, los de una regresión redondeada?

    En ella, acertar no es mucho más frecuente que dar el valor de al lado, y un fallo queda más
    cerca de la verdad que otro caso al azar. Unas clases numeradas, además, empiezan en 0 o en 1.
    """
    steps = np.diff(levels)
    if round(steps.sum() / steps.min()) < _LONGEST_SCALE:
        return False
    real, answers = np.searchsorted(levels, truth), np.searchsorted(levels, predicted)
    sizes, missed = np.bincount(real, minlength=len(levels)), real != answers
    hits = np.sum(~missed & (real != sizes.argmax()))  # sin los muchos ceros de un recuento
    if not missed.any() or hits > 3 * np.sum(abs(real - answers) == 1):
        return False
    quantile = (sizes.cumsum() - sizes / 2) / len(real)
    distance = np.mean((quantile[real] - quantile[answers])[missed] ** 2)  # al azar, 1/6
    is_near = distance < 1 / 8 and len(set(answers)) > 2
    is_near = is_near and _is_no_accident(truth[missed], predicted[missed])
    return bool(levels[0] > 8 * steps.mean() or is_near)


def _is_no_accident(truth: FloatArray, predicted: FloatArray) -> bool:
    """Unos pocos fallos quedan cerca por suerte; en una medida, siguen a la verdad o a su media."""
    (real, shared), (_, said) = np.cov(truth, predicted, bias=True)
    follows = shared > 0 and shared**2 * (len(truth) + 7) > 9 * real * said  # t de Student > 3
    return bool(follows or said < 0.4 * real)


def _sizes(column: Column) -> Counter[str]:
    """Cuántas filas tiene cada texto de una columna de clases, ya comprobada."""
    if len(column.cells[1]) > MAX_CLASSES:
        raise ValueError(
            f"La columna {quote(column.name)} tiene más de {MAX_CLASSES} valores distintos, que "
            "es el límite de clases: parece un identificador, una probabilidad o la medida de un "
            f"problema de regresión. Revisa {_OTHER_COLUMNS}."
        )
    column.check_cells()
    for text in (sizes := _counted(column)):
        if text.lower() in _LOOKS_MISSING and _is_missing(column, text):
            raise _missing(column, text)
    return sizes


def _counted(column: Column) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for text, size in zip(column.texts, np.bincount(column.codes).tolist(), strict=True):
        sizes[text] += size
    return sizes


def _is_missing(column: Column, text: str) -> bool:
    """Un «NA» sin comillas entre clases que las llevan, o entre números, no es una clase."""
    if column.grid is None or not (others := set(column.texts) - {text}):
        return False
    content = column.grid.text.content
    numeric = all(is_number(other) or other in _BOOLEANS for other in others)
    if not numeric and not all(f'"{other}"'.encode() in content for other in others):
        return False
    unquoted = replace(column.grid, text=Text(content.replace(f'"{text}"'.encode(), b'""')))
    return text in map(label_text, unquoted.as_text(column.position).dropna().unique())


def _missing(column: Column, text: str, remedy: str = "dale otro nombre") -> ValueError:
    return column.error(
        text,
        f"{quote(text)} parece un dato que falta. Escribe su valor; si de verdad es una clase, "
        f"{remedy}. {BEFORE_DELETING}",
    )


def typed_labels(texts: Iterable[str]) -> dict[str, Label]:
    """Las clases como booleanos o enteros si todas lo son; si no, como texto.

    >>> typed_labels(["1", "0"]), typed_labels(["1", "01"]), typed_labels(["VERDADERO"])
    ({'1': 1, '0': 0}, {'1': '1', '01': '01'}, {'VERDADERO': True})
    """
    distinct = dict.fromkeys(texts)
    if distinct.keys() <= _BOOLEANS.keys():
        return {text: _BOOLEANS[text] for text in distinct}
    if distinct.keys() <= _BITS.keys():
        return {text: _BITS[text] for text in distinct}
    if all(map(INTEGER.fullmatch, distinct)):
        return {text: int(text) for text in distinct}
    return {text: text for text in distinct}


def find_label(text: str, labels: Sequence[Label]) -> Label:
    """La clase que se escribe así, o la única que solo cambia en la grafía."""
    name = label_text(text)
    typed = typed_labels([name])[name]
    for found in (
        [label for label in labels if str(label) == name or label == typed],
        [label for label in labels if fold(str(label)) == fold(name)],
    ):
        if len(found) == 1:
            return found[0]
    raise ValueError(f"No hay ninguna clase {quote(text)}. Las clases son: {named(labels)}.")
