"""De varios modelos evaluados en las mismas filas, cuáles no se distinguen del mejor."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import FloatArray, Seed, random_generator
from ..batches import batch_slices
from ..confusion import confusion_matrix
from ..labels import Column, check_same_rows, encode, group_codes
from ..metrics import Metric, accuracy, bind, higher_is_better
from ..progress import with_progress
from .blocks import blocks, without_each_block
from .comparison import compare
from .results import Comparison


@dataclass(frozen=True)
class Ranking:
    """Los valores, del mejor al peor, y la comparación del mejor (A) con cada uno de los demás.

    Los p-valores están corregidos por todas las parejas; los intervalos, no.
    """

    values: dict[str, float]
    comparisons: dict[str, Comparison]

    @property
    def best(self) -> str:
        return next(iter(self.values))

    @property
    def pvalues(self) -> dict[str, float]:
        return {name: found.pvalue for name, found in self.comparisons.items()}

    @property
    def tied(self) -> list[str]:
        """El mejor y los que no se distinguen de él; un valor no definido no empata con nada."""
        defined = {n: c for n, c in self.comparisons.items() if not math.isnan(c.value_b)}
        return [self.best, *(name for name, c in defined.items() if not c.conclusive)]


def rank_models(
    y_true: Column,
    predictions: Mapping[str, Column],
    *,
    metric: Metric = accuracy,
    labels: Column | None = None,
    groups: Column | None = None,
    level: float = 0.95,
    n_resamples: int | None = None,
    rng: Seed = 0,
    **options: Any,
) -> Ranking:
    """Ordena los modelos por ``metric`` y compara con el mejor a cada uno de los demás.

    El mejor se elige después de mirar, así que cualquier pareja podría haber sido la comparada.
    Por eso cada diferencia se mide contra la mayor que el azar produce entre todas las parejas
    (la corrección max-T), y su p-valor nunca baja del que da ``compare``, con ``n_resamples``,
    para esa pareja sola.

    >>> real = [0, 1] * 20
    >>> modelos = {"flojo": [0] * 40, "bueno": real, "casi": [1, *real[1:]]}
    >>> rank_models(real, modelos).tied
    ['bueno', 'casi']
    """
    metric, generator = bind(metric, options), random_generator(rng)
    columns = {"y_true": y_true} | {f"el modelo «{n}»": c for n, c in predictions.items()}
    check_same_rows({**columns, "groups": groups})
    (true, *answers), classes = encode(columns, labels)
    units = None if groups is None else group_codes(groups)[0]
    names, said = list(predictions), list(predictions.values())
    first = confusion_matrix(y_true, said[0], labels=classes)

    block = blocks(np.arange(len(true)) if units is None else units, generator)
    cells = (true * len(classes) + answer for answer in answers)
    measured = np.array([without_each_block(metric, c, block, first) for c in cells])
    values = measured[:, 0]
    n_resamples = n_resamples or resamples_for(level)
    corrected = _max_t(values, measured[:, 1:], resamples_for(level) - 1, generator)
    shared: dict[str, Any] = {"labels": classes, "groups": units, "level": level, "rng": generator}

    def against(best: str, other: str) -> Comparison:
        i, j = names.index(best), names.index(other)
        alone = compare(y_true, said[i], said[j], metric=metric, n_resamples=n_resamples, **shared)
        return at_least(alone, corrected[i, j]) if len(names) > 2 else alone

    higher = higher_is_better(metric, first)
    return ranked(dict(zip(names, values.tolist(), strict=True)), against, higher=higher)


def ranked(
    values: dict[str, float], against: Callable[[str, str], Comparison], *, higher: bool
) -> Ranking:
    """Ordena unos valores ya medidos; ``against`` compara dos modelos y corrige su p-valor."""
    merit = np.round(list(values.values()), 12) * (1 if higher else -1)
    best, *others = (list(values)[i] for i in np.argsort(-merit, kind="stable"))
    comparisons = {name: against(best, name) for name in with_progress(others, "Comparaciones")}
    return Ranking({name: values[name] for name in (best, *others)}, comparisons)


def at_least(found: Comparison, pvalue: float) -> Comparison:
    """La comparación con un p-valor corregido, que nunca es menor que el suyo."""
    return replace(found, pvalue=float(np.clip(pvalue, found.pvalue, 1)))


def resamples_for(level: float, n_tests: int = 1) -> int:
    """Diez réplicas en cada cola, y un p-valor mínimo que, corregido, quede bajo el umbral."""
    return max(2000, math.ceil(max(20, 5 * n_tests) / (1 - level)))


def _max_t(
    values: FloatArray, left_out: FloatArray, flips: int, rng: np.random.Generator
) -> FloatArray:
    """El p-valor corregido de cada pareja de modelos.

    El jackknife reparte el valor de cada modelo entre los bloques. Si dos modelos valen lo
    mismo, la diferencia de sus partes tanto puede ser positiva como negativa: se sortea su signo,
    el mismo para todas las parejas, y se guarda la mayor diferencia tipificada de cada sorteo.
    """
    n = left_out.shape[1]
    influence = np.nan_to_num(left_out.mean(axis=1, keepdims=True) - left_out) * (n - 1) / n
    parts = np.nan_to_num(values)[:, None] / n + influence
    products = parts @ parts.T
    squares = products.diagonal()[:, None] + products.diagonal() - 2 * products
    scale = np.where(squares > 1e-12 * products.max(), squares, np.inf) ** -0.5

    def standardised(sums: FloatArray) -> FloatArray:
        return np.abs(sums[..., :, None] - sums[..., None, :]) * scale

    flipped = rng.choice([-1.0, 1.0], (flips, n)) @ parts.T
    batches = batch_slices(flips, scale.size)
    largest = np.sort(np.concatenate([standardised(flipped[b]).max(axis=(1, 2)) for b in batches]))
    as_large = flips - np.searchsorted(largest, standardised(parts.sum(axis=1)) - 1e-9)
    return (as_large + 1) / (flips + 1)
