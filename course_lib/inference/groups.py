"""El efecto de diseño: cuántas filas agrupadas valen lo que una fila independiente."""

from typing import NamedTuple, Self

import numpy as np
from scipy import special

from ..arrays import Array, FloatArray, IntArray
from .checks import tail_probability


class Groups(NamedTuple):
    """Cuánto puede mover la métrica cada grupo, sumando lo que puede moverla cada fila suya.

    ``reach`` suma esos efectos, ``squares``, sus cuadrados, y ``times`` cuenta los grupos iguales.
    En una proporción, los dos primeros son las filas que el grupo aporta al denominador.
    """

    reach: FloatArray
    squares: FloatArray
    times: Array

    @classmethod
    def of_rows(cls, effects: FloatArray, groups: IntArray) -> Self:
        """A partir del efecto y del grupo de cada fila."""
        reach, squares = (np.bincount(groups, e).astype(float) for e in (effects, effects**2))
        return cls(reach, squares, np.ones(len(reach)))

    @property
    def size(self) -> float:
        """El tamaño típico de un grupo, visto desde una de sus filas: Σ n² / Σ n."""
        return float(self.times @ self.reach**2 / (self.times @ self.squares))

    @property
    def shares(self) -> FloatArray:
        """La parte de la métrica que decide cada grupo. No llega a 1, para poder dividir."""
        return np.minimum(self.squares / (self.times @ self.squares), 1 - 1e-9)

    @property
    def freedom(self) -> float:
        """Los grados de libertad de Bell y McCaffrey: los grupos menos uno, si son iguales."""
        pulls = self.shares**2 / (1 - self.shares)
        crossed = pulls * (self.times @ pulls - pulls)
        return max(1, float(1 / (self.times @ (self.shares**2 + crossed))))

    @property
    def jackknife_excess(self) -> float:
        """Por cuánto exagera el jackknife la varianza si los grupos son desiguales."""
        shares = self.shares.clip(max=0.5)
        return max(1, float(self.times @ (shares / (1 - shares)) * (1 - 1 / self.times.sum())))

    def variance(self, sums: Array) -> float:
        """La varianza de un total, si cada grupo le aporta ``sums``, ya centradas.

        Un grupo grande atrae la media y parece apartarse menos de ella: eso se le devuelve.
        """
        return float(self.times @ (sums**2 / (1 - self.shares)))

    def penalty(self, level: float) -> float:
        """Por cuánto se multiplica una varianza estimada con tan pocos grupos, según su t."""
        rows = float((self.times @ self.reach) ** 2 / (self.times @ self.squares))
        freedom = self.freedom, max(rows - 1, self.freedom)
        few, many = special.stdtrit(freedom, 1 - tail_probability(level))
        return float((few / many) ** 2)

    def design_effect(self, by_groups: float, by_rows: float, error: float) -> float:
        """El cociente entre la varianza de la métrica con grupos y la que tendría sin ellos.

        Con pocos errores no se ve si van juntos. Por eso el cociente observado se promedia, en
        escala logarítmica, con el de unos grupos que fallaran en bloque, que es su tamaño. Este
        pesa lo que un error, que mueve la métrica en ``error``, y aquel, lo que todos los errores
        independientes que se han visto.
        """
        if not by_rows or self.times @ (self.reach > 0) < 2:
            return max(1, self.size)
        observed = max(1, by_groups / by_rows)
        doubt = error**2 / (error**2 + by_rows / observed)
        return float(observed * max(1, self.size / observed) ** doubt)
