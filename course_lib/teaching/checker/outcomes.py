"""Llama a la función de un estudiante sin que un fallo suyo estropee los casos de prueba."""

import copy
import inspect
import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .answers import is_blank, leaves, plain, same, show


@dataclass(frozen=True)
class Outcome:
    """Lo que pasó en una llamada: su valor o su excepción, y si alteró sus argumentos."""

    value: Any = None
    error: BaseException | None = None
    mutated: bool = False

    @property
    def blank(self) -> bool:
        """Si la función sigue sin escribir: no devuelve nada, o tropieza con un ``...``."""
        if self.error is None:
            return is_blank(self.value)
        return isinstance(self.error, NotImplementedError) or "'ellipsis'" in str(self.error)

    @property
    def telling(self) -> bool:
        """Si delata la cuenta hecha: a un 0, un 1, un NaN o una excepción llevan muchas."""
        return self.error is None and not any(same(self.value, v, 0) for v in (0, 1, math.nan))

    def agrees(self, other: "Outcome", tolerance: float) -> bool:
        """Si las dos llamadas dan el mismo valor o fallan con la misma excepción."""
        if self.error is not None or other.error is not None:
            return type(self.error) is type(other.error)
        return same(self.value, other.value, tolerance)


def call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Outcome:
    """Llama a la función con una copia de los argumentos y recoge lo que ocurra.

    >>> call(lambda votes: votes.pop(), ([1, 2],))
    Outcome(value=2, error=None, mutated=True)
    """
    copies = copy.deepcopy(arguments)
    with warnings.catch_warnings(action="ignore"):
        try:
            value = plain(function(*copies))
        except (Exception, SystemExit) as error:
            return Outcome(error=error)
    return Outcome(value, mutated=_data(copies) != _data(arguments))


def _data(arguments: tuple[Any, ...]) -> list[str]:
    """Los datos de los argumentos. Un generador aleatorio o un modelo sí pueden cambiar."""
    return [repr(leaf) for leaf in leaves(plain(arguments)) if isinstance(leaf, int | float | str)]


def describe(function: Callable[..., Any], arguments: tuple[Any, ...]) -> str:
    """Los argumentos de una llamada, con los nombres que les da la función.

    >>> describe(lambda vp, fn: 0, (12, 3))
    '`vp` = `12`, `fn` = `3`'
    """
    try:
        named = inspect.signature(function).bind(*arguments).arguments
    except ValueError:  # Algunas funciones escritas en C no declaran sus parámetros.
        return ", ".join(map(show, arguments))
    return ", ".join(f"`{name}` = {show(value)}" for name, value in named.items())


def accepts(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bool:
    """Si la función admite ese número de argumentos."""
    try:
        describe(function, arguments)
    except TypeError:
        return False
    return True
