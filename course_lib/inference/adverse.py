"""El caso adverso: una fila ficticia, puesta donde más mueve la métrica hacia un límite.

Remuestrear solo repite lo que se ha visto: con 15 aciertos de 15 nunca sale un error. El caso
adverso representa lo que la muestra pudo no ver.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np

from ..arrays import FloatArray, IntArray
from ..batches import batch_slices
from ..confusion import ConfusionMatrix, with_cases
from ..metrics import Metric, PriceList, evaluate, is_declared, reads_cells, unwrap
from ..progress import with_progress
from .preparation import why_not_smooth
from .sample import Sample, Tables, measure

#: Filas que se añaden a cada celda candidata al medir efectos, para que ningún cociente sea 0/0.
SMOOTHING = 0.01
#: De una función que puede leer cualquier celda se prueban las de tantas filas y tantas columnas.
SEARCHED = 32


class AdverseCase(NamedTuple):
    """Para cada clase real, su peor celda en cada modelo y cuánto mueve la métrica una fila."""

    cells: IntArray
    effects: FloatArray

    @property
    def shares(self) -> FloatArray:
        """La parte de la fila que va a cada clase, proporcional al cuadrado de su efecto."""
        squares: FloatArray = self.effects**2
        return squares / (squares.sum() or 1)

    @property
    def effect(self) -> float:
        """Lo que mueve la métrica la fila entera."""
        return float(self.shares @ self.effects)

    def added_to(self, tables: Tables, weights: FloatArray, total: float) -> Tables:
        """Las matrices, con el caso adverso pesando ``weights`` filas."""
        chosen = np.flatnonzero(self.shares > 1e-12)
        rows = np.multiply.outer(weights, self.shares[chosen])
        return [
            with_cases(t, c[chosen], rows, total) for t, c in zip(tables, self.cells, strict=True)
        ]

    def extreme(self, sample: Sample, metric: Metric) -> float:
        """Hasta dónde llega la métrica si el caso adverso lo pesa todo."""
        weight = np.array(1e15 * sample.total)
        return float(measure(metric, self.added_to(sample.observed, weight, sample.total)))


#: De cada métrica, el caso que la baja y el que la sube.
Cases: TypeAlias = dict[Metric, tuple[AdverseCase, AdverseCase]]


def adverse_cases(sample: Sample, metrics: Iterable[Metric]) -> Cases:
    """Los casos de cada métrica. Al comparar, perjudican a un modelo y favorecen al otro."""
    return {
        metric: _both_cases(sample, metric)
        for metric in with_progress(list(metrics), "Casos adversos")
    }


def _both_cases(sample: Sample, metric: Metric) -> tuple[AdverseCase, AdverseCase]:
    if reason := why_not_smooth(metric, sample.labels, sample.positive):
        raise ValueError(reason)
    k, ignored = len(sample.labels), ignored_classes(sample, metric)
    smoothed = [_smoothed(table, ignored) for table in sample.observed]
    cells = np.unique(np.concatenate([_candidates(table, metric) for table in smoothed]))
    true = cells // k
    effects = np.array([_cell_effects(table, metric, cells) for table in smoothed])
    effects[1:] *= -1
    effects[:, np.isin(true, ignored)] = 0
    last_of_class = np.flatnonzero(np.diff(true, append=k))

    def towards(gains: FloatArray) -> AdverseCase:
        # Se redondea para que los empates no dependan del último decimal.
        ranks = (gains / (np.abs(gains).max() or 1)).round(6)
        best = np.array([np.lexsort((rank, true))[last_of_class] for rank in ranks])
        return AdverseCase(cells[best], np.take_along_axis(gains, best, 1).sum(axis=0).clip(0))

    return towards(-effects), towards(effects)


def row_swings(sample: Sample, cases: tuple[AdverseCase, AdverseCase]) -> FloatArray:
    """Cuánto puede mover la métrica una fila de cada tipo, de su peor celda a la mejor."""
    return np.asarray((cases[0].effects + cases[1].effects)[sample.cells[0] // len(sample.labels)])


def ignored_classes(sample: Sample, metric: Metric) -> IntArray:
    """Las clases sin casos reales, si la métrica las deja fuera, como hace un promedio macro.

    Una fila de una de ellas la metería de golpe en el promedio, que ya sería otra cantidad.
    """
    absent = np.flatnonzero(sample.observed[0].true_totals == 0)
    if not len(absent):
        return absent
    table = _smoothed(sample.observed[0], absent)
    cells = _neighbours(table)[:, absent]
    tiny, small = (
        evaluate(metric, with_cases(table, cells, np.full(cells.shape, trace), table.total))
        for trace in (1e-6, 1e-3)
    )
    value = evaluate(metric, table)
    with np.errstate(invalid="ignore"):
        jumps = np.abs(tiny - value) > np.abs(small - value) / 2 + 1e-12 * np.abs(value)
    return absent if jumps.any() else absent[:0]


def _neighbours(table: ConfusionMatrix) -> IntArray:
    """De cada clase, su acierto y su confusión con la que la sigue en tamaño.

    Así cada fila y cada columna tienen un error, y con eso basta si solo importan los totales.
    """
    k = len(table.labels)
    by_size, following = np.lexsort(-_margins(table)), np.empty(k, int)
    following[by_size] = np.roll(by_size, -1)
    cells: IntArray = k * np.arange(k) + np.stack([np.arange(k), following])
    return cells


def _smoothed(table: ConfusionMatrix, skipped: IntArray) -> ConfusionMatrix:
    cells = np.delete(_neighbours(table), skipped, axis=1).ravel()
    return with_cases(table, cells, np.full(len(cells), SMOOTHING), table.total)


def _candidates(table: ConfusionMatrix, metric: Metric) -> IntArray:
    """Las celdas donde puede ir el caso adverso."""
    k, cells = len(table.labels), _neighbours(table).ravel()
    if isinstance(costs := unwrap(metric)[1].get("costs"), PriceList):
        columns = costs.table.argmin(axis=1), costs.table.argmax(axis=1)
        return np.append(cells, k * np.arange(k) + columns)
    if reads_cells(metric):
        grid = np.arange(k * k).reshape(k, k)
        effects = (_effects(table, metric, lines) for lines in (grid, grid.T))
        unusual = (np.abs(e - np.median(e)).argsort()[-SEARCHED:] for e in effects)
        return np.append(cells, grid[np.ix_(*unusual)])
    return cells


def _margins(table: ConfusionMatrix) -> FloatArray:
    return np.stack([table.diagonal, table.predicted_totals, table.true_totals]).round(6)


def _cell_effects(table: ConfusionMatrix, metric: Metric, cells: IntArray) -> FloatArray:
    """Para una métrica que solo mira totales, las clases con los mismos son intercambiables."""
    options, k = unwrap(metric)[1], len(table.labels)
    if (
        not is_declared(metric)
        or options.keys() - {"average"}
        or table.positive is not None
        or k < 3
    ):
        return _effects(table, metric, cells[:, np.newaxis])
    kind = np.unique(_margins(table), axis=1, return_inverse=True)[1].ravel()
    true, predicted = np.divmod(cells, k)
    kinds = 2 * (kind[true] * k + kind[predicted]) + (true == predicted)
    _, first, same = np.unique(kinds, return_index=True, return_inverse=True)
    return _effects(table, metric, cells[first, np.newaxis])[same]


def _effects(table: ConfusionMatrix, metric: Metric, cells: IntArray) -> FloatArray:
    """Cuánto cambia la métrica al añadir una fila, repartida por cada renglón de ``cells``."""
    rows = np.broadcast_to(1 / cells.shape[1], cells.shape)
    values = [
        evaluate(metric, with_cases(table, cells[part], rows[part], table.total))
        for part in with_progress(list(batch_slices(len(cells), 8 * len(table.labels))), "Celdas")
    ]
    with np.errstate(invalid="ignore"):
        effects = np.concatenate(values) - evaluate(metric, table)
    return np.where(np.isfinite(effects), effects, 0)
