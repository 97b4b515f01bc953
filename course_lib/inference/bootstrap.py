"""El bootstrap de percentiles, que solo se usa con ``method="bootstrap"``."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, BoolArray, FloatArray, IntArray, ratio
from ..batches import batch_sizes
from ..curves import split_scores
from ..metrics import Metric
from ..significance import count_as_good
from .draws import batches, frozen, percentiles
from .results import Limits, Tested
from .sample import Sample, measure

#: Con más casos que estos por tramo, sortear cuántos caen en cada uno es más rápido que sortearlos.
LONG_RUN = 12


def bootstrap_limits(
    sample: Sample, metrics: list[Metric], level: float, size: int, rng: np.random.Generator
) -> dict[Metric, Limits]:
    """El intervalo de cada métrica de la matriz."""
    return {m: percentiles(v, v, level) for m, v in _replicas(sample, metrics, size, rng).items()}


def bootstrap_tests(
    sample: Sample, metrics: list[Metric], level: float, size: int, rng: np.random.Generator
) -> dict[Metric, Tested]:
    """El p-valor de una diferencia es el doble de la menor de las dos colas que llegan al 0."""
    results = {}
    for metric, values in _replicas(sample, metrics, size, rng).items():
        defined = values[~np.isnan(values)]
        count = min(count_as_good(0, defined), count_as_good(0, -defined))
        pvalue = min(1.0, 2 * (count + 1) / (len(defined) + 1))
        results[metric] = Tested(percentiles(values, values, level), pvalue, not count)
    return results


def _replicas(
    sample: Sample, metrics: list[Metric], size: int, rng: np.random.Generator
) -> dict[Metric, FloatArray]:
    """El valor de cada métrica en cada remuestra de las unidades."""
    values = {metric: np.empty(size) for metric in metrics}
    for part in batches(sample, size):
        tables = sample.tables(sample.rows(_resample(sample.units, part.stop - part.start, rng)))
        for metric, row in values.items():
            row[part] = measure(metric, tables)
    return values


def _resample(counts: IntArray, size: int, rng: np.random.Generator) -> Array:
    """``size`` remuestras con reemplazo de unos casos de los que hay ``counts`` de cada tipo."""
    total = counts.sum()
    return frozen(rng).multinomial(total, counts / total, size)


def bootstrap_aucs(
    is_positive: BoolArray,
    scores: FloatArray,
    groups: IntArray | None,
    n_resamples: int,
    rng: np.random.Generator,
) -> FloatArray:
    """El AUC de cada remuestra: de grupos enteros o, si no los hay, de cada clase por separado.

    Las puntuaciones se ordenan una sola vez.
    """
    positives, negatives = split_scores(is_positive, scores)
    # Un tramo reúne los positivos seguidos que superan a los mismos negativos, o los negativos
    # seguidos que no separa ningún positivo.
    below, up_to = (np.searchsorted(negatives, positives, side) for side in ("left", "right"))
    starts = np.flatnonzero(np.diff(below + up_to, prepend=-1))
    cuts = np.unique(np.concatenate([[0, len(negatives)], below[starts], up_to[starts]]))
    first, last = np.searchsorted(cuts, below[starts]), np.searchsorted(cuts, up_to[starts])
    if groups is None:
        runs = np.diff(starts, append=len(positives)), np.diff(cuts)
        samples = zip(*(_resampled_runs(sizes, n_resamples, rng) for sizes in runs), strict=True)
        return np.array([_auc(above, under, first, last) for above, under in samples])
    sides = [groups[side][np.argsort(scores[side])] for side in (is_positive, ~is_positive)]
    values = []
    for times in _resampled_runs(np.ones(groups.max() + 1, dtype=np.intp), n_resamples, rng):
        in_runs = (
            np.add.reduceat(times[sides[0]], starts),
            np.add.reduceat(times[sides[1]], cuts[:-1]),
        )
        values.append(_auc(*in_runs, first, last))
    return np.array(values)


def _resampled_runs(sizes: IntArray, n_resamples: int, rng: np.random.Generator) -> Iterator[Array]:
    """Cuántos casos caen en cada tramo, remuestra a remuestra."""
    total = int(sizes.sum())
    if total > LONG_RUN * len(sizes):
        for size in batch_sizes(n_resamples, len(sizes)):
            yield from _resample(sizes, size, rng)
        return
    run_of_case = np.repeat(np.arange(len(sizes)), sizes)
    for _ in range(n_resamples):
        yield np.bincount(run_of_case.take(rng.integers(total, size=total)), minlength=len(sizes))


def _auc(positives: Array, negatives: Array, first: IntArray, last: IntArray) -> float:
    """Cada tramo de positivos supera a los de negativos hasta ``first`` y empata hasta ``last``."""
    passed = np.concatenate([[0], negatives.cumsum()])
    twice_ordered = positives @ (passed.take(first) + passed.take(last))
    return float(ratio(twice_ordered, 2 * positives.sum() * passed[-1]))
