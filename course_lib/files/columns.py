"""Una columna del archivo, vista como clases, como puntuaciones o como recuentos."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import BoolArray, FloatArray, IntArray
from ..display import capitalised, quote
from ..progress import with_progress
from .cells import (
    BEFORE_DELETING,
    EMPTY,
    MAYBE_THOUSANDS,
    WITH_THOUSANDS,
    clean,
    fault,
    has_a_mark,
    has_clear_decimals,
    label_text,
    parse_number,
)
from .grids import Grid
from .names import PERCENT_MARK, is_fold, is_person, meaning, name_key

_PREVIEW_ROWS, _SAMPLE_ROWS, _CLASSES_TRIED = 200, 20_000, 20


@dataclass(frozen=True, eq=False)
class Column:
    """``data`` son las celdas como las ha leído pandas, con su número de fila por índice.

    ``grid`` es el texto del que salen, si lo hay, y ``origin``, su archivo, cuando se leen dos.
    """

    name: str
    position: int
    data: pd.Series
    grid: Grid | None = None
    origin: str = ""

    def __len__(self) -> int:
        return len(self.data)

    @cached_property
    def cells(self) -> tuple[IntArray, list[str]]:
        """Por cada fila, cuál de los textos distintos tiene, y esos textos tal como están."""
        is_mixed = not self.grid and pd.api.types.infer_dtype(self.data).startswith("mixed")
        data = self.data.map(str, na_action="ignore") if is_mixed else self.data
        codes, values = pd.factorize(data)
        if self.grid and not self._keeps_its_text(values, self.grid):
            codes, values = pd.factorize(self._written(self.grid))
        texts = list(map(str, values.tolist()))
        return (codes, texts) if codes.min() >= 0 else (codes + 1, ["", *texts])

    @property
    def codes(self) -> IntArray:
        return self.cells[0]

    @cached_property
    def texts(self) -> list[str]:
        """Los textos de ``cells``, escritos como clases. Alguno puede repetirse."""
        return list(map(label_text, self.cells[1]))

    def values(self) -> "np.ndarray[Any, Any]":
        """El texto de cada fila."""
        return np.array(self.texts, dtype=object)[self.codes]

    @cached_property
    def numbers(self) -> FloatArray:
        """El número de cada fila, o NaN donde no lo hay."""
        percent = bool(PERCENT_MARK.search(self.name))
        if self.data.dtype.kind not in "iuf":
            cells = with_progress(self.cells[1], "Leyendo números")
            return np.array([parse_number(cell, percent=percent) for cell in cells])[self.codes]
        values: FloatArray = self.data.to_numpy(dtype=float, na_value=np.nan)
        return _hundredths(values) if percent else values

    @cached_property
    def preview(self) -> list[str]:
        """Los textos de las primeras filas, para descartar la columna sin recorrerla."""
        cells = self.data.iloc[:_PREVIEW_ROWS].dropna().tolist()
        return [text for cell in cells if (text := label_text(str(cell)))]

    @cached_property
    def sample(self) -> "Column":
        """Filas al azar, en su orden y las mismas en cada columna: bastan para contrastar algo."""
        if len(self) <= _SAMPLE_ROWS:
            return self
        return replace(self, data=self.data.iloc[_sampled_rows(len(self))], grid=None)

    @cached_property
    def repeats(self) -> bool:
        """¿Comparte cada fila su valor con 0.1 filas más, de media?"""
        sizes = self.sample.data.value_counts(sort=False).to_numpy(dtype=float)
        return bool(sizes @ (sizes - 1) * len(self) / len(self.sample) ** 2 >= 0.1)

    @property
    def are_codes(self) -> bool:
        """¿Tiene muchos valores, o varios con cifras? Unas pocas palabras son una categoría."""
        have_digits = all(any(map(str.isdigit, text)) for text in self.texts[:10])
        return len(self.texts) > (2 if have_digits else 10)

    @property
    def repeats_people(self) -> bool:
        """¿Dice de qué persona es cada fila, y alguna tiene varias? No son independientes."""
        return is_person(self.name) and self.repeats and self.are_codes and "" not in self.texts

    @property
    def numbers_rows(self) -> bool:
        """Como el índice que guardan pandas y R."""
        is_named = name_key(self.name) in ("", "index", "indice", "unnamed0", "x")
        return is_named and all(map(str.isdigit, self.preview)) and self.sample.data.is_unique

    @property
    def names_folds(self) -> bool:
        """Como el «id» de tidymodels, que dice «Fold01»: un pliegue no es un grupo."""
        return bool(self.preview) and all(map(is_fold, self.preview))

    @property
    def head(self) -> list[str]:
        """Las primeras celdas tal como están escritas, si vienen de un texto."""
        return self.grid.first_cells(self.position) if self.grid else []

    @property
    def may_have_thousands(self) -> bool:
        return any(map(has_a_mark, self.head)) and not has_clear_decimals(self.head)

    def at(self, row: int) -> str:
        """El texto de una fila, sin recorrer las demás."""
        return label_text(str(self.data.iloc[row]))

    def has(self, texts: Collection[str]) -> BoolArray:
        """Qué filas tienen alguno de esos textos."""
        return np.array([text in texts for text in self.texts])[self.codes]

    def are_shares(self) -> bool:
        """¿Son números entre 0 y 1? Una celda ilegible ya dará su error."""
        if not any(parse_number(text) >= 0 for text in self.preview):
            return False
        return not ((self.sample.numbers < 0) | (self.sample.numbers > 1)).any()

    def is_cut_of(self, scores: "Column") -> bool:
        """¿Salen sus dos clases de poner un umbral a esas puntuaciones?"""
        if len(self.sample.texts) != 2:
            return False
        sides = (scores.sample.numbers[self.sample.codes == code] for code in (0, 1))
        low, high = sorted(sides, key=np.min)
        return bool(low.max() <= high.min() and low.min() < high.max())

    def disorder(self, scores: FloatArray) -> float:
        """Qué parte de las parejas contradice a un umbral en ``scores``, que son las de la muestra.

        Se mide para cada clase frente al resto y en los dos sentidos, y vale la que mejor sale.
        """
        codes, known = self.sample.codes, ~np.isnan(scores)
        shares = []
        for code in np.argsort(-np.bincount(codes))[:_CLASSES_TRIED]:
            own, rest = (np.sort(scores[known & side]) for side in (codes == code, codes != code))
            if pairs := len(own) * len(rest):
                shares += [a.searchsorted(b).sum() / pairs for a, b in ((own, rest), (rest, own))]
        return float(min(shares, default=0))

    def check_cells(self) -> None:
        """Rechaza la primera celda que no puede ser una clase, un grupo ni un identificador."""
        if self.data.dtype.kind == "i":
            return
        for cell, text in zip(self.cells[1], self.texts, strict=True):
            if problem := fault(cell):
                raise self.error(text, problem)
            if "\n" in text and self.grid and self.grid.delimiter in text:
                raise self.error(
                    text, "unas comillas abiertas aquí se tragan las líneas siguientes. Quítalas."
                )

    def scores(self) -> FloatArray:
        """Las puntuaciones. Si el nombre promete probabilidades, deben estar entre 0 y 1."""
        values = self.numbers
        problem = f"no es un número. Corrige el valor. {BEFORE_DELETING}"
        unread = self.at(int(np.isfinite(values).argmin()))
        if unread.startswith("["):
            problem = "es una lista. Guarda cada número en su columna, llamada «p_» y su clase."
        elif WITH_THOUSANDS.fullmatch(unread):
            problem = "no es un número que se pueda leer. Quita el separador de millares."
        self._require(np.isfinite(values), problem)
        if meaning(self.name).kind == "probability":
            self._require(
                (values >= 0) & (values <= 1),
                "no es una probabilidad, porque no está entre 0 y 1. Si son porcentajes, añade "
                "« (%)» al nombre de la columna; si son logaritmos, aplícales exp(), y si son "
                "puntuaciones en otra escala, llámala «puntuación».",
            )
        elif self.data.dtype.kind == "O" and set(".,") <= set("".join(self.cells[1])):
            self._refuse_thousands()
        elif self.data.dtype.kind == "O" or (self.grid and self.data.dtype.kind == "f"):
            self._refuse_thousands_among_integers()
        if PERCENT_MARK.search(self.name) and 0 < values.max() <= 0.01:
            raise ValueError(
                f"La columna {quote(self.name)} anuncia porcentajes, pero ninguno pasa del 1 %. Si "
                "los valores ya van de 0 a 1, o las celdas llevan su propio formato de porcentaje, "
                "quita el % del nombre."
            )
        return values

    def counts(self) -> IntArray:
        """Cuántos casos representa cada fila."""
        values = self.numbers
        if self.grid and self.data.dtype.kind != "i":
            replace(self, data=self._written(self.grid))._refuse_thousands()
        self._require(
            (values >= 0) & (values < 1e18) & (values == np.floor(values)),
            "no es un recuento. Hacen falta números enteros de casos, no pesos ni proporciones.",
        )
        return values.astype(np.int64)

    def error(self, where: int | str, problem: str) -> ValueError:
        """El error de una celda: la de esa fila, o la primera con ese texto."""
        index = self.data.index
        row = int(index[self.has({where})].min() if isinstance(where, str) else index[where])
        sheet = self.grid.text.sheet if self.grid else None
        places = [
            self.origin and f"archivo {quote(self.origin)}",
            sheet and f"hoja {quote(sheet)}",
            f"línea {self.grid.line(row) if self.grid else row + 1}",
            f"columna {quote(self.name)}",
        ]
        return ValueError(f"{capitalised(', '.join(filter(None, places)))}: {problem}")

    def _keeps_its_text(self, values: "pd.Index[Any]", grid: Grid) -> bool:
        """¿Basta lo que ha leído pandas para saber qué ponía? «1.10» y «01» dejan de verse."""
        if values.dtype.kind not in "if":
            return values.inferred_type in ("string", "boolean")
        are_whole = values.dtype.kind == "i" or ((values % 1 == 0) & (np.abs(values) < 2**53)).all()
        return bool(are_whole) and grid.has_plain_integers(self.position)

    def _written(self, grid: Grid) -> pd.Series:
        return grid.as_text(self.position).loc[self.data.index]

    def _require(self, valid: BoolArray, problem: str) -> None:
        if not valid.all():
            row = int(valid.argmin())
            text = clean(self.cells[1][self.codes[row]])
            raise self.error(row, f"{quote(text)} {problem}" if text else EMPTY)

    def _refuse_thousands_among_integers(self) -> None:
        """Junto a 985, un 1.344 puede ser mayor o menor, salvo que haya decimales claros."""
        sizes = np.abs(self.sample.numbers)
        if ((sizes > 0) & (sizes < 1)).any() or has_clear_decimals(self.head):
            return  # sin releer el texto de toda la columna
        written = replace(self, data=self._written(self.grid)) if self.grid else self
        if not all(map(has_a_mark, cells := written.cells[1])) and not has_clear_decimals(cells):
            written._refuse_thousands()

    def _refuse_thousands(self) -> None:
        clear = np.array([not MAYBE_THOUSANDS.fullmatch(cell.strip()) for cell in self.cells[1]])
        self._require(
            clear[self.codes],
            "puede llevar decimales o millares. Usa un solo signo decimal y ningún separador de "
            "millares.",
        )


@lru_cache(maxsize=1)
def _sampled_rows(n: int) -> IntArray:
    """Crecen como √n, para que siempre coincidan en ellas bastantes filas de un mismo grupo."""
    size = max(_SAMPLE_ROWS, 40 * math.isqrt(n))
    return np.sort(np.random.default_rng(0).choice(n, size, replace=False))


def _hundredths(values: FloatArray) -> FloatArray:
    """Entre 100, sin el error de la división: 57.7 da exactamente 0.577."""
    shares = values / 100
    rounded = shares.round(15)
    return np.where(np.abs(rounded - shares) <= np.spacing(shares), rounded, shares)
