"""Busca columnas que unen filas, como la de un paciente, se llamen como se llamen.

Las filas de una misma unidad se aciertan o se fallan juntas. Las de una misma edad también se
parecen, pero tanto como a las de la edad siguiente: eso distingue un código de una medida.
"""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import special

from ..arrays import Array, FloatArray, IntArray
from .cells import FRACTION, is_number
from .classes import Classes
from .columns import Column
from .names import is_id
from .scores import Model

_MODELS_TRIED = 3


class Likeness(NamedTuple):
    """La correlación entre las filas de un valor, su p-valor, y la de valores vecinos."""

    within: float = 0
    p_value: float = 1
    neighbours: float = 0

    @classmethod
    def of(cls, outcome: Array, codes: IntArray) -> Self:
        if not (spread := outcome.std()):
            return cls()
        residuals = (outcome - outcome.mean()) / spread
        powers = None, residuals, residuals**2, (residuals**2) ** 2
        n, sums, squares, fourths = (np.bincount(codes, weights) for weights in powers)
        # Los productos de cada pareja de filas, y su varianza si fueran independientes.
        products, variance = ((sums**2 - squares) / n).sum(), 2 * (squares**2 - fourths) @ n**-2.0
        if products <= 0:
            return cls()
        # Con muy pocos errores, puede no haber caído ninguno en un valor repetido.
        variance = max(variance, 2 * (1 - 1 / n).sum())
        freedom, pairs = np.count_nonzero(n > 1), np.sqrt(n[1:] * n[:-1])
        return cls(
            within=products / (n - 1).sum(),
            p_value=special.chdtrc(freedom, freedom + products * np.sqrt(2 * freedom / variance)),
            neighbours=sums[1:] @ (sums[:-1] / pairs) / pairs.sum(),
        )

    def reaches(self, least: float, alpha: float) -> bool:
        """¿Llega a ``least``, sin que lo expliquen el azar ni el orden de los valores?"""
        return self.within >= least and self.p_value < alpha and self.neighbours < self.within / 2


class Link(NamedTuple):
    """Una columna que explica los errores. Si no ``is_unit``, puede ser un atributo más."""

    column: Column
    strength: float
    is_unit: bool


@dataclass
class Dependence:
    classes: Classes
    models: list[Model]

    def links(self, columns: list[Column]) -> list[Link]:
        """Las columnas cuyas filas van juntas, empezando por la que más las une."""
        tried = list(filter(self._may_link, columns))
        # Si varias columnas comparten sus letras, como «A11» y «A71», son códigos de categorías.
        stems = [_serial_stem(column.preview) for column in tried]
        are_serials = (bool(stem) and stems.count(stem) == 1 for stem in stems)
        found = map(partial(self._link, n_tried=len(tried)), tried, are_serials)
        return sorted(filter(None, found), key=lambda link: -link.strength)

    def _may_link(self, column: Column) -> bool:
        """Queda fuera la que solo repite la clase con otro nombre, o dice de qué familia es."""
        if any(map(FRACTION.fullmatch, column.preview)) or column.names_folds or not column.repeats:
            return False
        labels = [self.classes.truth, *(m.prediction for m in self.models if m.prediction)]
        return not any(_determines(label.sample, column.sample) for label in labels)

    def _link(self, column: Column, is_serial: bool, n_tried: int) -> Link | None:
        are_numbers = all(map(is_number, column.preview))
        values = column.sample.numbers if are_numbers else _alphabetical(column.sample)
        known = ~np.isnan(values)
        codes = pd.factorize(values[known], sort=True)[0]
        sizes = np.bincount(codes)
        if len(sizes) < 5 or 3 * sizes.max() > len(codes):
            return None
        in_runs = np.count_nonzero(np.diff(codes) == 0) >= 0.9 * (sizes - 1).sum()
        is_marked = in_runs or is_id(column.name) or is_serial
        if are_numbers and not is_marked:  # Una medida se amontona en sus topes, como un píxel.
            known[known] = is_inside = (codes > 0) & (codes < codes.max())
            codes = codes[is_inside] - 1
        truth, *errors = (Likeness.of(outcome[known], codes) for outcome in self._outcomes)
        strength = max(found.within for found in (truth, *errors))
        # Sin otra señal de que es una unidad hacen falta más valores, más efecto y más certeza.
        least = 0.02 if is_marked or are_numbers else 0.1
        alpha = 0.01 if is_marked else 3e-4 / max(1, n_tried / 5)
        go_together = truth.reaches(0.8, alpha) or any(e.reaches(least, alpha) for e in errors)
        # Si se numeran primero los enfermos y luego los sanos, los vecinos también se parecen.
        are_listed = in_runs and sizes.mean() >= 2 and truth.within >= 0.9 and truth.p_value < alpha
        if are_listed or (go_together and (is_marked or len(sizes) > 10)):
            return Link(column, strength, is_unit=True)
        if any(found.reaches(0.02, 1e-4) for found in errors):
            return Link(column, strength, is_unit=False)
        return None

    @cached_property
    def _outcomes(self) -> list[Array]:
        """De cada fila, si es de la clase más frecuente y cómo le va a cada modelo."""
        real = self.classes.sampled(self.classes.truth)
        is_common = (real == self.classes.names[0]).astype(float)
        outcomes = [is_common]
        for model in self.models[:_MODELS_TRIED]:
            if (answers := model.answers(self.classes)) is not None:
                outcomes.append((answers == real).astype(float))
            else:
                ranks = pd.Series(model.columns[0].sample.numbers).rank(pct=True).fillna(0.5)
                outcomes.append((is_common - is_common.mean()) * (ranks.to_numpy() - 0.5))
        return outcomes


def _determines(label: Column, column: Column) -> bool:
    pairs = label.codes * len(column.texts) + column.codes
    return len(column.texts) <= len(label.texts) == len(pd.unique(pairs))


def _serial_stem(texts: list[str]) -> str:
    """La «S» de «S01» y «S02», si todos son unas mismas letras y un número."""
    stems = {text.rstrip("0123456789") for text in texts}
    return stems.pop() if len(stems) == 1 and stems.isdisjoint({"-", *texts}) else ""


def _alphabetical(column: Column) -> FloatArray:
    """El puesto del texto de cada fila, o NaN si no tiene."""
    codes, cells = column.cells
    texts = np.array(cells, dtype=object)
    return np.where(texts == "", np.nan, texts.argsort().argsort())[codes]
