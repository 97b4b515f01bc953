"""Las maneras de barajar las etiquetas que respetan los grupos de filas."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

import numpy as np
import scipy

from .arrays import IntArray

#: Con menos repartos distintos de las etiquetas, ningún p-valor puede bajar a 0.05.
FEWEST_ARRANGEMENTS = 20
#: Unos grupos son casi puros si barajar dentro de ellos mueve menos de esta parte de las
#: etiquetas que movería barajar todas las filas.
BARELY = 0.1
#: Los errores típicos desde los que el tamaño depende de la clase. Creerlo de más cuesta poco.
UNEVEN = 1.5


class Shuffler:
    """Baraja las etiquetas entre unidades independientes: filas o, si los hay, grupos.

    Cada grupo recibe las etiquetas de otro, en un orden al azar. Si le sobran, toma las primeras;
    si le faltan, las repite. Así, un grupo de una sola clase da lugar a otro de una sola clase,
    y uno mezclado, a otro con esa mezcla.
    """

    def __init__(self, codes: IntArray, groups: IntArray | None) -> None:
        self.codes, self.is_grouped = codes, groups is not None
        self.units = np.arange(len(codes)) if groups is None else groups
        self.unit_codes = np.empty(self.units.max() + 1, dtype=np.intp)
        self.unit_codes[self.units] = codes
        self.is_pure = np.array_equal(self.unit_codes[self.units], codes)

    def shuffle(self, rng: np.random.Generator) -> IntArray:
        """Las etiquetas de todas las filas tras una permutación al azar."""
        if self.is_pure:
            return rng.permutation(self.unit_codes)[self.units]
        tables, sizes, starts, place = self._layout
        pool = np.concatenate([rng.permuted(table, axis=1).ravel() for table in tables])
        donor = rng.permutation(len(sizes))
        start, size = starts[donor].take(self.units), sizes[donor].take(self.units)
        shuffled: IntArray = pool.take(start + place % size)
        return shuffled

    def all_others(self, limit: int) -> list[IntArray] | None:
        """Todos los demás repartos de etiquetas entre las unidades, si no pasan de ``limit``."""
        sizes = np.bincount(self.unit_codes)
        if not self.is_pure or _log_arrangements(sizes) > np.log(limit + 1.5):
            return None
        everything = _arrangements(sizes.tolist())
        return [codes for codes in everything if not np.array_equal(codes, self.unit_codes)]

    @cached_property
    def obstacle(self) -> str | None:
        """Por qué barajar estos grupos apenas mueve las etiquetas, si es el caso."""
        if not self.is_grouped:
            return None
        table = scipy.sparse.csr_array((np.ones(len(self.codes)), (self.units, self.codes)))
        moved_within = len(self.codes) - np.sum((table * table).sum(axis=1) / table.sum(axis=1))
        moved_freely = len(self.codes) - np.sum(table.sum(axis=0) ** 2) / len(self.codes)
        if moved_within > BARELY * moved_freely:
            return None
        arrangements = _log_arrangements(np.bincount(table.argmax(axis=1).ravel()))
        if arrangements > math.log(FEWEST_ARRANGEMENTS - 0.5):
            return None
        return (
            f"Con {table.shape[0]} grupos, cada uno de una sola clase o casi, barajar apenas "
            "mueve las etiquetas. Hacen falta más grupos de cada clase."
        )

    @property
    def is_uneven(self) -> bool:
        """¿Son mayores los grupos de alguna clase? Entonces barajarlos cambia la prevalencia."""
        sizes = np.bincount(self.units)
        if not np.ptp(sizes):
            return False
        shares = scipy.sparse.csr_array((1 / sizes[self.units], (self.units, self.codes)))
        spread = (shares * shares).sum(axis=0) - shares.sum(axis=0) ** 2 / len(sizes)
        roots = np.sqrt(sizes)
        products = shares.T @ (roots - roots.mean())  # al barajar, su varianza es la de abajo
        return bool((products**2 > UNEVEN**2 * roots.var(ddof=1) * spread + 1e-9).any())

    @cached_property
    def _layout(self) -> tuple[list[IntArray], IntArray, IntArray, IntArray]:
        """Las etiquetas, en una tabla por cada tamaño de grupo y con un grupo en cada renglón.

        Las siguen el tamaño de cada grupo, dónde empieza al poner las tablas una tras otra y el
        puesto de cada fila dentro del suyo.
        """
        sizes = np.bincount(self.units)
        order = np.lexsort((self.units, sizes[self.units]))
        widths, cuts = np.unique(sizes[self.units[order]], return_index=True)
        blocks = zip(np.split(self.codes[order], cuts[1:]), widths, strict=True)
        _, starts = np.unique(self.units[order], return_index=True)
        place = order.argsort() - starts[self.units]
        return [block.reshape(-1, width) for block, width in blocks], sizes, starts, place


def _log_arrangements(sizes: IntArray) -> float:
    return math.lgamma(sizes.sum() + 1) - sum(map(math.lgamma, sizes + 1))


def _arrangements(sizes: list[int]) -> Iterator[IntArray]:
    """Cada manera de colocar ``sizes[0]`` ceros, ``sizes[1]`` unos, etc."""
    if not sizes:
        yield np.empty(0, dtype=np.intp)
        return
    for rest in _arrangements(sizes[1:]):
        for places in combinations(range(sum(sizes)), len(rest)):
            codes = np.zeros(sum(sizes), dtype=np.intp)
            codes[list(places)] = rest + 1
            yield codes
