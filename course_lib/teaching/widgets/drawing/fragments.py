"""Trozos de SVG o de HTML en los que algunas partes cambian con el estado."""

import html
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....display import number
from ..templates import inline

Table = NDArray[Any]


@dataclass(frozen=True)
class Fragment:
    """Una sucesión de textos fijos y de tablas con un texto por estado.

    >>> words("VP = {}", np.array([3, 12])).at([1])
    'VP = 12'
    """

    parts: tuple[str | Table, ...] = ()

    def __add__(self, other: "Fragment") -> "Fragment":
        return Fragment(self.parts + other.parts)

    @staticmethod
    def join(fragments: Iterable["Fragment"]) -> "Fragment":
        """Varios trozos, uno tras otro."""
        return sum(fragments, Fragment())

    def at(self, state: Sequence[int]) -> str:
        """El texto con cada control en esa posición."""
        return "".join(
            part if isinstance(part, str) else part[tuple(np.mod(state, part.shape))]
            for part in self.parts
        )


def each(function: Callable[..., Any], *arrays: Any) -> Table:
    """Aplica una función a cada estado y guarda sus resultados, sean lo que sean.

    >>> each(range, np.array([1, 2])).tolist()
    [range(0, 1), range(0, 2)]
    """
    states = np.broadcast(*arrays)
    results = np.fromiter((function(*values) for values in states), object, states.size)
    return results.reshape(states.shape)


def _texts(show: Callable[[Any], str], values: Any) -> Table:
    distinct, where = np.unique(values, return_inverse=True)
    texts = np.array([show(value) for value in distinct.tolist()], dtype=object)
    return texts[where.ravel()].reshape(np.shape(values))


def rounded(values: Any, digits: int = 0) -> Any:
    """Redondea como a mano: un empate se aleja del cero, aunque la coma flotante lo desplace.

    >>> rounded([0.0625, 0.9625, 0.1 + 0.7 - 0.0125, -0.0625], 3).tolist()
    [0.063, 0.963, 0.788, -0.063]
    """
    scaled = np.round(np.asarray(values, dtype=float) * 10.0**digits, 6)
    return np.trunc(scaled + np.copysign(0.5, scaled)) / 10.0**digits


def fixed(values: Any, digits: int = 3) -> Table:
    """Números con esos decimales, iguales en cualquier máquina.

    >>> fixed([0.8, -1e-17, np.nan]).tolist()
    ['0.800', '0.000', 'no definida']
    """
    return _texts(lambda value: number(value, digits).replace("-", "−"), rounded(values, digits))


def pixels(value: float) -> str:
    """Una coordenada, a la décima de píxel."""
    return f"{round(round(float(value), 6), 1):zg}"


def _fragment(value: Any) -> Fragment:
    if isinstance(value, Fragment):
        return value
    texts = _texts(lambda v: pixels(v) if isinstance(v, float) else html.escape(str(v)), value)
    return Fragment((texts if texts.ndim else texts.item(),))


def words(template: str, *values: Any) -> Fragment:
    """Una frase con un valor en cada ``{}``; admite **negritas**."""
    first, *rest = (Fragment((piece,)) for piece in str(inline(template)).split("{}"))
    filled = (_fragment(value) + piece for value, piece in zip(values, rest, strict=True))
    return first + Fragment.join(filled)


def element(tag: str, *children: Any, **attributes: Any) -> Fragment:
    """Un elemento de SVG. Sus hijos y sus atributos pueden ser arrays.

    >>> element("text", "a < b", font_size=np.array([11, 12])).at([0])
    "<text font-size='11'>a &lt; b</text>"
    """
    parts: list[str | Table] = [f"<{tag}"]
    for name, value in attributes.items():
        parts += [f" {name.replace('_', '-')}='", *_fragment(value).parts, "'"]
    content = Fragment.join(map(_fragment, children))
    return Fragment((*parts, ">", *content.parts, f"</{tag}>"))


def series(values: Any, axis: int = -1) -> Table:
    """Guarda un eje entero en cada estado, para dibujar con ``each`` una curva por estado.

    Un eje de los estados se queda con longitud 1; el último (−1) es uno de más, y desaparece.

    >>> series(np.array([[1, 2], [3, 4]]), axis=0).shape
    (1, 2)
    """
    rows = np.moveaxis(np.asarray(values), axis, -1)
    table = np.fromiter(rows.reshape(-1, rows.shape[-1]), object).reshape(rows.shape[:-1])
    return table if axis == -1 else np.expand_dims(table, axis)
