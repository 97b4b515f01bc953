"""¿Son estas predicciones mejores que el azar?"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy

from ..arrays import IntArray, Seed, check_count, random_generator
from ..batches import batch_sizes
from ..confusion import ConfusionMatrix, from_cells, with_diagonals
from ..labels import chosen_positive
from ..metrics import Metric, accuracy, evaluate, higher_is_better, metric_name, reads_cells
from ..options import explained
from ..progress import with_progress
from ..shuffling import Shuffler
from ..significance import PermutationResult
from .checks import check_cases, check_groups
from .preparation import bind_matrix, prepared

#: Hasta aquí, lo más rápido es sortear las k × k celdas. El resultado no depende de la vía.
FEW_CELLS = 1000


@explained
def chance_test(
    cm: ConfusionMatrix,
    metric: Metric = accuracy,
    *,
    n_permutations: int = 999,
    rng: Seed = None,
    **options: Any,
) -> PermutationResult:
    """La prueba de permutación de unas predicciones fijas: juzga este modelo, sin reentrenarlo.

    Barajar las etiquetas reales equivale a sortear una matriz con los mismos totales, que es lo
    que se hace. Si la matriz se construyó con ``groups=``, cada grupo recibe las etiquetas de
    otro o, si los de una clase son mayores, sus predicciones. Si los grupos son tan pocos que eso
    apenas mueve las etiquetas, el p-valor es NaN.

    >>> import course_lib as cl
    >>> chance_test(cl.ConfusionMatrix([[12, 3], [8, 77]]), cl.mcc, rng=0).pvalue
    0.001
    """
    check_cases(cm, "chance_test")
    metric, positive = bind_matrix(metric, options)
    n_permutations = check_count(n_permutations, "n_permutations")
    if positive is not None:
        positive = chosen_positive(cm.labels, positive)
        cm = cm.unchecked(cm.counts, cm.labels, positive=positive, grouped=cm.grouped)
    metric, k = prepared(metric, cm.labels, cm.positive), len(cm.labels)
    observed, higher = float(evaluate(metric, cm)), higher_is_better(metric, cm)
    draw: Callable[[int, np.random.Generator], ConfusionMatrix]
    method, obstacle = "shuffled-rows", None
    if cm.grouped is not None:
        check_groups(cm.grouped.n_groups)
        shuffler = Shuffler(cm.grouped.cells // k, cm.grouped.groups)
        method, obstacle = "shuffled-groups", shuffler.obstacle
        draw, numbers = partial(_shuffled, cm, shuffler, cm.grouped.cells % k, step=k), cm.total
        if shuffler.is_uneven:
            answers = Shuffler(cm.grouped.cells % k, cm.grouped.groups)
            draw = partial(_shuffled, cm, answers, shuffler.codes * k, step=1)
    elif k * k > FEW_CELLS and not reads_cells(metric):
        draw, numbers = partial(_random_diagonals, cm), k
    elif k * k > max(FEW_CELLS, cm.total):
        true, predicted = (np.arange(k).repeat(totals) for totals in _margins(cm))
        draw, numbers = partial(_shuffled, cm, Shuffler(true, None), predicted, step=k), len(true)
    else:
        draw, numbers = partial(_random_tables, cm), k * k
    generator = random_generator(rng)
    sizes = with_progress(list(batch_sizes(n_permutations, numbers)), "Permutaciones")
    null = np.concatenate([evaluate(metric, draw(size, generator)) for size in sizes])
    name = metric_name(metric)
    return PermutationResult(observed, null, name, higher, method=method, obstacle=obstacle)


def _margins(cm: ConfusionMatrix) -> tuple[IntArray, IntArray]:
    return cm.true_totals.astype(np.intp), cm.predicted_totals.astype(np.intp)


def _shuffled(
    cm: ConfusionMatrix,
    shuffler: Shuffler,
    fixed: IntArray,
    size: int,
    rng: np.random.Generator,
    *,
    step: int,
) -> ConfusionMatrix:
    """``step`` son las celdas que hay de una clase barajada a la siguiente."""
    cells = np.stack([shuffler.shuffle(rng) * step + fixed for _ in range(size)])
    return from_cells(cells, np.ones(cells.shape), cm.labels, cm.positive)


def _random_tables(cm: ConfusionMatrix, size: int, rng: np.random.Generator) -> ConfusionMatrix:
    true, predicted = _margins(cm)
    rows, columns = np.flatnonzero(true), np.flatnonzero(predicted)
    tables = np.repeat(cm.counts[np.newaxis], size, axis=0)
    if min(len(rows), len(columns)) > 1:  # Si no, solo hay una matriz con esos totales.
        margins = true[rows], predicted[columns]
        drawn = scipy.stats.random_table.rvs(*margins, size=size, random_state=rng)
        tables[:, rows[:, np.newaxis], columns] = drawn
    return cm.with_counts(tables)


def _random_diagonals(cm: ConfusionMatrix, size: int, rng: np.random.Generator) -> ConfusionMatrix:
    """Sortea solo los aciertos de cada clase, que con los totales es cuanto lee la métrica.

    Se recorren las clases; ``block`` son los casos cuya clase y predicción están por recorrer.
    Las clases reales del bloque son una muestra sin reemplazo de las que quedan, sus predicciones
    también, y unas y otras se emparejan al azar: tres hipergeométricas por clase.
    """
    true, predicted = _margins(cm)
    later_true, later_predicted = (part.sum() - part.cumsum() for part in (true, predicted))
    block, hits = np.full(size, true.sum()), np.empty((size, len(true)), dtype=np.intp)
    for i in range(len(true)):
        in_row = rng.hypergeometric(true[i], later_true[i], block)
        in_column = rng.hypergeometric(predicted[i], later_predicted[i], block)
        hits[:, i] = rng.hypergeometric(in_row, block - in_row, in_column)
        block -= in_row + in_column - hits[:, i]
    return with_diagonals(cm, hits)
