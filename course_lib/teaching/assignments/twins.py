"""Las filas que salen de otras sin ser iguales: las de SMOTE, o varias medidas de un mismo caso.

Cada prueba enfrenta a las vecinas de unas filas con un control sacado de la propia tabla, así que
no le afectan ni las columnas relacionadas ni las que tienen pocos valores.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import binom, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from ...arrays import BoolArray, FloatArray, IntArray
from ...copies import combined, firsts, sizes
from ...progress import with_progress
from .leaks import Attribute

_BY_CHANCE, _MATTERS = 1e-3, 0.05
_FEW_ROWS, _FEW_VALUES = 15, 10
_NEIGHBOURS, _ENDS, _LEVELS = 200, (10, 40), 100
_ROUNDING = 0.15  # lo que aparta el redondeo de un segmento: 1/12 a 1/6 del paso al cuadrado
_GAP = 1.3  # cuánto más lejos que la última gemela queda la fila siguiente
_DISTANCES = 2 * 10**7  # las que se calculan en cada búsqueda, si la tabla es larga


def has_twins(
    columns: list[Attribute], classes: IntArray, units: IntArray, rows: BoolArray
) -> bool:
    """Mira todas las columnas y, aparte, las medidas: un sí o un no que cambia tapa el parecido."""
    order = np.random.default_rng(0).permutation(np.flatnonzero(rows))
    classes, units = pd.factorize(classes[order])[0], units[order]
    cases = np.bincount(classes[firsts(combined(classes, units))])
    probes = np.flatnonzero(cases[classes] >= _FEW_ROWS)
    turn = pd.Series(probes).groupby(classes[probes]).cumcount().to_numpy()
    probes = probes[np.argsort(turn, kind="stable")[: np.clip(_DISTANCES // len(order), 300, 1000)]]
    table = np.column_stack([column.codes[order] for column in columns])
    cells = combined(*table.T)
    if _redrawn(table, cells, classes, cases):
        return True
    if not len(probes) or cells.max() < _FEW_ROWS:
        return False
    measures = [c for c in columns if c.is_numeric and len(c.texts) > _FEW_VALUES]
    views = [columns, measures] if 1 < len(measures) < len(columns) else [columns]
    tests = (_in_clumps, _memorable, _on_segments)
    spaces = (_Space(view, order, classes, units, probes) for view in views)
    verdicts = (test(space) for space in spaces for test in tests)
    return any(with_progress(verdicts, "Buscando filas parecidas", len(views) * len(tests)))


def _redrawn(table: IntArray, cells: IntArray, classes: IntArray, cases: IntArray) -> bool:
    """Entre pocas combinaciones de valores, ¿se han sorteado copias hasta igualar las clases?

    Entonces las clases de cada combinación varían más de lo que prevé una regresión logística.
    """
    if (cases != len(classes) / len(cases)).any() or cells.max() > 2 / 3 * len(cells):
        return False
    values = OneHotEncoder().fit_transform(table[firsts(cells)])
    if (free := (values.shape[0] - values.shape[1] + table.shape[1] - 1) * (len(cases) - 1)) < 1:
        return False
    seen = pd.crosstab(cells, classes).to_numpy()
    cell, label = seen.nonzero()
    model = LogisticRegression(C=10, max_iter=1000).fit(values[cell], label, seen[cell, label])
    expected = model.predict_proba(values) * seen.sum(axis=1)[:, None]
    misfit = ((seen - expected) ** 2 / expected.clip(0.5)).sum()
    return bool(misfit > max(chi2.isf(_BY_CHANCE, free), 1.5 * free))


class _Space:
    """Las filas como puntos, y las vecinas de ``probes``, que son las que se examinan.

    ``grain`` es, en cada eje, el paso con el que se ha redondeado; en una categoría, casi 0.
    """

    def __init__(
        self,
        columns: list[Attribute],
        rows: IntArray,
        classes: IntArray,
        units: IntArray,
        probes: IntArray,
    ) -> None:
        axes, grain = [], []
        for column in columns:
            if not column.is_numeric:
                usual = np.argsort(-np.bincount(column.codes))[:_FEW_VALUES]
                axes.append(column.codes[rows, None] == usual)
                grain += [0] * len(usual)
                continue
            values = np.nan_to_num(column.numbers[rows], nan=np.nanmedian(column.numbers))
            axes.append((values - values.mean()) / (values.std() or 1))
            grain.append(min(np.diff(np.unique(axes[-1])), default=0))
        self.points, self.grain = np.column_stack(axes).astype(float), np.maximum(grain, 1e-5)
        self.codes = [column.codes[rows] for column in columns]
        self.classes, self.units, self.probes = classes, units, probes
        self.near, self.squares = self.nearest(probes, np.arange(len(rows)), _NEIGHBOURS)
        self.agree = classes[self.near] == classes[probes, None]

    def nearest(self, rows: IntArray, among: IntArray, count: int) -> tuple[IntArray, FloatArray]:
        """Las vecinas de otros grupos, por orden, y los cuadrados de sus distancias."""
        points, units = self.points[among], self.units[among]
        count, norms = min(count, len(among) - sizes(units).max()), (points**2).sum(axis=1)
        places, squares = [], []
        for part in np.array_split(rows, len(rows) // 32 + 1):
            far = norms - 2 * self.points[part] @ points.T
            far[self.units[part, None] == units] = np.inf
            near = np.argpartition(far, count - 1)[:, :count]
            far = np.take_along_axis(far, near, 1) + (self.points[part, None] ** 2).sum(axis=2)
            order = far.argsort()
            places.append(np.take_along_axis(near, order, 1))
            squares.append(np.take_along_axis(far, order, 1).clip(0))
        return among[np.vstack(places)], np.vstack(squares)


def _in_clumps(space: _Space) -> bool:
    """¿Hay corros de filas con la misma clase, que ya no tiene la primera de fuera del corro?"""
    classes, squares = space.classes[space.probes], space.squares + space.grain @ space.grain / 6
    steps = squares[:, 1:] / squares[:, :-1]
    steps *= np.arange(steps.shape[1]) < sizes(space.classes)[space.probes, None] // 5
    rows, last, is_clump = np.arange(len(steps)), steps.argmax(axis=1), steps.max(axis=1) > _GAP**2
    inside, outside = (is_clump & space.agree[rows, last + step] for step in (0, 1))
    leader = np.minimum(np.minimum.accumulate(space.near, axis=1)[rows, last], space.probes)
    once = firsts(combined(np.where(is_clump, leader, space.probes), classes))
    parts = [once, *(once & (classes == label) for label in set(classes))]
    return any(_beats(inside[part], outside[part], odds=4) for part in parts)


def _memorable(space: _Space) -> bool:
    """¿Dan la clase las filas más cercanas, pero no las de algo más allá ni un modelo lineal?"""
    counts, classes = sizes(space.classes), space.classes[space.probes]
    if len(set(classes)) < 2:
        return False
    closest = space.squares <= space.squares[:, :1] + 1e-9
    skip = min(counts[space.probes].min() // 10, 10)
    ring = closest.sum(axis=1)[:, None] + np.arange(skip, 2 * skip + 2)
    beyond = np.take_along_axis(space.agree, ring.clip(max=closest.shape[1] - 1), 1).mean(axis=1)
    agreement = np.average(space.agree, axis=1, weights=closest)
    skill = np.average(agreement - counts[space.probes] / len(counts), weights=1 / sizes(classes))
    if not _exceeds(agreement - beyond, classes, errors=4, least=2 / 3 * skill):
        return False
    voters = space.near[closest]
    votes = sparse.csr_array((1 / counts[voters], (closest.nonzero()[0], space.classes[voters])))
    gain = (votes.argmax(axis=1) == classes) * 1.0 - (_linear_guesses(space) == classes)
    return _exceeds(gain, classes, errors=2.5)


def _linear_guesses(space: _Space) -> IntArray:
    """La clase que da a cada fila una regresión *ridge* ajustada con las demás.

    Si caben, cada valor tiene su coeficiente: un número puede ser el código de una categoría.
    """
    classes, probes = space.classes, space.probes
    columns = sorted(space.codes, key=np.max)
    fits = np.cumsum([codes.max() + 1 for codes in columns]) <= min(len(classes) / 10, _LEVELS)
    levels = [codes[:, None] == np.unique(codes) for codes in columns[: fits.sum()]]
    points = np.column_stack([space.points, *levels, np.ones(len(classes))])
    weighted = points.T * (len(classes) / (classes.max() + 1) / sizes(classes))
    reach = np.linalg.solve(weighted @ points + 5 * np.eye(len(weighted)), points[probes].T).T
    labels = sparse.csr_array((np.ones(len(classes)), (np.arange(len(classes)), classes)))
    scores = reach @ (weighted @ labels)
    scores[np.arange(len(probes)), classes[probes]] -= (reach * weighted.T[probes]).sum(axis=1)
    return np.asarray(scores.argmax(axis=1))


def _on_segments(space: _Space) -> bool:
    """¿Están las filas de una clase entre dos de sus vecinas, salvo por el redondeo?

    El control cambia uno de los dos extremos por un paso de los que se dan desde otra fila.
    """

    def steps(rows: IntArray, ends: IntArray, without: IntArray) -> FloatArray:
        moves = (space.points[ends] - space.points[rows, None]) / space.grain
        # Las filas que coinciden en casi todas las columnas se alinean sin ayuda.
        is_oblique = np.count_nonzero(moves, axis=2) > max(1, 0.4 * len(space.grain))
        return np.asarray(moves * (is_oblique & (ends != without[:, None]))[..., None])

    def lines_up(first: FloatArray, second: FloatArray) -> BoolArray:
        dot = first @ second.transpose(0, 2, 1)
        a, b = (first**2).sum(axis=2)[:, :, None], (second**2).sum(axis=2)[:, None]
        slack = _ROUNDING * len(space.grain)  # lo más que vale la altura del triángulo, al cuadrado
        is_close = (a - slack) * (b - slack) < (dot - slack) ** 2
        return np.asarray((is_close & (dot < 0)).any(axis=(1, 2)))

    for label in set(space.classes[space.probes]):
        own = np.flatnonzero(space.classes == label)
        rows = np.intersect1d(own, space.probes)[:150]
        rows = rows[firsts(combined(*(codes[rows] for codes in space.codes)))]
        ends = space.nearest(rows, own, max(_ENDS))[0]
        others = ends[:, -1]
        real = steps(rows, ends, others)
        if lines_up(real, real).mean() < _MATTERS:
            continue
        control = steps(others, space.nearest(others, own, max(_ENDS))[0], rows)
        for near, other in ((real[:, :count], control[:, :count]) for count in _ENDS):
            if _beats(lines_up(near, near), lines_up(near, other), odds=2):
                return True
    return False


def _beats(found: BoolArray, control: BoolArray, *, odds: int) -> bool:
    """La prueba de los signos, si la ventaja además es grande."""
    wins, losses = (found & ~control).sum(), (control & ~found).sum()
    is_large = wins >= max(odds * losses, losses + _MATTERS * len(found))
    return bool(is_large and binom.sf(wins - 1, wins + losses, 0.5) < _BY_CHANCE)


def _exceeds(gains: FloatArray, classes: IntArray, *, errors: float, least: float = 0) -> bool:
    """¿Pasa su media, con igual peso para cada clase, de ``least`` y de tantos errores típicos?"""
    weights = 1 / sizes(classes) / len(set(classes))
    spread = gains - np.bincount(classes, gains)[classes] / sizes(classes)
    return bool(weights @ gains > max(least, _MATTERS, errors * np.linalg.norm(weights * spread)))
