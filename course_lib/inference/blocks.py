"""Quita las mismas filas a varios modelos, o subgrupos, para ver si sus errores van juntos."""

import numpy as np

from ..arrays import FloatArray, IntArray
from ..batches import batch_slices
from ..confusion import ConfusionMatrix, from_cells
from ..metrics import Metric, evaluate

BLOCKS = 1000


def blocks(units: IntArray, rng: np.random.Generator) -> IntArray:
    """El bloque de cada fila: su propia unidad (fila o grupo) o, si son muchas, varias juntas."""
    return np.asarray(rng.permutation(int(units.max()) + 1) % BLOCKS)[units]


def without_each_block(
    metric: Metric, cells: IntArray, block: IntArray, like: ConfusionMatrix
) -> FloatArray:
    """La métrica con todas las filas y, después, quitando cada bloque.

    ``cells`` da la celda de cada fila, ``real * k + predicha``, con las clases de ``like``.
    """
    used, kind, totals = np.unique(cells, return_inverse=True, return_counts=True)
    values = []
    for part in batch_slices(int(block.max()) + 2, len(used) + len(like.labels)):
        rows = (part.start <= block + 1) & (block + 1 < part.stop)
        where = (block[rows] + 1 - part.start) * len(used) + kind[rows]
        removed = np.bincount(where, minlength=(part.stop - part.start) * len(used))
        kept = (totals - removed.reshape(-1, len(used))).astype(float)
        values.append(evaluate(metric, from_cells(used, kept, like.labels, like.positive)))
    return np.concatenate(values)
