"""Lo que dice el texto de una celda: una clase, un número o nada que valga."""

import math
import re
import unicodedata
from decimal import Decimal

from ..display import quote

BEFORE_DELETING = (
    "Borra la fila solo si no es un caso (unos totales, una nota): quitar los casos sin dato "
    "sesga el resultado cuando no son como los demás."
)
EMPTY = f"la celda está vacía. Escribe su valor. {BEFORE_DELETING}"
FRACTION = re.compile(r"[+-]?\d*[.,]\d+([eE][+-]?\d+)?|[\d.,]+\s*%")
INTEGER = re.compile(r"0|-?[1-9]\d{0,17}", re.ASCII)
MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
NO_ANSWER = {"na", "n/a", "nan", "null", "<na>", "?", "-", "."}
WITH_THOUSANDS = re.compile(r"[+-]?\d{1,3}([.,\s]\d{3})+([.,]\d+)?")

_NUMBER = re.compile(r"([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+))(?:[eE]([+-]?\d{1,3}))?\s*(%?)")
_WHOLE = re.compile(r"[+-]?(?=.?\d)(0|[1-9]\d{0,17})?([.,]\d+([eE][+-]?\d{1,2})?)?", re.ASCII)
_SPREADSHEET_ERROR = re.compile(r"#[¡¿]?[A-ZÁ/0_]+[!?]|#N/[AD]|#{3,}|Err:\d{3}")
_LIST = re.compile(r"\[['\"{].*[, ]['\"{].*\]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_TAIL = f"[\x80-\xbf{bytes(range(0x80, 0xA0)).decode('cp1252', 'ignore')}]"
_GARBLED = re.compile(f"[ÂÃÐ]{_TAIL}|[à-ð]{_TAIL}{{2}}|\ufffd")


def clean(cell: str) -> str:
    """El texto sin espacios alrededor y con las tildes en una sola forma."""
    return unicodedata.normalize("NFC", cell).strip().strip(" \t\u00a0\u200b\ufeff")


def label_text(cell: str) -> str:
    """El texto de una clase: 1, 1.0 y 1,0 se escriben igual, pero 01 sigue siendo 01.

    >>> [label_text(cell) for cell in ("1.0", "1,0", " 1 ", ",00", "01", "1.5", "NA")]
    ['1', '1', '1', '0', '01', '1.5', 'NA']
    """
    if cell.isascii() and cell.isalnum():
        return cell
    text = clean(cell)
    if _WHOLE.fullmatch(text) and (value := Decimal(text.replace(",", "."))) == int(value):
        return str(int(value))
    return text


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip()) is not None


def has_a_mark(cell: str) -> bool:
    return "." in cell or "," in cell


def has_clear_decimals(cells: list[str]) -> bool:
    """¿Hay algún número cuyo punto o coma no pueda separar millares?"""
    return any(has_a_mark(cell) and not MAYBE_THOUSANDS.fullmatch(cell.strip()) for cell in cells)


def parse_number(text: str, *, percent: bool = False) -> float:
    """El número que hay en el texto, o NaN. Con ``percent``, el signo % se sobrentiende.

    >>> parse_number("0,91"), parse_number("91 %"), parse_number("#¡VALOR!")
    (0.91, 0.91, nan)
    """
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").strip())
    if match is None:
        return math.nan
    # Mover la coma, en vez de dividir entre 100, hace que 57,7 % sea exactamente 0,577.
    exponent = int(match[2] or 0) - (2 if percent or match[3] else 0)
    return float(f"{match[1].replace(',', '.')}e{exponent}")


def fault(cell: str) -> str:
    """Por qué la celda no puede ser una clase, un grupo ni un identificador, si no puede."""
    if cell.isascii() and cell.isalnum():
        return ""
    if not (text := clean(cell)):
        return EMPTY
    if _SPREADSHEET_ERROR.fullmatch(text):
        return f"{quote(text)} es un error de la hoja de cálculo. Corrige su fórmula."
    if _GARBLED.search(cell):
        return (
            f"{quote(text)} tiene letras estropeadas: el archivo mezcla dos codificaciones, o se "
            "abrió con una que no era la suya. Vuelve a exportarlo entero como «CSV UTF-8»."
        )
    if _LIST.fullmatch(text):
        return f"{quote(text)} es una lista, y cada caso debe tener una sola clase."
    if _CONTROL.search(text):
        return f"{quote(text)} contiene caracteres de control. Vuelve a escribir la celda."
    return ""
