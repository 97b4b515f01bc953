"""Cuánto cambiaría una validación cruzada con otros datos: se repite en dos mitades disjuntas.

Parte de la Z conservadora de Nadeau y Bengio (2003); docs/procedimientos.md da las fórmulas.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import special

from ..arrays import FloatArray, check_choice
from ..inference.checks import tail_probability
from ..metrics import Metric, facts
from .folds import Folds
from .held_out import HeldOut
from .parallel import draw_seeds, run
from .refitting import Refitter

N_HALVINGS = 20
#: Con menos, cada mitad no da ni para entrenar con dos grupos y validar con otro.
MIN_UNITS = 6


class Spread(NamedTuple):
    """Un error típico, sus grados de libertad y lo que conviene saber de él."""

    error: float
    df: float
    notes: tuple[str, ...]
    #: Unos valores que el intervalo debe abarcar.
    reach: tuple[float, ...] = ()

    def unless_flat(self) -> "Spread":
        """Un error típico de 0 no es certeza, sino falta de datos: se cambia por NaN."""
        flat = "Todas las mitades dan lo mismo: no se puede medir el azar."
        return self if self.error else Spread(math.nan, self.df, (*self.notes, flat))

    def limits(self, value: float, bounds: tuple[float, float], level: float) -> list[float]:
        """Los de una proporción que tuviera este error típico (Korn y Graubard, 1998).

        Se alargan hacia el centro, porque un estudio con suerte también varía menos de lo que
        debe. Son simétricos en la Z publicada, y en una métrica sin cotas, que usa una t.
        """
        (lowest, highest), tail = bounds, tail_probability(level)
        share, is_z = (value - lowest) / (highest - lowest), math.isinf(self.df)
        if is_z or not (self.error > 0 and 0 < share < 1):
            df = self.df if is_z else min(self.df, N_HALVINGS)
            margin = float(special.stdtrit(df, 1 - tail)) * self.error
            return [max(value - margin, lowest), min(value + margin, highest)]
        error = self.error * special.stdtrit(self.df, tail) / special.ndtri(tail)
        cases = min(share * (1 - share) * ((highest - lowest) / error) ** 2, 1e12)
        hits, misses = share * cases, (1 - share) * cases
        shares = special.betaincinv([hits, hits + 1], [misses + 1, misses], [tail, 1 - tail])
        return [lowest + float(limit) * (highest - lowest) for limit in shares]


@dataclass(frozen=True)
class Halves:
    """Una métrica por división, por mitad con que se entrena y por mitad en que se mide.

    Un modelo es ``erratic`` si en unos pliegues responde siempre lo mismo y en otros no.
    """

    values: FloatArray
    n_units: int
    erratic: bool

    def __sub__(self, other: Self) -> "Halves":
        with np.errstate(invalid="ignore"):
            return Halves(self.values - other.values, self.n_units, self.erratic or other.erratic)

    def spread(self, method: str) -> Spread:
        """El error típico de la métrica con todas las filas."""
        check_choice(method, "method", ("halving", "conservative-z"))
        usable = self.values[np.isfinite(self.values).all(axis=(1, 2))]
        lost = N_HALVINGS - len(usable)
        note = (
            f"En {lost} de las {N_HALVINGS} divisiones, la métrica de alguna mitad no está "
            "definida o es infinita"
        )
        if lost > len(usable):
            return Spread(math.nan, math.inf, (f"{note}: no hay intervalo.",))
        notes = (f"{note}: no cuentan.",) if lost else ()
        (a, a_on_second), (b_on_first, b) = usable.transpose(1, 2, 0)
        at_half = np.mean((a - b) ** 2) / 2
        if method == "conservative-z":
            return Spread(math.sqrt(at_half), math.inf, notes)
        # Con el doble de filas, la varianza suele bajar a la mitad. La del entrenamiento puede no
        # hacerlo, y se ve en que los modelos de una mitad ganan a los de la otra en las dos. Si
        # el producto sale negativo, delata otro azar, el de los pares de filas, que sí baja.
        repeated = np.mean((a - b_on_first) * (a_on_second - b)) / 2
        variance = min(at_half, at_half / 2 + max(repeated, -repeated / 2))
        # Un modelo errático va a saltos, y una varianza no dice hasta dónde llegan.
        reach = (float(np.min([a, b])), float(np.max([a, b]))) if self.erratic else ()
        return Spread(math.sqrt(variance), self.n_units - 1, notes, reach)


def why_not_halve(folds: Folds) -> str | None:
    """El motivo por el que estos datos no admiten intervalos, si lo hay."""
    if folds.follow_time:
        return (
            "El reparto sigue el orden del tiempo, y los intervalos suponen filas que se pueden "
            "barajar: saldrían demasiado estrechos."
        )
    if folds.n_units < MIN_UNITS:
        return (
            f"Para un intervalo hacen falta al menos {MIN_UNITS} filas o grupos independientes, "
            f"y hay {folds.n_units}."
        )
    return None


def measure_halves(
    models: Mapping[str, Refitter],
    folds: Folds,
    metrics: Mapping[str, Metric],
    rng: np.random.Generator,
    n_jobs: int | None,
) -> dict[tuple[str, str], Halves]:
    """Cada métrica de cada modelo en las mismas mitades."""
    seeds, chosen = draw_seeds(rng, N_HALVINGS), list(metrics.values())
    tasks = [(data, folds, chosen, seed) for data in models.values() for seed in seeds]
    try:
        found = list(run(lambda task: _halve(*task), tasks, n_jobs=n_jobs, title="Intervalos"))
    except ValueError as error:
        raise ValueError(
            f"{error}\nLos intervalos repiten la validación con la mitad de las filas. Con "
            "intervals=False no se calculan."
        ) from error
    halves = {}
    for i, model in enumerate(models):
        values, constant = zip(*found[i * N_HALVINGS : (i + 1) * N_HALVINGS], strict=True)
        for j, (name, metric) in enumerate(metrics.items()):
            erratic = facts(metric).reads == "matrix" and len(set().union(*constant)) > 1
            halves[model, name] = Halves(np.array(values)[..., j], folds.n_units, erratic)
    return halves


def _halve(
    data: Refitter, folds: Folds, metrics: Sequence[Metric], seed: int
) -> tuple[FloatArray, set[bool]]:
    """Valida cada mitad por separado. Cada modelo predice, además, un pliegue de la otra.

    Dice también, de cada modelo, si ha respondido siempre lo mismo.
    """
    # El modelo sortea aparte, para que las mitades y sus pliegues sean los mismos para todos.
    rng, model_rng = np.random.default_rng(seed).spawn(2)
    scored = any(facts(metric).reads != "matrix" for metric in metrics)
    # Sin estratificar: que haya más o menos casos de una clase es parte del azar que se mide.
    in_first = rng.permutation(folds.n_units)[folds.units] % 2 == 0
    first, second = folds.within(in_first, rng), folds.within(~in_first, rng)
    if not (first and second):
        return np.full((2, 2, len(metrics)), np.nan), set()
    values, constant = [], set()
    for own, other in (first, second), (second, first):
        parts = []
        for j, (train, test) in enumerate(own):
            tests = np.concatenate([test, *(rows for _, rows in other[j :: len(own)])])
            parts.append(HeldOut.of_fold(data, (train, tests), model_rng, scored=scored))
        both = HeldOut.join(parts)
        halves = both[in_first[both.rows]], both[~in_first[both.rows]]
        values.append([[half.measure(m, folds.n_tested) for m in metrics] for half in halves])
        constant |= {bool(part.predicted.min() == part.predicted.max()) for part in parts}
    return np.array(values), constant
