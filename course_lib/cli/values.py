"""Lee los valores de las opciones. Llegan como texto para admitir «0,5» y errar en español."""

from __future__ import annotations

import math
import re
import secrets
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from ..display import named, quote
from ..text import fold

if TYPE_CHECKING:
    from ..files.classes import Spellings

T = TypeVar("T")

_SPELLINGS: dict[str, Spellings] = {"unir": "merge", "separar": "keep"}
# Con menos cifras, basta probar semillas hasta dar con la que produce lo que se ha repartido.
_SAFE_DIGITS = 20
_DRAWN_DIGITS = 36


def option(names: str, value: str | None, description: str) -> Any:
    """Una opción de Typer: sus nombres, cómo se llama su valor en la ayuda y qué indica."""
    return typer.Option(*names.split(), metavar=value, help=description)


def choice(text: str | None, flag: str, meanings: Mapping[str, T]) -> T | None:
    """Lo que significa esa palabra, se escriba con mayúsculas y tildes o sin ellas."""
    if text is not None and fold(text) not in meanings:
        raise typer.BadParameter(f"{flag} admite {named(meanings)}, y no {quote(text)}.")
    return None if text is None else meanings[fold(text)]


def spellings(text: str | None) -> Spellings | None:
    return choice(text, "--grafias", _SPELLINGS)


def secret_seed(text: str | None) -> int:
    """La semilla indicada o, si falta, una que nadie puede adivinar."""
    if text is None:
        smallest: int = 10 ** (_DRAWN_DIGITS - 1)
        return smallest + secrets.randbelow(9 * smallest)
    seed = whole(text, "--semilla")
    if len(str(seed)) < _SAFE_DIGITS:
        print(
            "Aviso: una semilla tan corta se encuentra probando, y con ella, todas las respuestas. "
            "Para calificar de verdad, quita --semilla.",
            file=sys.stderr,
        )
    return seed


def number(text: str, option: str) -> float:
    """Un número con punto o coma decimal, o un porcentaje."""
    from ..files.cells import parse_number

    value = parse_number(text)
    if not math.isfinite(value):
        raise typer.BadParameter(f"{option} espera un número, como 0,5, y no {quote(text)}.")
    return value


def amount(text: str, option: str) -> float:
    """Un coste. «1.000» se rechaza: tanto puede ser uno como mil."""
    from ..files.cells import MAYBE_THOUSANDS

    if MAYBE_THOUSANDS.fullmatch(text.strip()):
        raise typer.BadParameter(
            f"En {option}, {quote(text)} puede llevar decimales o millares. Escríbelo sin "
            "separador de millares, o con otro número de decimales."
        )
    return number(text, option)


def whole_numbers(text: str, option: str) -> set[int]:
    """Una lista de enteros y de tramos, como «1-4,9»."""
    found: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:-\s*([0-9]{1,3})\s*)?", part)
        span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else ()
        if not span:
            raise typer.BadParameter(f"{option} espera una lista como 1-4,9, y no {quote(text)}.")
        found.update(span)
    return found


def whole(text: str, option: str) -> int:
    """Un entero que no sea negativo."""
    if not re.fullmatch(r"[0-9]{1,40}", text.strip()):
        raise typer.BadParameter(f"{option} espera un entero sin signo, y no {quote(text)}.")
    return int(text)
