"""Cómo se escriben los números, las etiquetas y los resultados para quien los lee."""

import math
from collections.abc import Iterable, Sequence
from decimal import ROUND_FLOOR, Decimal
from html import escape

from .text import printable

UNDEFINED = "no definida"
_LONGEST_QUOTE = 200


def number(value: float, digits: int = 3) -> str:
    """Un número redondeado; NaN es «no definida».

    >>> number(2 / 3), number(-1e-9), number(float("nan"))
    ('0.667', '0.000', 'no definida')
    """
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return UNDEFINED if math.isnan(value) else f"{value:z.{digits}f}"


def percent(share: float, decimals: int = 1) -> str:
    """Una fracción como porcentaje, con un decimal si le hace falta. Solo dice 0 o 100 si lo es.

    >>> [percent(share).split()[0] for share in (0.95, 0.7512, 0.99996)]
    ['95', '75.1', '99.996']
    """
    edge = 100 * min(share, 1 - share)
    digits = min(6, max(decimals, math.ceil(-math.log10(edge)))) if edge > 0 else 1
    share = round(float(share), digits + 2)  # como ``number``: 0.833 no puede ser un 83.2 %
    return f"{number(100 * share, digits).rstrip('0').rstrip('.')}\N{NO-BREAK SPACE}%"


def level_text(level: float) -> str:
    """Un nivel de confianza o de significación, que no se redondea.

    >>> level_text(0.95), level_text(0.9975)
    ('95 %', '99.75 %')
    """
    return f"{100 * level:g} %"


def pvalue_text(value: float, digits: int = 4) -> str:
    """Un p-valor, sin que uno pequeño se redondee a cero.

    >>> pvalue_text(1 / 101), pvalue_text(3.0993e-05)
    ('0.0099', '3.1e-05')
    """
    if math.isnan(value):
        return "no definido"
    return f"{value:.1e}" if 0 < value < 10**-digits else number(value, digits)


def cut_text(threshold: float, below: float) -> str:
    """Un umbral abreviado que, copiado tal cual, sigue dejando fuera la puntuación ``below``.

    >>> cut_text(0.33839999999, below=0.31), cut_text(0.33839999999, below=0.33835)
    ('0.3383', '0.33839')
    """
    exact = Decimal(str(threshold))
    for digits in range(4, 18):
        unit = Decimal(1).scaleb(min(exact.adjusted() + 1 - digits, 0))
        if (short := float(exact.quantize(unit, ROUND_FLOOR))) > below:
            break
    return str(short).removesuffix(".0")


def count_text(value: float) -> str:
    """Un recuento: sin decimales si es entero."""
    return str(int(value)) if float(value).is_integer() else number(value)


def counted(count: float, noun: str) -> str:
    """Un recuento con su nombre, si este forma el plural con una ese.

    >>> counted(1, "caso"), counted(2, "caso")
    ('1 caso', '2 casos')
    """
    return f"{count} {noun}{'' if count == 1 else 's'}"


def capitalised(text: str) -> str:
    """Con la inicial en mayúscula, y las siglas como estaban."""
    return text[:1].upper() + text[1:]


def quote(value: object) -> str:
    r"""Un texto ajeno entre comillas, acortado y sin caracteres que un terminal obedecería.

    >>> print(quote("a\nb"))
    «a\nb»
    """
    text = str(value)
    return f"«{printable(text[:_LONGEST_QUOTE])}{'…' * (len(text) > _LONGEST_QUOTE)}»"


def named(values: Iterable[object], limit: int = 10) -> str:
    """Unos textos citados, como «a», «b» y «c»."""
    return joined([quote(value) for value in values], limit)


def listing(items: Iterable[object], limit: int = 10) -> str:
    """Las etiquetas tal como se escriben en Python, abreviadas si son muchas.

    >>> listing(["a", "b", "c"], limit=2)
    "'a', 'b' y 1 más"
    """
    names = [repr(name) for name in items]
    return ", ".join(names) if len(names) <= limit else joined(names, limit)


def joined(parts: Sequence[str], limit: int = 5) -> str:
    """Una enumeración.

    >>> joined(["a", "b", "c"]), joined(["a", "b", "c"], limit=1)
    ('a, b y c', 'a y 2 más')
    """
    shown = parts if len(parts) <= limit else [*parts[:limit], f"{len(parts) - limit} más"]
    return " y ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


class Result:
    """Base de los resultados: un título, unas filas y unas notas, en texto y en HTML.

    Cada subclase es una ``@dataclass(frozen=True, repr=False)``.
    """

    def _title(self) -> str:
        raise NotImplementedError

    def _rows(self) -> dict[str, str]:
        raise NotImplementedError

    def _notes(self) -> list[str]:
        return []

    def __repr__(self) -> str:
        rows = self._rows()
        width = max(map(len, rows))
        lines = [f"  {name:<{width}}  {value}" for name, value in rows.items()]
        return "\n".join([self._title(), *lines, *self._notes()])

    def __format__(self, spec: str) -> str:
        if spec:
            raise TypeError(f"Este resultado no es un número: aplica :{spec} a un campo suyo.")
        return str(self)

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><th scope="row">{escape(name)}</th><td>{escape(value)}</td></tr>'
            for name, value in self._rows().items()
        )
        notes = "".join(f'<p class="cl-note">{escape(note)}</p>' for note in self._notes())
        return html_block(
            f'<table class="dataframe cl-result"><caption>{escape(self._title())}</caption>'
            f"<tbody>{rows}</tbody></table>{notes}"
        )


def html_block(content: str) -> str:
    """Envuelve un HTML para que MathJax no tome por una fórmula el ``$`` de una etiqueta."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'
