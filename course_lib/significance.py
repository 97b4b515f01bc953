"""El p-valor de una prueba de permutación y su resultado."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import FloatArray
from .display import number, pvalue_text
from .methods import Citable


def count_as_good(observed: float, null: FloatArray, *, higher_is_better: bool = True) -> int:
    """Cuántos valores nulos igualan o superan al observado.

    Un empate cuenta aunque el redondeo lo desplace, y un valor no definido es el peor posible.
    """
    if np.isnan(observed):
        return len(null)
    better = null > observed if higher_is_better else null < observed
    return int(np.count_nonzero(better | np.isclose(null, observed, rtol=1e-10, atol=1e-14)))


@dataclass(frozen=True, repr=False, eq=False)
class PermutationResult(Citable):
    """Una métrica (``observed``) frente a sus valores con las etiquetas permutadas (``null``).

    ``exact`` indica que ``null`` recorre todas las demás permutaciones, no una muestra de ellas.
    Si permutar apenas mueve las etiquetas, ``obstacle`` dice por qué y el p-valor es NaN.

    >>> PermutationResult(0.9, np.array([0.4, 0.5, 0.9])).pvalue
    0.5
    """

    observed: float
    null: FloatArray
    metric: str = "métrica"
    higher_is_better: bool = True
    exact: bool = False
    method: str = "shuffled-rows"
    obstacle: str | None = None
    data_notes: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        """Las permutaciones que igualan o mejoran el valor observado."""
        return count_as_good(self.observed, self.null, higher_is_better=self.higher_is_better)

    @property
    def pvalue(self) -> float:
        """(recuento + 1) / (M + 1): el orden observado es una permutación más."""
        return math.nan if self.obstacle else (self.count + 1) / (len(self.null) + 1)

    @property
    def at_floor(self) -> bool:
        """¿Es el menor p-valor posible con este número de permutaciones?"""
        return self.count == 0 and not self.obstacle

    @property
    def notes(self) -> tuple[str, ...]:
        """Lo que conviene saber antes de citar el p-valor."""
        if self.obstacle:
            return (self.obstacle, *self.data_notes)
        notes = ["El p-valor es exacto: se han probado todas las permutaciones."] * self.exact
        if np.isnan(self.observed):
            notes.append(
                "La métrica es 0/0 con estas predicciones, y eso cuenta como el peor valor."
            )
        elif len(self.null) > 1 and np.allclose(self.null, self.observed):
            notes.append("Permutar no cambia la métrica: la prueba no puede detectar nada.")
        if self.at_floor:
            notes.append(f"Es el p-valor mínimo posible con {len(self.null)} permutaciones.")
        return (*notes, *self.data_notes)

    def _title(self) -> str:
        return f"Prueba de permutación: {self.metric}"

    def _rows(self) -> dict[str, str]:
        defined = self.null[~np.isnan(self.null)]
        return {
            "valor observado": number(self.observed),
            "media al permutar": number(defined.mean() if defined.size else np.nan),
            "lo igualan o mejoran": f"{self.count} de {len(self.null)}",
            "p-valor": pvalue_text(self.pvalue),
            **self._method_row(),
        }

    def _notes(self) -> list[str]:
        return list(self.notes)
