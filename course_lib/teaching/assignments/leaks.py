"""Las pruebas de que una columna delata la clase. Ninguna depende de la semilla del reparto."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import binom, gmean, hmean, hypergeom, rankdata
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.tree import DecisionTreeClassifier

from ...arrays import BoolArray, FloatArray, IntArray, correlation
from ...copies import combined, firsts, sizes
from ...files.cells import is_number, parse_number
from .values import is_gap

#: El acierto que ya no es de un buen atributo, y el que sí: el de un pétalo de los lirios.
NEARLY_ALL, _VERY_GOOD = 0.98, 0.95

_BY_CHANCE, _BY_LUCK = 0.005, 0.001
_FEW_ROWS, _FEW_VALUES, _PAIRS, _ROWS_PER_CLASS = 20, 10, 2000, 5000
_CODE = re.compile(r"\S+|[\d\W]+")  # una sola palabra, o una fecha con su hora
_DATE = re.compile(r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?!\d)")
_FIGURE = re.compile(r"(?:^-)?\d+(?:[.,]\d+)?")
_WORD = r"[^\W\d_]+|\d+"


@dataclass(frozen=True, eq=False)
class Attribute:
    """Una columna: sus textos distintos, y cuál de ellos tiene cada fila."""

    codes: IntArray
    texts: list[str]

    @classmethod
    def of(cls, values: pd.Series) -> "Attribute":
        codes, texts = pd.factorize(values)
        return cls(codes, list(texts))

    @cached_property
    def filled(self) -> BoolArray:
        """Entre números, cualquier texto sin cifras es un hueco, como «no procede»."""
        if self.is_numeric:
            return ~np.isnan(self.numbers)
        return np.array([not is_gap(text) for text in self.texts])[self.codes]

    @cached_property
    def is_numeric(self) -> bool:
        plain, rest = self._plain_numbers
        count = len(plain) - len(rest)
        return count + 2 * sum(map(is_number, rest)) > sum(not is_gap(text) for text in rest)

    @cached_property
    def numbers(self) -> FloatArray:
        """Lo que ordena cada celda: su número, su fecha o la cifra de «12 mm» y de «L12»."""
        plain, rest = self._plain_numbers
        numbers = plain.copy()
        numbers[~np.isfinite(plain)] = list(map(_number, rest))
        return numbers[self.codes]

    @cached_property
    def _plain_numbers(self) -> tuple[FloatArray, list[str]]:
        """Lo que lee pandas de una vez, y los textos que hay que mirar de uno en uno."""
        texts = pd.Series(self.texts, dtype=object)
        plain = pd.to_numeric(texts, errors="coerce").to_numpy(dtype=float)
        return plain, texts[~np.isfinite(plain)].tolist()

    @cached_property
    def ranks(self) -> FloatArray:
        """El puesto de cada número, entre 0 y 1. Los huecos van delante."""
        return np.asarray(rankdata(np.nan_to_num(self.numbers, nan=-np.inf)) / len(self.codes))

    def distance(self, first: IntArray, second: IntArray) -> FloatArray:
        """Cuánto difieren dos listas de filas. Entre filas al azar, la media ronda el 1."""
        if self.is_numeric:
            return 6 * (self.ranks[first] - self.ranks[second]) ** 2
        return np.asarray(self.codes[first] != self.codes[second], dtype=float)


def _number(text: str) -> float:
    if date := _DATE.match(text):
        year, month, day = date.groups() if len(date[1]) == 4 else date.groups()[::-1]
        return 372 * int(year) + 31 * int(month) + int(day)
    if is_number(text):
        return parse_number(text)
    return parse_number(figure[0]) if (figure := _FIGURE.search(text)) else np.nan


def is_code(column: Attribute, rows: BoolArray) -> bool:
    """¿Son códigos, fechas o enteros que casi no se repiten?"""
    rows = rows & column.filled
    codes = np.unique(column.codes[rows])
    if rows.sum() < _FEW_ROWS or len(codes) <= 0.95 * rows.sum():
        return False
    if column.is_numeric:
        return bool((column.numbers[rows] == column.numbers[rows].round()).all())
    return all(_CODE.fullmatch(column.texts[code]) for code in codes)


def numbers_rows(column: Attribute, rows: BoolArray) -> bool:
    """¿Está ordenada, con la mayoría de sus valores distintos?"""
    rows = rows & column.filled
    codes = column.codes[rows]
    if len(codes) < _FEW_ROWS or len(np.unique(codes)) <= len(codes) / 2:
        return False
    texts = np.array(column.texts, dtype=object)
    ordered = pd.Series(column.numbers[rows] if column.is_numeric else texts[codes])
    return ordered.is_monotonic_increasing or ordered.is_monotonic_decreasing


def tracks_order(column: Attribute, classes: IntArray, rows: BoolArray) -> bool:
    """En una tabla con las clases por tramos, ¿dice en qué tramo está cada fila?

    Lo dice si crece o decrece con las filas, si las cuenta o si cada valor ocupa un solo bloque.
    """
    rows = rows & column.filled
    codes, numbers, classes = column.codes[rows], column.numbers[rows], classes[rows]
    if len(codes) < _FEW_ROWS or _agreement(classes[1:], classes[:-1]) < 0.5:
        return False
    if combined(codes, classes).max() + 1 == len(np.unique(classes)):
        return False  # es la propia clase, con otros nombres
    values, ranks = len(np.unique(codes)), column.ranks[rows]
    if (np.diff(numbers) == 1).mean() >= 0.95:
        return True
    in_blocks = np.count_nonzero(np.diff(codes)) < 1.1 * values <= 0.6 * len(codes)
    is_trend = abs(correlation(ranks, np.arange(len(ranks)))) >= 0.95
    by_value = classes[_sorted_by(codes, ranks)]
    return bool(in_blocks or is_trend) and _agreement(by_value[1:], by_value[:-1]) > 0.25


def ties_rows(
    column: Attribute, others: list[Attribute], classes: IntArray, units: IntArray, rows: BoolArray
) -> bool:
    """¿Son las filas de cada valor un mismo caso, que se reconocería aun sin la columna?

    Lo son si coinciden en la clase y se parecen entre sí más que a las del valor contiguo. En una
    medida, como la edad, no hay tal salto.
    """
    chosen = np.flatnonzero(rows & column.filled & firsts(combined(column.codes, units)))
    codes, ranks = column.codes[chosen], column.ranks[chosen]
    if not others or len(np.unique(codes)) < _FEW_VALUES or sizes(codes).max() > len(codes) / 5:
        return False
    order = chosen[_sorted_by(codes, ranks)]
    first, second = _neighbours(order, column.codes[order[1:]] == column.codes[order[:-1]])
    if len(first) < _FEW_ROWS:
        return False
    agreement = _agreement(classes[first], classes[second])
    if agreement < max(0.1, 3 / np.sqrt(len(first))):
        return False
    order = chosen[_sorted_by(codes, ranks, classes[chosen])]
    same_class, same_value = (v[order[1:]] == v[order[:-1]] for v in (classes, column.codes))
    pairs = [_neighbours(order, same_class & which) for which in (same_value, ~same_value)]
    inside, across = (np.mean([c.distance(*pair) for c in others], axis=0) for pair in pairs)
    if min(len(inside), len(across)) < _FEW_VALUES // 2:
        return False
    likeness = across.mean() - inside.mean()
    error = np.sqrt(inside.var() / len(inside) + across.var() / len(across))
    return bool(likeness > 4 * error and likeness * agreement > 0.1)


def _sorted_by(*keys: IntArray | FloatArray) -> IntArray:
    """El orden de la última clave, luego el de las anteriores y, en los empates, al azar."""
    return np.lexsort((np.random.default_rng(0).random(len(keys[0])), *keys))


def _neighbours(order: IntArray, wanted: BoolArray) -> tuple[IntArray, IntArray]:
    places = np.random.default_rng(0).permutation(np.flatnonzero(wanted))[:_PAIRS]
    return order[places], order[places + 1]


def _agreement(first: IntArray, second: IntArray) -> float:
    """Cuánto coinciden dos listas de clases: 0 es el azar, y 1, siempre."""
    by_chance = ((np.bincount(np.r_[first, second]) / (2 * len(first))) ** 2).sum()
    return 0 if by_chance == 1 else float(((first == second).mean() - by_chance) / (1 - by_chance))


def gaps_give_class(column: Attribute, classes: IntArray, units: IntArray, rows: BoolArray) -> bool:
    """¿Está vacía en toda una clase, y rellena en la mayor parte de otra?"""
    rows = rows & firsts(combined(units, classes, column.filled.astype(np.intp)))
    total, filled = np.bincount(classes[rows]), np.bincount(classes[rows], column.filled[rows])
    empty, full = filled <= (1 - NEARLY_ALL) * total, filled > total / 2
    if not empty.any() or not full.any():
        return False
    rows = rows & (empty | full)[classes]
    return _chance(column.filled[rows], full[classes[rows]]) < _BY_CHANCE / len(total) ** 2


def marks_class(column: Attribute, classes: IntArray, units: IntArray, rows: BoolArray) -> bool:
    """¿Sale de la clase, como las columnas de ``get_dummies``? Cada una solo delata una parte."""
    rows = rows & firsts(combined(units, classes, column.codes))
    if not 1 < len(column.texts) <= classes.max() + 1:
        return False
    codes, classes = column.codes[rows], pd.factorize(classes[rows])[0]
    seen = sparse.coo_array((np.ones(len(codes)), (classes, codes))).toarray()
    if (seen.max(axis=1) < NEARLY_ALL * seen.sum(axis=1)).any():
        return False
    usual = np.bincount(codes).argmax()
    expected = seen.argmax(axis=1)[classes]
    return _chance(codes != usual, expected != usual) < _BY_CHANCE / len(seen) ** 2


def fills_blocks(column: Attribute, classes: IntArray, units: IntArray, rows: BoolArray) -> bool:
    """¿Ocupa cada valor varias filas seguidas, todas de una clase, como un sujeto o un lote?"""
    rows = rows & column.filled & firsts(combined(column.codes, units))
    codes, values = column.codes[rows], len(np.unique(column.codes[rows]))
    are_pure = combined(codes, classes[rows]).max(initial=0) + 1 == values
    return bool(are_pure and np.count_nonzero(np.diff(codes)) < values <= len(codes) / 2)


@dataclass(frozen=True)
class Alone:
    """Lo que logra una columna sola. ``errors`` es la parte que falla, si no falla casi nada."""

    balanced_accuracy: float
    errors: float | None = None


def gives_class(
    column: Attribute, errors: float | None, rival: float, classes: IntArray, units: IntArray
) -> bool:
    """En pocas filas, una buena medida puede no fallar por suerte.

    Por eso debe ganar con claridad a un atributo muy bueno, o a ``rival``, el mejor que falla.
    """
    if errors is None or not column.is_numeric or len(column.texts) <= 2 * (classes.max() + 1):
        return errors is not None
    counts = np.bincount(classes[firsts(combined(units, classes))])
    # Con clases raras, una tasa de error vale lo que sus pocos casos; no fallar ninguno, más.
    cases = round(len(counts) * float(hmean(counts) if errors else gmean(counts)))
    return bool(binom.cdf(round(errors * cases), cases, 1 - min(rival, _VERY_GOOD)) < _BY_LUCK)


def alone(column: Attribute, classes: IntArray, units: IntArray, rows: BoolArray) -> Alone:
    """Cuánto acierta quien solo mira su valor, unos umbrales o unas palabras."""
    order = np.random.default_rng(0).permutation(np.flatnonzero(rows))
    turn = pd.Series(order).groupby(classes[order]).cumcount().to_numpy()
    chosen = order[turn < _ROWS_PER_CLASS]
    classes, units = pd.factorize(classes[chosen])[0], units[chosen]
    codes, clues = column.codes[chosen], _clues(column)[chosen]
    places = max(len(column.texts) - 1, 1)
    found = []
    for weights in (np.ones(len(classes)), 1 / sizes(classes)):
        tree = DecisionTreeClassifier(max_leaf_nodes=int(classes.max()) + 2, random_state=0)
        leaves = tree.fit(clues, classes, sample_weight=weights).apply(clues)
        cuts = math.comb(places, min(tree.get_n_leaves() - 1, 3))
        found += [_vote(*way, classes, units, weights) for way in ((codes, places), (leaves, cuts))]
    errors = min((way.errors for way in found if way.errors is not None), default=None)
    return Alone(max(way.balanced_accuracy for way in found), errors)


def _clues(column: Attribute) -> Any:
    """El puesto de cada fila y, si es un texto, las palabras que tiene."""
    ranks = column.ranks[:, None].astype(np.float32)
    if column.is_numeric or not any(re.search(_WORD, text) for text in column.texts):
        return ranks
    words = CountVectorizer(token_pattern=_WORD, binary=True, max_features=2000, dtype=np.float32)
    parts = [sparse.csr_array(ranks), words.fit_transform(column.texts)[column.codes]]
    return sparse.hstack(parts, format="csr")


def _vote(
    bins: IntArray, tries: int, classes: IntArray, units: IntArray, weights: FloatArray
) -> Alone:
    """Cada fila recibe la clase que domina en su casilla, sin contar las filas de su grupo.

    ``tries`` son las ocasiones que ha tenido el azar de dar con unas casillas tan buenas.
    """
    own = combined(bins, units)
    votes = (
        sparse.csr_array((weights, (bins, classes)))[bins]
        - sparse.csr_array((weights, (own, classes)))[own]
    )
    seen = sizes(bins) > sizes(own)
    guesses, hits = _largest(votes[seen]), np.full(len(bins), 1 / (classes.max() + 1))
    hits[seen] = guesses == classes[seen]
    score = float(np.average(hits, weights=1 / sizes(classes)))
    if seen.mean() < 0.5:
        return Alone(score)
    classes, weights = classes[seen], weights[seen]
    usual = np.bincount(classes, weights).argmax()
    errors, baseline = (np.average(classes != g, weights=weights) for g in (guesses, usual))
    if errors > min(1 - NEARLY_ALL + 1e-9, baseline / 5):
        return Alone(score)
    once = firsts(combined(units[seen], classes))
    chance = _chance(guesses[once] != usual, classes[once] != usual)
    return Alone(score, float(errors) if chance * tries < _BY_CHANCE else None)


def _largest(votes: sparse.csr_array) -> IntArray:
    """La columna del máximo de cada fila. El ``argmax`` de SciPy las recorre una a una."""
    rows = np.repeat(np.arange(votes.shape[0]), np.diff(votes.indptr))
    return np.asarray(votes.indices[np.lexsort((votes.data, rows))[votes.indptr[1:] - 1]])


def _chance(said: BoolArray, true: BoolArray) -> float:
    """La probabilidad de coincidir tanto por azar: la prueba exacta de Fisher."""
    return float(hypergeom.sf((said & true).sum() - 1, len(said), true.sum(), said.sum()))
