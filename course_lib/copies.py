"""Distingue las copias de un caso de los casos que coinciden por tener pocos valores posibles."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.stats import poisson

from .arrays import BoolArray, FloatArray, IntArray

_BY_CHANCE = 0.002
_EXCESS = 1.5  # la dependencia entre columnas también da algunas coincidencias de más
_COMMON_ROWS, _COMMON_SHARE = 10, 0.02
_MOST = 0.8


@dataclass(frozen=True, eq=False)
class Copies:
    """``units`` numera lo que va entero a un lado: los grupos, unidos si comparten una copia.

    ``spare`` son las filas que sobran de una clase repetida entera, y ``echoes``, las demás copias.
    ``distinct`` deja una sola fila de cada caso.
    """

    units: IntArray
    spare: BoolArray
    echoes: BoolArray
    distinct: BoolArray


def find_copies(table: list[IntArray], classes: IntArray, groups: IntArray) -> Copies:
    """``table`` tiene, por cada atributo, el número del valor de cada fila."""
    profiles = combined(*table)
    cells = combined(profiles, classes)
    turn = pd.Series(cells).groupby(cells).cumcount().to_numpy()
    rounds = _rounds(cells, classes, turn == 0)
    spare = turn >= sizes(cells) // rounds
    rows = ~spare & firsts(combined(cells, groups))
    rare = ~_is_common(table, profiles)
    copied = rare & _has_copies([values[rows] for values in table], classes[rows], rare[rows])
    originals = combined(cells, turn % (sizes(cells) // rounds))
    cases = np.where(copied, profiles, len(cells) + originals)
    echoes = copied & (turn > 0) & ~spare
    return Copies(_joined(groups, cases), spare, echoes, (turn == 0) | ~(copied | (rounds > 1)))


def combined(*columns: IntArray) -> IntArray:
    """Un número por cada combinación de valores."""
    numbers = np.zeros(len(columns[0]), dtype=np.intp)
    for values in columns:
        numbers = pd.factorize(numbers * (values.max() + 1) + values)[0]
    return numbers


def sizes(values: IntArray) -> IntArray:
    """Cuántas filas tienen el valor de cada una."""
    return np.bincount(values)[values]


def firsts(values: IntArray) -> BoolArray:
    """La primera fila de cada valor."""
    return ~pd.Series(values).duplicated().to_numpy()


def _rounds(cells: IntArray, classes: IntArray, first: BoolArray) -> IntArray:
    """Cuántas veces está entera la clase de cada fila: todos sus recuentos son múltiplos de eso."""
    factors = np.zeros(classes.max() + 1, dtype=np.intp)
    np.gcd.at(factors, classes[first], sizes(cells)[first])
    is_evidence = (np.bincount(classes[first]) - 1) * np.log(factors) > -np.log(_BY_CHANCE)
    return np.where(is_evidence, factors, 1)[classes]


def _is_common(table: list[IntArray], profiles: IntArray) -> BoolArray:
    """Una combinación frecuente de valores frecuentes, como «ningún síntoma», no es una copia."""
    n = len(profiles)
    expected = n * np.exp(sum(np.log(sizes(values) / n) for values in table))
    return np.asarray((sizes(profiles) > max(_COMMON_ROWS, _COMMON_SHARE * n)) & (expected >= 1))


def _has_copies(table: list[IntArray], classes: IntArray, rare: BoolArray) -> bool:
    """¿Tiene alguna clase más filas iguales de las que explica el azar?

    Cada combinación cuenta una vez, para que no decidan unas pocas muy típicas. Si en una clase se
    repiten casi todas, cuenta cada pareja de filas.
    """
    equal = sizes(combined(classes, *table))
    if not (equal[rare] > 1).any():
        return False
    once = rare / equal
    is_saturated = np.bincount(classes, once * (equal > 1)) > _MOST * np.bincount(classes, once)
    weights = np.where(is_saturated[classes], rare / 2, once)
    observed = np.bincount(classes, weights * (equal - 1)).round()
    expected = _by_chance(table, classes, equal, weights)
    return bool(np.min(poisson.sf(observed - 1, _EXCESS * expected)) < _BY_CHANCE)


def _by_chance(
    table: list[IntArray], classes: IntArray, equal: IntArray, weights: FloatArray
) -> FloatArray:
    """Las coincidencias de cada clase si no hay copias.

    Es la mayor de varias previsiones: con columnas independientes, según las filas iguales de otra
    clase y, por cada columna, según las filas que solo difieren en ella.
    """

    def by_class(values: FloatArray | IntArray) -> FloatArray:
        return np.asarray(np.bincount(classes, values * weights), dtype=float)

    factors = np.random.default_rng(0).integers(2**62, size=len(table) + 1)
    digest = sum(values * f for values, f in zip([*table, classes], factors, strict=True))
    others, strangers = np.maximum([sizes(classes) - 1, len(classes) - sizes(classes)], 1)
    expected = by_class((sizes(combined(*table)) - equal) / strangers * others)
    independent, total = others.astype(float), by_class(np.ones(len(classes)))
    for values, factor in zip(table, factors, strict=False):
        share = (sizes(combined(classes, values)) - 1) / others
        independent *= share
        near = by_class(sizes(pd.factorize(digest - values * factor)[0]) - equal)
        same = by_class(share)
        odds = np.where(same < _MOST * total, same / np.maximum(total - same, 1), 0)
        expected = np.maximum(expected, near * odds)
    return np.maximum(expected, by_class(independent))


def _joined(groups: IntArray, cases: IntArray) -> IntArray:
    """Los grupos, unidos los que tienen copias de un mismo caso."""
    cases = groups.max() + 1 + pd.factorize(cases)[0]
    links = sparse.coo_array((np.ones(len(groups)), (groups, cases)), shape=(cases.max() + 1,) * 2)
    return np.asarray(connected_components(links, directed=False)[1][groups], dtype=np.intp)
