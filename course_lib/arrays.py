"""Tipos de array y las comprobaciones numéricas que comparte todo el paquete."""

import warnings
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
BoolArray: TypeAlias = NDArray[np.bool_]
FloatArray: TypeAlias = NDArray[np.float64]
IntArray: TypeAlias = NDArray[np.intp]

#: Lo que acepta ``rng=``: una semilla, un generador o ``None`` para no fijar el azar.
Seed: TypeAlias = int | np.random.SeedSequence | np.random.Generator | None


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> FloatArray:
    """Divide sin avisos: 0/0 es NaN."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.divide(numerator, denominator), dtype=float)


def random_generator(rng: Seed) -> np.random.Generator:
    """El generador que corresponde a ``rng=``."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng debe ser un entero no negativo o un generador, no {rng!r}."
        ) from None


def check_count(value: object, name: str, *, minimum: int = 1) -> int:
    """Exige que la opción ``name`` sea un entero no menor que ``minimum``."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{name} debe ser un entero mayor o igual que {minimum}, no {value!r}.")
    return int(value)


def check_choice(value: object, name: str, choices: tuple[str, ...]) -> None:
    """Exige que la opción ``name`` sea una de las conocidas."""
    if value not in choices:
        raise ValueError(f"{name}={value!r} no existe. Usa {' o '.join(map(repr, choices))}.")


def read_only(array: Array) -> Array:
    """Una vista del array en la que no se puede escribir."""
    view = array.view()
    view.flags.writeable = False
    return view


def correlation(first: Any, second: Any) -> float:
    """La de Pearson; NaN, sin aviso, si alguna de las dos es constante."""
    with warnings.catch_warnings(action="ignore"):
        return float(np.corrcoef(np.asarray([first, second], dtype=float))[0, 1])
