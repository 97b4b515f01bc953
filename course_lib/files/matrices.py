"""Reconoce una matriz de confusión guardada como tabla."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ..arrays import BoolArray, FloatArray, IntArray
from ..confusion.crosstab import ROLE, Role, role_of
from ..display import named, quote
from ..text import fold
from .cells import is_number, label_text
from .columns import Column
from .names import TOTALS, is_truth, meaning, name_key
from .options import AS_IS, Suspicions
from .orientation import role_of_rows
from .table import Table

#: «Predicho sí» y «sí (real)».
_ROLE_AND_CLASS = (
    re.compile(rf"{ROLE}[\s_:.=]+(?P<label>\S.*)", re.IGNORECASE),
    re.compile(rf"(?P<label>.+?)[\s_]+\(?{ROLE}\)?", re.IGNORECASE),
)
_IN_PERCENT = re.compile(r"(?<!\d)%|porcent|percent|(?<!sin|out)(?<!no|un)normali[sz]")
_RATE = re.compile(
    r"porcentaje.*|percent.*|%.*|(class ?)?(precision|recall|\.?error)|f1|vp[pn]|exactitud|accuracy"
    r"|sensi(bilidad|tivity)|e?specifici(dad|ty)"
)
_TOTAL = re.compile(r"total|\b(tot|suma?|all|todos)\b|[∑σ]")


class _Axis(NamedTuple):
    """Las clases de las filas o de las columnas, y su papel si lo llevan todas."""

    labels: list[str]
    roles: list[Role]

    @classmethod
    def of(cls, texts: list[str]) -> Self:
        classes = [text for text in texts if name_key(text) not in TOTALS]
        for pattern in _ROLE_AND_CLASS:
            found = {text: match for text in classes if (match := pattern.fullmatch(text))}
            if len(found) == len(classes):
                labels = [label_text(found[t]["label"] if t in found else t) for t in texts]
                return cls(labels, list(map(role_of, found.values())))
        return cls(list(map(label_text, texts)), [])

    @property
    def keys(self) -> set[str]:
        return {fold(text) for text in self.labels if name_key(text) not in TOTALS}


def from_matrix(table: Table, in_rows: Role | None, suspicions: Suspicions) -> Table | None:
    """Una matriz de confusión como tabla de recuentos, o ``None`` si la tabla no es una."""
    used = [column for column in table.columns if column.name or column.preview]
    if len(used) > 2 and _repeats_its_classes(*used):
        raise ValueError(
            "Parecen varias matrices de confusión, una debajo de otra. Guarda cada una en su "
            "archivo. Para comparar modelos hace falta la predicción de cada uno en cada caso."
        )
    if len(used) < 2 or len(used[0]) > len(used) + 10:
        return None
    used = _with_one_corner(*used, is_printed=table.is_printed)
    for side, margin, rest in _layouts(used):
        # Hay programas que añaden una fila y una columna de porcentajes.
        body = [c for c in rest if c.name and not _RATE.fullmatch(fold(c.name))]
        if not body or not (rows := _class_rows(side, body)).any():
            continue
        labels, counts = _without_totals(_only(rows, side), [_only(rows, c) for c in body])
        if _names_the_rows(labels, counts):
            beside = margin + [column for column in rest if not column.name]
            titles = [side.name, *(t for c in beside for t in (c.name, *_only(rows, c).preview))]
            below = [[c.texts[c.codes[row]] for c in used] for row in np.flatnonzero(~rows)]
            around = table.above + [row for row in below if not any(map(is_number, row))]
            found = replace(table, above=around)
            return _counted(found, labels, counts, titles, in_rows, suspicions)
    if _is_bare_matrix(used):
        raise ValueError(
            "Parece una matriz de confusión, pero no nombra las clases de sus filas. Escríbelas "
            "en la primera columna y en la cabecera, con «real» en la esquina si las filas son la "
            "clase real y «predicción» si son la predicha."
        )
    return None


def _layouts(used: list[Column]) -> Iterator[tuple[Column, list[Column], list[Column]]]:
    """Dónde pueden ir las clases de las filas, qué las rotula y qué columnas quedan."""
    first, second, *rest = used
    stems = [re.sub(r"\d+", "", column.name) for column in used]  # «pred_0» y «pred_1» son clases
    if first.numbers_rows and len(set(stems[1:3])) == 2:
        yield second, [], rest
    yield first, [], used[1:]
    if not stems[-1] or stems[-1] != stems[-2]:
        yield used[-1], [], used[:-1]
    if len(first.preview) <= 2 and not second.name:  # una celda combinada, a su izquierda
        yield second, [first], rest


def _class_rows(side: Column, body: list[Column]) -> BoolArray:
    """Las que no son de porcentajes, ni un rótulo o una nota al pie."""
    named = side.has({text for text in side.texts if text and not _RATE.fullmatch(fold(text))})
    keys = _Axis.of([column.name for column in body]).keys
    is_class = side.has({text for text in side.texts if _Axis.of([text]).keys <= keys})
    has_counts = ~np.isnan([column.numbers for column in body]).all(axis=0)
    return np.asarray(named & (is_class | has_counts))


def looks_like_a_matrix(table: Table) -> bool:
    """Pocas filas, y unos cuantos recuentos."""
    if len(table.columns[0]) > len(table.columns) + 5:
        return False
    counts = {text for column in table.columns for text in column.preview if text.isdigit()}
    return len(counts - {"0", "1"}) > 2 and max(map(int, counts)) > len(table.columns[0])


def _only(rows: BoolArray, column: Column) -> Column:
    return replace(column, data=column.data[rows])


def _with_one_corner(side: Column, *body: Column, is_printed: bool) -> list[Column]:
    """pandas imprime en la esquina el rótulo de las columnas, y debajo, solo, el de las filas."""
    words = [column.at(0) for column in (side, *body) if column.data.notna().iloc[0]]
    below, classes = " ".join(words), _Axis.of([column.name for column in body]).keys
    is_one_text = len(words) == 1 or (is_printed and not any(map(is_number, words)))
    is_alone = is_one_text and side.data.notna().iloc[0] and len(side) > 1
    is_a_class = _Axis.of(words[:1]).keys <= classes - _Axis.of(side.preview[1:]).keys
    if not (side.name and is_alone) or is_a_class:
        return [side, *body]
    side = replace(side, name=f"{below} \\ {side.name}")
    return [_only(np.arange(len(side)) > 0, column) for column in (side, *body)]


def _without_totals(side: Column, body: list[Column]) -> tuple[Column, list[Column]]:
    """Un total es la suma de lo demás, y lo dice su nombre o que haya otro en el otro eje."""
    counts = np.nan_to_num(np.column_stack([column.numbers for column in body]))
    are_sums = [
        len(lines) > 1 and np.array_equal(lines[-1], lines[:-1].sum(axis=0))
        for lines in (counts, counts.T)
    ]
    last_row, last_column = (
        is_sum and bool(_TOTAL.search(name.lower()) or (all(are_sums) and min(counts.shape) > 2))
        for is_sum, name in zip(are_sums, (side.at(-1), body[-1].name), strict=True)
    )
    if last_row or last_column:  # una tabla dinámica deja en blanco sus ceros
        body = [replace(c, data=c.data.fillna(0)) if c.data.dtype.kind == "f" else c for c in body]
    rows = np.arange(len(side)) < len(side) - last_row
    return _only(rows, side), [_only(rows, c) for c in body[: len(body) - last_column]]


def _repeats_its_classes(side: Column, *body: Column) -> bool:
    """La cabecera, que nombra las clases de las filas, vuelve a salir más abajo."""
    if is_truth(side.name) and any(meaning(column.name).kind for column in body):
        return False
    return all(
        c.name in side.preview and c.name in c.preview and not is_number(c.name) for c in body
    )


def _is_bare_matrix(columns: list[Column]) -> bool:
    """Un cuadrado de números. Si no tiene cabecera, su primera fila habrá pasado por ella."""
    n_rows, titles = len(columns[0]), _Axis.of([column.name for column in columns]).labels
    if any(is_truth(title) or meaning(title).kind for title in titles):
        return False
    is_square = len(columns) in (n_rows, n_rows + all(map(is_number, titles)))
    values = np.array([column.numbers for column in columns])
    return bool(is_square and (values >= 0).all() and not np.isin(values, (0, 1)).all())


def _names_the_rows(side: Column, body: list[Column]) -> bool:
    if is_number(side.name) or len(set(side.texts)) < max(2, len(side)):
        return False
    rows, columns = _Axis.of(side.texts).keys, _Axis.of([column.name for column in body]).keys
    if any(is_truth(text) or meaning(text).kind for text in columns - rows):
        return False
    if not any(is_number(text) for column in body for text in column.preview):
        return False
    # Unos pocos casos con una probabilidad por clase también tienen las clases por cabecera.
    are_counts = all(text.isdigit() for column in body for text in column.preview)
    if is_truth(side.name) and not are_counts:
        return rows == columns and all(c.name in side.texts for c in body)
    is_titled = not (side.name or any(re.search(r"\d", text) for text in rows))
    is_square = is_titled and are_counts and len(rows) == len(columns)
    return len(rows & columns) >= 2 or columns < rows or is_square


def _counted(
    table: Table,
    side: Column,
    body: list[Column],
    titles: list[str],
    in_rows: Role | None,
    suspicions: Suspicions,
) -> Table:
    down, across = _Axis.of(list(side.values())), _Axis.of([column.name for column in body])
    if wrong := [label for label in down.labels + across.labels if name_key(label) in TOTALS]:
        raise ValueError(
            f"En la matriz, {quote(wrong[0])} no es la suma de lo demás. Revísala, y deja solo los "
            "recuentos."
        )
    if not (down.keys <= across.keys or across.keys <= down.keys):
        raise ValueError(
            f"Parece una matriz de confusión, pero sus filas ({named(down.labels)}) y sus columnas "
            f"({named(across.labels)}) no nombran las mismas clases. Escríbelas igual."
        )
    numbers = np.column_stack([column.numbers for column in body])
    _check_extra_lines(numbers, down, across, suspicions)
    _check_extra_lines(numbers.T, across, down, suspicions)
    counts = np.column_stack([column.counts() for column in body])
    _check_percentages(counts, titles, table.above, suspicions)
    claims = [(role, axis is down) for axis in (down, across) for role in axis.roles]
    is_turned = (in_rows or role_of_rows(table, titles, claims)) == "pred"
    axes = ["predicción", "real"] if is_turned else ["real", "predicción"]
    index = pd.MultiIndex.from_product([down.labels, across.labels], names=axes)
    note = (
        "El archivo es una matriz de confusión, y se ha leído con la clase "
        f"{'predicha' if is_turned else 'real'} en las filas. Si es al revés, dilo con --filas "
        "(rows= en Python)."
    )
    return Table.of(pd.Series(counts.ravel(), index).reset_index(name="n"), note, *table.notes)


def _check_extra_lines(lines: FloatArray, own: _Axis, other: _Axis, suspicions: Suspicions) -> None:
    """Lo que solo sale en un eje es una clase sin casos en el otro, o un resumen de las demás."""
    place = {fold(label): i for i, label in enumerate(own.labels)}
    if not (other.keys < own.keys and len(other.labels) > 1):
        return
    square = lines[[place[fold(label)] for label in other.labels]]
    if (square % 1).any():
        return
    totals, hits = square.sum(axis=0), square.diagonal()
    for label, line in zip(own.labels, lines, strict=True):
        if fold(label) in other.keys:
            continue
        problem = f"En la matriz, {quote(label)} no parece una clase, sino un resumen. Bórralo"
        if (line % 1).any():
            raise ValueError(f"{problem} o, si es una clase, escribe todos sus recuentos.")
        if line.any() and any(np.array_equal(line, x) for x in (totals, hits, totals - hits)):
            suspicions.add(f"{problem} o, si es una clase, {AS_IS}.")


def _check_percentages(
    counts: IntArray, corner: list[str], above: list[list[str]], suspicions: Suspicions
) -> None:
    """Cada celda gana hasta medio punto al redondearse, y pierde hasta uno al truncarse."""
    sums = {"Cada fila de la": counts.sum(axis=1), "Cada columna de la": counts.sum(axis=0)}
    if any(_IN_PERCENT.search(fold(text)) for text in chain(corner, *above)):
        sums["La"] = counts.sum(keepdims=True)
    elif any(re.search(r"(?i)\bcasos\b", text) for text in corner):
        return
    for subject, totals in sums.items():
        cells, gaps = min(counts.size / totals.size, 10), totals[totals > 0] - 100
        if totals.any() and ((-cells < gaps) & (gaps < cells / 2)).all():
            suspicions.add(
                f"{subject} matriz suma 100, o casi. Si son porcentajes, hacen falta los "
                f"recuentos; si ya lo son, {AS_IS}."
            )
