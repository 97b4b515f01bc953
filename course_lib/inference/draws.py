"""Lo que comparten los métodos que sortean réplicas: cuántas, en qué lotes y sus percentiles."""

import math
from collections.abc import Iterable

import numpy as np

from ..arrays import FloatArray, check_count
from ..batches import batch_slices
from ..progress import with_progress
from .checks import tail_probability
from .results import Limits
from .sample import Sample

METHODS = ("auto", "dirichlet", "bootstrap")


def check_resamples(n_resamples: int, level: float) -> None:
    """Exige réplicas suficientes para que alguna caiga en cada cola."""
    if not _tail_rank(check_count(n_resamples, "n_resamples"), level):
        needed = math.ceil(1 / tail_probability(level) - 1e-6) - 1
        raise ValueError(
            f"Un intervalo con level={level} necesita n_resamples={needed} como mínimo, y mejor "
            f"{50 * (needed + 1)}."
        )


def batches(sample: Sample, n_resamples: int) -> Iterable[slice]:
    """Los lotes en que se reparten las réplicas."""
    return with_progress(list(batch_slices(n_resamples, 4 * sample.footprint)), "Réplicas")


def frozen(rng: np.random.Generator) -> np.random.RandomState:
    """El mismo generador, con las binomiales que NumPy se compromete a no cambiar.

    Las de ``Generator`` cambiaron en NumPy 2.5, y con ellas lo que daba cada semilla.
    """
    return np.random.RandomState(rng.bit_generator)


def percentiles(lower: FloatArray, upper: FloatArray, level: float) -> Limits:
    """El percentil bajo de ``lower`` y el alto de ``upper``, sin las réplicas que son 0/0."""
    defined = ~(np.isnan(lower) | np.isnan(upper))
    lower, upper, notes = np.sort(lower[defined]), np.sort(upper[defined]), []
    if missing := np.count_nonzero(~defined):
        notes.append(
            f"Se descartan {missing} de {len(defined)} réplicas, en las que la métrica no está "
            "definida."
        )
    if len(lower) and lower[0] == upper[-1]:
        notes.append("Todas las réplicas dan lo mismo: el intervalo no mide la incertidumbre.")
    if not (rank := _tail_rank(len(lower), level)):
        return Limits(math.nan, math.nan, tuple(notes))
    return Limits(float(lower[rank - 1]), float(upper[-rank]), tuple(notes))


def _tail_rank(n_resamples: int, level: float) -> int:
    """El puesto de la réplica que hace de límite: el mayor j con j / (B + 1) dentro de la cola."""
    return math.floor(tail_probability(level) * (n_resamples + 1) + 1e-9)
