"""Qué clase nombra cada columna de una tabla: «sí», «Sí», «p_sí» o «P(clase=sí)»."""

import re
from collections.abc import Sequence
from itertools import dropwhile, product
from typing import Any

from ..text import fold, strip_accents
from .classes import Label, Labels

_PROBABILITY = {"p", "prob", "proba", "probabilidad", "probability", "de", "clase", "class"}


def header_classes(header: Sequence[Any], classes: Labels) -> list[Any] | None:
    """La clase de cada columna, si entre todas nombran todas las ``classes``.

    Lo que todos los nombres tienen en común, delante o detrás, no cuenta. Una columna que no es
    de ninguna de las clases es la de otra, que falta en la muestra.

    >>> header_classes(["p_Sí", "p_no"], ("no", "sí")), header_classes(["1", "0", "2"], (0, 1))
    (['sí', 'no'], [1, 0, 2])
    """
    if set(classes) <= set(header):
        return list(header)
    known = {_key(label): label for label in classes}
    names = [str(column) for column in header]
    for start, end in product(_shared_lengths(names), _shared_lengths([n[::-1] for n in names])):
        stems = [name[start : len(name) - end] for name in names]
        keys = [_key(stem) for stem in stems]
        if len(known) == len(classes) and known.keys() <= set(keys) and len(set(keys)) == len(keys):
            found = [known.get(key, stem) for key, stem in zip(keys, stems, strict=True)]
            if isinstance(classes[0], str) or len(found) == len(classes):
                return found
            # En «col_1, col_2, col_3», los números pueden ser puestos y no clases.
            if not (start or end) and all(re.fullmatch(r"-?\d+", key) for key in keys):
                return [known.get(key, int(key)) for key in keys]
    return None


def names_another_class(column: Any, own: Label, classes: Labels) -> bool:
    """¿Nombra la columna una clase distinta de la que se le asigna?"""
    if column in classes:
        return bool(column != own)
    text = _spaced(column)
    named = [label for label in classes if _spaced(label).strip() and _spaced(label) in text]
    # «p_no_spam» nombra «no_spam», y no «spam».
    return bool(named) and (
        own not in named or any(_spaced(own) in _spaced(label) != _spaced(own) for label in named)
    )


def is_class_header(name: Any, classes: Labels) -> bool:
    """¿Dice el nombre una clase y, como mucho, que es su probabilidad? «modelo_0» no lo dice."""
    if not isinstance(name, str):
        return False
    stem = list(dropwhile(_PROBABILITY.__contains__, words(name)))
    return any(stem == words(label) for label in classes)


def words(name: Any) -> list[str]:
    """Las palabras y los números de un nombre.

    >>> words("Predicción_2"), words("yPred")
    (['prediccion', '2'], ['y', 'pred'])
    """
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", strip_accents(str(name)))
    return re.findall(r"[^\W\d_]+|(?<![^\W_])-\d+|\d+", text.casefold())


def _shared_lengths(names: list[str]) -> list[int]:
    """Las longitudes de los comienzos que comparten todos los nombres."""
    return [n for n in range(min(map(len, names))) if len({name[:n] for name in names}) == 1]


def _spaced(name: Any) -> str:
    return f" {' '.join(words(_key(name) if isinstance(name, bool) else name))} "


def _key(name: Any) -> str:
    key = fold(str(name))
    return {"true": "1", "false": "0"}.get(key, re.sub(r"(?<=\d)\.0$", "", key))
