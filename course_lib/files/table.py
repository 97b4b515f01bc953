"""Encuentra la tabla dentro del archivo: su hoja, su separador y su cabecera."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from statistics import median_low

import numpy as np
import pandas as pd

from ..display import named, quote
from . import limits, names
from .cells import clean, is_number
from .columns import Column
from .grids import Grid, records
from .names import is_truth, meaning, name_key
from .options import NO_HEADER, TRUTH
from .sources import File, Text, open_file

_ORANGE_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|text|time|.+ .+")
_ORANGE_ROLE = re.compile(r"(\s*(class|meta|weight|ignore|\S+=\S+))*")
_TWO_QUOTED_LINES = re.compile(rb'".*\n"')


@dataclass(frozen=True)
class Table:
    """Las columnas, lo que conviene contar de su lectura y las filas que había encima."""

    columns: list[Column]
    notes: list[str] = field(default_factory=list)
    above: list[list[str]] = field(default_factory=list)
    has_header: bool = True

    @classmethod
    def of(cls, frame: pd.DataFrame, *notes: str) -> "Table":
        if frame.empty:
            raise ValueError("El archivo no tiene ninguna fila. Vuelve a exportar la tabla.")
        items = enumerate(frame.items())
        return cls([Column(clean(str(name)), p, cells) for p, (name, cells) in items], list(notes))

    @property
    def is_numbered(self) -> bool:
        """Así guarda pandas una tabla sin nombres: el índice y, detrás, «0», «1»…"""
        return _is_numbered([column.name for column in self.columns])

    @property
    def is_printed(self) -> bool:
        """¿Van las celdas separadas por espacios?"""
        return (grid := self.columns[0].grid) is not None and grid.delimiter == " "

    @property
    def starts_with_quotes(self) -> bool:
        grid = self.columns[0].grid
        return bool(grid and not self.above and grid.text.content.startswith(b'"'))

    @property
    def header_advice(self) -> str:
        """Qué hacer si la cabecera parece un caso."""
        if not _is_numbered(["", *(column.name for column in self.columns)]):
            return NO_HEADER
        return (
            "Si esa línea es la cabecera que pone pandas, escribe en ella «real» y «predicción». "
            f"{NO_HEADER}"
        )

    def describe(self, limit: int = 30) -> str:
        titles = [column.name for column in self.columns if column.name]
        if len(titles) == 1 and set(titles[0]) & set(",;\t"):
            return (
                f"Solo hay una columna, {quote(titles[0])}: cada línea ha quedado entera en una "
                "celda, o entre comillas. Sepárala antes, con «Texto en columnas» si usas Excel."
            )
        return f"Las columnas son: {named(titles, limit)}."

    def from_file(self, name: str) -> "Table":
        """La misma tabla, cuyos errores dirán de qué archivo son."""
        return replace(self, columns=[replace(column, origin=name) for column in self.columns])

    def named(self, name: str) -> list[Column]:
        """Las columnas que se llaman así o, si no hay, las que solo cambian en la grafía."""
        exact = [column for column in self.columns if column.name == name]
        return exact or [c for c in self.columns if c.name and name_key(c.name) == name_key(name)]

    def find(self, name: str, option: str) -> Column:
        found = self.named(name)
        if len(found) == 1:
            return found[0]
        hint = f" {self.header_advice}" if name.isdigit() else ""
        raise ValueError(
            f"{'Hay más de una' if found else 'No hay ninguna'} columna {quote(name)}: revisa la "
            f"cabecera y {option}. {self.describe()}{hint}"
        )

    def truth(self, columns: list[Column]) -> Column:
        """De esas columnas, la única con nombre de clase real."""
        # Si las clases son «real» y «fake», la columna «real» lleva la probabilidad de una.
        classes = {text for c in columns if is_truth(c.name) for text in c.preview}
        columns = [c for c in columns if not (c.name in classes and c.are_shares())]
        for found in (
            [column for column in columns if name_key(column.name) in names.TRUTH],
            [column for column in columns if name_key(column.name) in names.VAGUE_TRUTH],
            _predicted(columns),
        ):
            if len(found) > 1:
                raise ValueError(
                    f"Varias columnas pueden tener la clase real: {named(c.name for c in found)}. "
                    f"Elige con {TRUTH}."
                )
            if found:
                return found[0]
        is_data = any(is_number(c.name) or c.name in c.preview for c in columns)
        parts = [c for c in columns if is_truth(c.name.rpartition("_")[0])]
        if len(parts) > 2 and set(np.sum([c.sample.numbers for c in parts], axis=0)) == {1}:
            raise ValueError(
                f"La clase real está repartida entre {named(c.name for c in parts)}. Guárdala en "
                "una sola columna, llamada «real»: es el argmax de esas."
            )
        raise ValueError(
            f"No se reconoce la columna con la clase real. Indícala con {TRUTH}. {self.describe()}"
            + f" {self.header_advice}" * (is_data and not self.is_numbered)
        )


@dataclass(frozen=True)
class _Reading:
    """Las primeras filas de un texto, partidas con un separador, y cuál sería la cabecera."""

    text: Text
    delimiter: str
    rows: list[list[str]]
    header: int
    known: int  # cuántos nombres de columna se reconocen en ella, si son al menos dos

    @property
    def is_split(self) -> bool:
        widths = list(map(_width, self.rows[self.header : self.header + 4]))
        return min(widths[0], max(widths[1:], default=2)) > 1


def read_table(
    file: File,
    wanted: Collection[str] = (),
    *,
    sheet: str | None = None,
    header: bool = True,
    max_bytes: int | None = None,
    as_text: bool = False,
    sheet_advice: str = "Elige una con --hoja (sheet= en Python).",
) -> Table:
    """La tabla del archivo. ``wanted`` son nombres de columna que ayudan a hallar la cabecera.

    Quien va a mirar el texto de todas las columnas ahorra tiempo con ``as_text``.
    """
    keys = set(map(name_key, wanted))
    source = open_file(file, sheet, max_bytes or limits.MAX_FILE_BYTES)
    if isinstance(source, pd.DataFrame):
        return Table.of(source)
    readings = [reading for text in source if (reading := _best_reading(text, keys, header))]
    if not readings:
        raise ValueError("El archivo no tiene ninguna tabla. Vuelve a exportarla.")
    tables = [r for r in readings if r.known] or [r for r in readings if r.is_split] or readings
    if len(tables) > 1:
        sheets = named(reading.text.sheet for reading in tables)
        raise ValueError(f"Hay tablas en varias hojas: {sheets}. {sheet_advice}")
    return _table(tables[0], header, as_text)


def _best_reading(text: Text, wanted: set[str], has_header: bool) -> _Reading | None:
    """El espacio solo separa si nada más lo hace, porque también lo llevan títulos y clases."""
    present = "".join(mark for mark in ";\t,|" if mark.encode() in text.content)
    found = list(_readings(text, "\t" if text.sheet else present or ";", wanted, has_header))
    if not text.sheet and not any(reading.known or reading.is_split for reading in found):
        found += _readings(text, " ", wanted, has_header)
    return max(found, key=lambda r: (r.known, r.is_split, -r.header), default=None)


def _readings(
    text: Text, delimiters: str, wanted: set[str], has_header: bool
) -> Iterator[_Reading]:
    for delimiter in delimiters:
        rows: list[list[str]] = []
        # Con el separador equivocado las comillas no casan. Si falla el bueno, Grid lo dirá.
        with suppress(ValueError):
            rows += (row for _, row in islice(records(text, delimiter), 2 * limits.HEADER_ROWS))
        if not (widths := [width for width in map(_width, rows) if width]):
            continue
        if has_header and _has_row_names(text, rows):
            rows[0].insert(0, "")
        elif has_header and (short := _lacks_a_corner(rows)):
            short.insert(0, "?")  # R e imprimir una tabla no dicen qué hay en las filas
        elif rows[0][:1] == ["#"] and {len(row) for row in rows[1:]} == {len(rows[0]) - 1}:
            del rows[0][0]  # numpy.savetxt escribe la cabecera como un comentario
        needed = median_low(widths[len(widths) // 2 :]) if has_header else min(2, max(widths))
        first = next(index for index, row in enumerate(rows) if _spans(row, needed))
        # Una fila de datos también puede decir «real»: hacen falta dos nombres para ganar.
        top = rows[: limits.HEADER_ROWS] if has_header and max(widths) > 1 else []
        titles = (_unrepeated(row, rows) if _known(row, wanted) > 1 else [] for row in top)
        known = [_known(cells, wanted) for cells in titles]
        best = max(known, default=0)
        header, best = (known.index(best), best) if best > 1 else (first, 0)
        n_titles = len([*takewhile(lambda row: not any(map(is_number, row[1:])), top)])
        starts = range(min(n_titles + 1, len(top)))
        header = next((i for i in starts if _heads_a_matrix(*rows[i:])), header)
        yield _Reading(text, delimiter, rows, header, best)


def _predicted(columns: list[Column]) -> list[Column]:
    """«Survived» o «Actual Survived», si todas las predicciones se llaman «Predicted Survived»."""
    meanings = [meaning(column.name) for column in columns]
    keys = {name_key(found.rest) for found in meanings if found.kind == "prediction"}
    if len(keys) != 1 or names.is_algorithm(key := keys.pop()):
        return []
    return [column for column in columns if names.is_truth_of(column.name, key)]


def _is_numbered(row: list[str]) -> bool:
    return row == ["", *map(str, range(len(row) - 1))]


def _width(row: list[str]) -> int:
    return next((len(row) - i for i, cell in enumerate(reversed(row)) if cell.strip()), 0)


def _spans(row: list[str], width: int) -> bool:
    """¿Llega la fila a ese ancho? A una cabecera puede faltarle el nombre de la última columna."""
    lacks_one = len(row) == width > 2 and all(row[:-1]) and not names.is_count(row[0])
    return _width(row) >= width or lacks_one


def _unrepeated(row: list[str], rows: list[list[str]]) -> list[str]:
    """Sus celdas, menos una letra como «y» o «p» que salga en su columna en otras dos filas."""
    others = {tuple(other) for other in rows if other != row}
    return [
        cell
        for place, cell in enumerate(row)
        if len(cell) != 1 or sum(other[place : place + 1] == (cell,) for other in others) < 2
    ]


def _known(row: list[str], wanted: set[str]) -> int:
    cells = {cell for cell in row if len(cell) < 80 and not is_number(cell)} - {""}
    asked = {cell for cell in cells if name_key(cell) in wanted}
    others = (cell for cell in cells - asked if not names.is_count(cell))  # «Cuenta de pred»
    roles = {"truth" if is_truth(cell) else meaning(cell).kind for cell in others}
    return len(asked) + len(roles - {None})


def _has_row_names(text: Text, rows: list[list[str]]) -> bool:
    """``write.table``, de R, empieza cada fila por su nombre entre comillas, y no lo anuncia."""
    header, *body = rows
    is_short = len(header) > 1 and {len(row) for row in body} == {len(header) + 1}
    is_unique = is_short and len({row[0] for row in body}) == len(body)
    return is_unique and _TWO_QUOTED_LINES.match(text.content) is not None


def _heads_a_matrix(header: list[str], *body: list[str]) -> bool:
    """Tras la esquina van las clases con que empiezan las filas siguientes, que son las últimas."""
    classes = header[1 : _width(header)]
    if len(classes) < 2 or len(body) > len(classes) + 3 or is_number(header[0]):
        return False
    return classes == [row[0] for row in body[: len(classes)] if any(map(is_number, row[1:]))]


def _lacks_a_corner(rows: list[list[str]]) -> list[str] | None:
    """La cabecera de una matriz, si solo trae las clases con que empiezan las demás filas."""
    rows = [row for row in rows if _width(row)]
    for header, *body in (rows[start:] for start in range(min(3, len(rows)))):
        if all(_width(row) == _width(header) + 1 for row in body) and _heads_a_matrix(
            ["", *header], *body
        ):
            return header
    return None


def _is_orange(rows: list[list[str]]) -> bool:
    """Orange escribe bajo la cabecera el tipo de cada columna y, debajo, su papel."""
    types, roles = rows if len(rows) == 2 else ([], [])
    return (
        bool({"class", "meta"} & set(" ".join(roles).split()))
        and all(map(_ORANGE_TYPE.fullmatch, types))
        and all(map(_ORANGE_ROLE.fullmatch, roles))
    )


def _table(reading: _Reading, has_header: bool, as_text: bool) -> Table:
    text, rows, top = reading.text, reading.rows, reading.header
    titles = [clean(cell) for cell in rows[top]]
    start = top + has_header
    notes = [] if text.sheet is None else [f"Se ha leído la hoja {quote(text.sheet)}."]
    if not has_header:
        if len(titles) > 2 and _is_numbered(titles):
            raise ValueError(
                "La primera línea es la cabecera que pone pandas, no un caso. Quita --sin-cabecera "
                "(header=False en Python) e indica las columnas por su nombre: «0», «1»…"
            )
        titles = [str(position + 1) for position in range(max(map(_width, rows)))]
    elif _is_orange(rows[start : start + 2]):
        start += 2
        notes.append("Las dos líneas que siguen a la cabecera son de Orange, y no son casos.")
    # Con comas, un número bajo una columna sin nombre es la parte decimal del anterior.
    unnamed = (cell for row in rows[start:] for cell in row[_width(titles) :])
    if reading.delimiter == "," and any(map(is_number, unnamed)):
        titles = titles[: _width(titles)]
    grid = Grid(text, reading.delimiter, start, len(titles), head=rows[start:])
    if above := [row for row in rows[:top] if _width(row)]:
        what = "La cabecera está" if has_header else "Los datos empiezan"
        notes.append(f"{what} en la línea {grid.line(top - start)}; lo anterior no se ha leído.")
    frame = grid.read(as_text=as_text)
    if frame.empty:
        raise ValueError(f"No hay ninguna fila debajo de la cabecera, {named(titles)}.")
    columns = [Column(title, p, frame[p], grid) for p, title in enumerate(titles)]
    return Table(columns, notes, above, has_header)
