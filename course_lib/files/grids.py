"""Un texto con separadores: pandas lo parte en celdas, y cada fila sabe de qué línea viene."""

import csv
import io
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import BoolArray
from ..display import quote
from ..progress import with_progress
from .cells import FRACTION, INTEGER, clean, label_text
from .formats import SAVE_AGAIN
from .sources import Text

_SLOW_BYTES = 250_000_000
# Hasta pandas 3.0, un decimal largo pierde sus últimas cifras si no se pide lo contrario, y una
# fila demasiado larga puede recortarse sin aviso: un campo de más deja ver lo que sobra.
_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if _OLD_PANDAS else {}
_SPARE_FIELDS = 1 if _OLD_PANDAS else 0


def records(text: Text, delimiter: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Cada fila con su número de línea. Es lento: sirve para la cabecera y para los errores."""
    lines = io.TextIOWrapper(io.BytesIO(text.content), encoding="utf-8", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = line + 1 if text.sheet else reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"Línea {line}: hay unas comillas sin cerrar, texto pegado a unas comillas o una celda "
            "desmesurada. Corrige esa línea."
        ) from None


@dataclass(frozen=True)
class Grid:
    """Las filas de un texto a partir de ``start``. ``head`` son las primeras, ya partidas."""

    text: Text
    delimiter: str
    start: int
    width: int
    head: list[list[str]]

    def read(self, *, as_text: bool) -> pd.DataFrame:
        """Las filas que no están vacías del todo."""
        positions = range(self.width)
        frame = self._parse(positions if as_text else filter(self._starts_with_codes, positions))
        spills = not all(_is_blank(frame[p]).all() for p in frame.columns[self.width :])
        if spills or self._may_swallow_lines(len(frame)):
            self._check_records()
        blank = frame
        for position in sorted(range(self.width), key=lambda p: frame[p].dtype.kind == "O"):
            blank = blank.iloc[np.flatnonzero(_is_blank(blank[position]))]
        n_rows = len(frame) - len(blank)
        frame = frame.drop(blank.index) if (blank.index < n_rows).any() else frame.iloc[:n_rows]
        closes_code_block = self.text.content[-20:].rstrip().endswith(b"\n```")
        return frame.iloc[:-1] if closes_code_block else frame

    def as_text(self, position: int) -> pd.Series:
        """Una columna tal como está escrita, si pandas la había tomado por números."""
        return self._parse([position])[position]

    def first_cells(self, position: int) -> list[str]:
        return [row[position] for row in self.head if position < len(row)]

    def has_plain_integers(self, position: int) -> bool:
        """¿Se escriben los enteros de esa columna como tales, y no como códigos («01», «1E5»)?"""
        cells = set(map(label_text, self.first_cells(position))) - {""}
        before = self.delimiter if position else "\n"
        return all(map(INTEGER.fullmatch, cells)) and before not in self._before_leading_zeros

    def _starts_with_codes(self, position: int) -> bool:
        """Un «007» habría que releerlo como texto: es más barato leerlo ya así."""
        return any(len(c) > 1 and c[0] == "0" and c.isdigit() for c in self.first_cells(position))

    @cached_property
    def _before_leading_zeros(self) -> str:
        """Qué precede, en todo el texto, a las celdas que empiezan por un cero y otra cifra."""
        codes, found = np.frombuffer(self.text.content, dtype=np.uint8), set()
        marks = f'{self.delimiter}\n"'
        for start in range(0, len(codes), 2**17):
            block = codes[start : start + 2**17 + 2]
            is_padded = (block[1:-1] == ord("0")) & (block[2:] - ord("0") < 10)
            found |= {mark for mark in marks if (is_padded & (block[:-2] == ord(mark))).any()}
        return marks if '"' in found else "".join(found)

    def line(self, row: int) -> int:
        """La línea del archivo en que empieza esa fila."""
        if b'"' not in self.text.content:
            return self.start + row + 1
        return next(islice(records(self.text, self.delimiter), self.start + row, None))[0]

    def _parse(self, as_text: Iterable[int], n_fields: int = 0) -> pd.DataFrame:
        content = self.text.content
        fields = range(n_fields or max([self.width, *map(len, self.head)]) + _SPARE_FIELDS)
        marks = Counter("," in c for row in self.head for c in row if FRACTION.fullmatch(c))
        # Solo si recibe una ruta reparte pandas el trabajo entre los núcleos.
        file = self.text.path or io.BytesIO(content)
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame: pd.DataFrame = pd.read_csv(
                    _Watched(content) if len(content) > _SLOW_BYTES else file,
                    sep=self.delimiter,
                    names=fields,
                    skiprows=self.start,
                    dtype=dict.fromkeys(as_text, object),
                    decimal="," if marks[True] > marks[False] else ".",
                    na_values=[""],
                    keep_default_na=False,
                    skip_blank_lines=False,
                    skipinitialspace=self.delimiter == " " or self._pads_quotes(),
                    compression=None,
                    **_EXACT,
                )
        except pd.errors.ParserError as error:
            if n_fields:
                raise ValueError(f"El archivo no es un CSV válido. {SAVE_AGAIN}") from error
            return self._parse(as_text, max(len(fields), self._check_records()))
        return frame

    def _pads_quotes(self) -> bool:
        return b'"' in self.text.content and b' "' in self.text.content

    def _may_swallow_lines(self, n_rows: int) -> bool:
        """Hay más líneas que filas, y algunas comillas no cierran donde acaba una celda."""
        content = self.text.content
        if b'"' not in content or self.start + n_rows == content.count(b"\n", 0, -1) + 1:
            return False
        codes = np.frombuffer(content, dtype=np.uint8)
        after = codes.take(np.flatnonzero(codes == ord('"'))[1::2] + 1, mode="clip")
        return not np.isin(after, list(f'"\r\n{self.delimiter}'.encode())).all()

    def _check_records(self) -> int:
        """Busca la fila mal formada. Si solo sobran campos vacíos, da el largo de la mayor."""
        longest = 0
        for line, row in islice(records(self.text, self.delimiter, strict=True), self.start, None):
            if any(map(clean, row[self.width :])):
                raise ValueError(
                    f"Línea {line}: tiene {len(row)} campos y la cabecera nombra {self.width}. Si "
                    f"un valor contiene el separador {quote(self.delimiter)} (una coma decimal, "
                    "por ejemplo), ponlo entre comillas; si es una columna más, dale nombre."
                )
            longest = max(longest, len(row))
        return longest


class _Watched(io.BytesIO):
    """Unos bytes que mueven una barra de progreso mientras pandas los lee."""

    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._megabytes = iter(with_progress(range(len(content) // 10**6 + 1), "Leyendo megabytes"))

    def read1(self, size: int | None = -1) -> bytes:
        before, block = self.tell(), super().read1(size)
        for _ in range(self.tell() // 10**6 - before // 10**6):
            next(self._megabytes, None)
        return block

    read = read1


def _is_blank(cells: pd.Series) -> BoolArray:
    if cells.dtype.kind != "O":
        return np.asarray(cells.isna())
    codes, texts = pd.factorize(cells)  # un hueco tiene el código −1
    return np.array([*(not clean(str(text)) for text in texts), True])[codes]
