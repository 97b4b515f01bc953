"""¿Aprende algo el procedimiento? Se compara con lo que logra con las etiquetas barajadas."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.model_selection import PredefinedSplit

from ..arrays import IntArray, Seed, check_count, random_generator
from ..confusion import ConfusionMatrix
from ..display import counted
from ..labels import Column, Label
from ..metrics import Metric, accuracy, bind, evaluate, for_class, higher_is_better, metric_name
from ..options import explained
from ..shuffling import Shuffler
from ..significance import PermutationResult
from .copied_rows import copy_groups
from .folds import check_separation, make_splitter, split_rows
from .parallel import draw_seeds, run, run_first
from .refitting import Refitter


@explained
def permutation_test(
    estimator: Any,
    X: Any,
    y: Column,
    metric: Metric = accuracy,
    *,
    positive: Label | None = None,
    cv: Any = 5,
    groups: Column | None = None,
    n_permutations: int = 999,
    rng: Seed = None,
    n_jobs: int | None = None,
    **options: Any,
) -> PermutationResult:
    """Contrasta la hipótesis nula de que ``X`` e ``y`` son independientes, reentrenando.

    La métrica se mide en la suma de las matrices de los pliegues. ``cv`` es un número de pliegues
    estratificados, que se rehacen en cada permutación, o un divisor de scikit-learn. Con
    ``groups``, los pliegues no parten ningún grupo y se permutan grupos enteros; si son tan pocos
    que eso apenas mueve las etiquetas, no hay p-valor. Si no hay más de ``n_permutations``
    permutaciones distintas, se prueban todas y el p-valor es exacto. Sin ``groups`` ni un divisor,
    una fila y sus copias cuentan una vez. Si los grupos de una clase son mayores, se toma de todos
    el mismo número de filas. Las demás opciones, como ``average=``, son de la métrica.

    >>> import course_lib as cl
    >>> from sklearn.naive_bayes import GaussianNB
    >>> iris = cl.datasets.iris()
    >>> cl.permutation_test(GaussianNB(), iris.X, iris.y, n_permutations=9, rng=0).pvalue
    0.1
    """
    check_count(n_permutations, "n_permutations")
    metric, generator = for_class(bind(metric, options), positive), random_generator(rng)
    data = Refitter(estimator, X, y, groups=groups, positive=positive)
    data.require_two_classes()
    data, notes = _exchangeable(data, cv, generator)
    shuffler = Shuffler(data.codes, data.groups)
    trial = _Trial(data, make_splitter(cv, data, generator), shuffler, metric)
    check_separation(split_rows(trial.splitter, data, data.codes), shuffler.units)
    observed = run_first(partial(trial.matrix, data.codes), generator)
    result = PermutationResult(
        float(evaluate(metric, observed)),
        np.empty(0),
        metric_name(metric),
        higher_is_better(metric, observed),
        method="refitted-rows" if groups is None else "refitted-groups",
        obstacle=shuffler.obstacle,
        data_notes=notes,
    )
    if result.obstacle:
        return result
    every = shuffler.all_others(n_permutations)
    orders = [None] * n_permutations if every is None else every
    tasks = list(zip(draw_seeds(generator, len(orders)), orders, strict=True))
    null = np.fromiter(run(trial.permuted, tasks, n_jobs=n_jobs, title="Permutaciones"), float)
    return replace(result, null=null, exact=every is not None)


def _exchangeable(
    data: Refitter, cv: Any, rng: np.random.Generator
) -> tuple[Refitter, tuple[str, ...]]:
    """Si el tamaño de un grupo depende de su clase, permutar cambia la prevalencia.

    Con ella cambiaría la métrica, aprenda o no el modelo. Pasa siempre tras un sobremuestreo.
    """
    if (groups := data.groups) is None:
        groups, notes = copy_groups(data.X, data.codes, cv, "cada fila cuenta una sola vez")
        if groups is None:
            return data, notes
        return data.only(_sample(groups, 1, rng)), notes
    are_listed = np.iterable(cv) or isinstance(cv, PredefinedSplit)
    if are_listed or not Shuffler(data.codes, groups).is_uneven:
        return data, ()
    size = int(np.median(np.bincount(groups)))
    return data.only(_sample(groups, size, rng)), (
        "Los grupos de unas clases son mayores que los de otras, y permutarlos cambiaría la "
        f"prevalencia. La prueba usa {counted(size, 'fila')} de cada grupo: sortea las de los "
        "grandes y repite las de los pequeños.",
    )


def _sample(groups: IntArray, size: int, rng: np.random.Generator) -> IntArray:
    order, sizes = np.lexsort((rng.random(len(groups)), groups)), np.bincount(groups)[:, None]
    starts = sizes.cumsum(axis=0) - sizes
    return np.sort(order[starts + np.arange(size) % sizes], axis=None)


@dataclass(frozen=True)
class _Trial:
    """La validación cruzada que se repite con cada orden de las etiquetas."""

    data: Refitter
    splitter: Any
    shuffler: Shuffler
    metric: Metric

    def matrix(self, codes: IntArray, rng: np.random.Generator) -> ConfusionMatrix:
        data = self.data
        folds = [
            (codes[test], data.predict(data.fit(train, codes, rng), test))
            for train, test in split_rows(self.splitter, data, codes)
        ]
        true, predicted = np.concatenate(folds, axis=1)
        return data.matrix(true, predicted)

    def permuted(self, task: tuple[int, IntArray | None]) -> float:
        seed, order = task
        rng = np.random.default_rng(seed)
        codes = self.shuffler.shuffle(rng) if order is None else order[self.shuffler.units]
        return float(evaluate(self.metric, self.matrix(codes, rng)))
