"""Del argumento ``cv`` a unos pliegues que son los mismos en cualquier proceso."""

import warnings
from collections.abc import Iterable, Iterator
from copy import copy
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, check_cv

from ..arrays import BoolArray, IntArray, check_count
from .refitting import Refitter

#: Las filas de entrenamiento y las de validación.
Split: TypeAlias = tuple[IntArray, IntArray]


class Folds:
    """Los repartos de ``cv`` para todas las filas, y sus equivalentes para una parte de ellas.

    ``units`` numera lo que nunca se parte: los grupos o, si no los hay, las filas.
    """

    def __init__(self, cv: Any, data: Refitter, rng: np.random.Generator) -> None:
        codes, groups = data.codes, data.groups
        self.units = np.arange(len(codes)) if groups is None else groups
        self.n_units = int(self.units.max()) + 1
        self._codes, self._count = codes, _fold_count(cv, self.n_units)
        if self._count:
            self.splits = self.within(np.ones(len(codes), dtype=bool), rng)
        else:
            self.splits = split_rows(_seeded(cv, groups, rng), data, codes)
            check_separation(self.splits, self.units)
        #: Cuántas filas se validan, una vez o varias.
        self.n_tested = len(np.unique(np.concatenate([test for _, test in self.splits])))

    @property
    def follow_time(self) -> bool:
        """¿Hay varios repartos, y todos validan con filas posteriores a las de entrenamiento?"""
        return len(self.splits) > 1 and all(a.max() < b.min() for a, b in self.splits)

    def within(self, kept: BoolArray, rng: np.random.Generator) -> list[Split]:
        """Pliegues nuevos para las filas ``kept``. Los de un divisor solo se recortan."""
        if not self._count:
            return _usable((train[kept[train]], test[kept[test]]) for train, test in self.splits)
        deck = rng.permutation(np.flatnonzero(np.bincount(self.units[kept])))
        return _deal(deck, self.units, _rarity(self._codes), self._count)


def _rarity(codes: IntArray) -> IntArray:
    """El puesto de la clase de cada fila, de la más común a la más rara."""
    return np.bincount(codes).argsort(kind="stable")[::-1].argsort()[codes]


def _deal(deck: IntArray, units: IntArray, rarity: IntArray, count: int) -> list[Split]:
    """Ordena por estratos las unidades de ``deck``, y las reparte como una baraja de cartas.

    El estrato de un grupo es su clase más rara, que es la que conviene repartir.
    """
    strata = np.zeros(units.max() + 1, dtype=np.intp)
    np.maximum.at(strata, units, rarity)
    hand = np.full(len(strata), -1)
    hand[deck[strata[deck].argsort(kind="stable")]] = np.arange(len(deck)) % count
    rows = np.flatnonzero(hand[units] >= 0)
    fold = hand[units[rows]]
    return _usable((rows[fold != j], rows[fold == j]) for j in range(count))


class _StratifiedGroups:
    """Reparte grupos enteros por su mezcla de clases, sin el bucle de ``StratifiedGroupKFold``."""

    def __init__(self, count: int) -> None:
        self.count = count

    def split(self, X: Any, codes: IntArray, groups: IntArray) -> list[Split]:
        rarity = _rarity(codes)
        deck = (np.bincount(groups, rarity) / np.bincount(groups)).argsort(kind="stable")
        return _deal(deck, groups, rarity, self.count)


class _SameStrata:
    """Unos repartos que conservan, al permutar las etiquetas, cuántos casos tienen de cada clase.

    Permutar no cambia el tamaño de las clases: el j-ésimo caso de cada una va al mismo pliegue. Si
    solo estuviera estratificado el orden real, hasta un modelo constante parecería aprender.
    """

    def __init__(self, splits: Iterable[Split], codes: IntArray) -> None:
        rank = codes.argsort(kind="stable").argsort()
        self.ranks = [(rank[train], rank[test]) for train, test in _usable(splits)]

    def split(self, X: Any, codes: IntArray, groups: None) -> Iterator[Split]:
        by_class = codes.argsort(kind="stable")
        for train, test in self.ranks:
            yield np.sort(by_class[train]), np.sort(by_class[test])


def make_splitter(cv: Any, data: Refitter, rng: np.random.Generator) -> Any:
    """Un divisor que rehace los pliegues para cada orden de las etiquetas."""
    codes, most = data.codes, np.bincount(data.codes).max()
    if data.groups is not None:
        count = _fold_count(cv, min(most, data.groups.max() + 1))
        return _StratifiedGroups(count) if count else _seeded(cv, data.groups, rng)
    if count := _fold_count(cv, most):
        # Que una clase rara falte en algún pliegue no importa: sus matrices se suman.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return _SameStrata(StratifiedKFold(count).split(codes, codes), codes)
    splitter = _seeded(cv, None, rng)
    if isinstance(cv, Iterable | PredefinedSplit):
        return _SameStrata(splitter.split(data.X, codes), codes)
    return splitter


def split_rows(splitter: Any, data: Refitter, codes: IntArray) -> list[Split]:
    """Los repartos que hace un divisor con esas etiquetas, como posiciones de filas."""
    rows = np.arange(len(codes))
    try:
        pairs = _usable(splitter.split(data.X, codes, data.groups))
    except ValueError as error:
        raise ValueError(
            f"cv no ha podido repartir estas {len(codes)} filas. Comprueba que hay más casos de "
            f"cada clase, y más grupos, que pliegues. Su error fue: {error}"
        ) from error
    return [(rows[train], rows[test]) for train, test in pairs]


def check_separation(splits: list[Split], units: IntArray) -> None:
    """Exige algún reparto, y que ninguno entrene con una fila o un grupo que luego valida."""
    if not splits:
        raise ValueError(
            "cv no da ningún reparto. Si es un generador, puede que ya se haya gastado: pasa el "
            "divisor o una lista."
        )
    if any(np.isin(units[test], units[train]).any() for train, test in splits):
        raise ValueError(
            "cv deja una misma fila, o filas de un mismo grupo, en entrenamiento y en prueba. Pasa "
            "un número de pliegues o, si hay grupos, un divisor como GroupKFold."
        )


def _fold_count(cv: Any, most: int) -> int | None:
    """El número de pliegues, o ``None`` si ``cv`` es un divisor o una lista de repartos."""
    if not isinstance(cv, str) and (hasattr(cv, "split") or isinstance(cv, Iterable)):
        return None
    if (count := check_count(5 if cv is None else cv, "cv", minimum=2)) > most:
        raise ValueError(f"No hay datos para cv={cv} pliegues. Usa como mucho {most}.")
    return count


def _seeded(cv: Any, groups: IntArray | None, rng: np.random.Generator) -> Any:
    """Una copia del divisor que, si baraja, tiene semilla."""
    if isinstance(cv, type):
        raise TypeError(f"cv debe ser un divisor ya creado: escribe {cv.__name__}().")
    splitter = copy(check_cv(cv))
    if groups is None and "Group" in type(splitter).__name__:
        raise ValueError(f"cv={type(splitter).__name__} necesita saber los grupos: pasa groups=.")
    shuffles = getattr(splitter, "shuffle", True) and hasattr(splitter, "random_state")
    if shuffles and not isinstance(splitter.random_state, Integral):
        splitter.random_state = int(rng.integers(2**31))
    return splitter


def _usable(splits: Iterable[Split]) -> list[Split]:
    return [(train, test) for train, test in splits if len(train) and len(test)]
