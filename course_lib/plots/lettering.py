"""Los nombres ajenos en una figura: que se lean tal cual, estén en el alfabeto que estén."""

import warnings
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.axes import Axes

from ..text import printable

_OWN_FONT = "DejaVu Sans"


def plain(text: object) -> str:
    """Un texto que Matplotlib escribe tal cual: ni fórmula por un ``$`` ni oculto por un ``_``.

    De un carácter que no está en ninguna fuente instalada se escribe el código, como ``[U+732B]``.
    """
    lines = "\n".join(map(printable, str(text).split("\n")))
    escaped = "".join(map(_drawable, lines)).replace("$", r"\$")
    return f"\N{ZERO WIDTH SPACE}{escaped}" if escaped.startswith("_") else escaped


def borrow_glyphs(ax: Axes) -> bool:
    """Añade a cada rótulo las fuentes que necesite, y dice si alguno ha necesitado otra."""
    legend, borrowed = ax.get_legend(), False
    ticks = [tick.label1 for axis in (ax.xaxis, ax.yaxis) for tick in axis.majorTicks]
    entries = legend.texts if legend else []
    for text in [ax.title, ax.xaxis.label, ax.yaxis.label, *ticks, *entries]:
        needed = [_family_with(character) for character in text.get_text()]
        if others := [family for family in needed if family not in (None, _OWN_FONT)]:
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *others])))
            borrowed = True
    return borrowed


@cache
def _drawable(character: str) -> str:
    if _family_with(character):
        return character
    warnings.warn(
        "Algún nombre lleva caracteres que no están en ninguna fuente instalada, y la figura "
        "muestra sus códigos. Para verlos, instala una que los tenga, como las de Noto.",
        stacklevel=1,
    )
    return f"[U+{ord(character):04X}]"


def _family_with(character: str) -> str | None:
    if character < "ſ" or ord(character) in _glyphs(font_manager.findfont(_OWN_FONT)):
        return _OWN_FONT
    return next((font.name for font in _fonts() if ord(character) in _glyphs(font.fname)), None)


@cache
def _fonts() -> list[font_manager.FontEntry]:
    """Las instaladas, también después de que Matplotlib las listara; primero, las de palo seco."""
    known = font_manager.fontManager
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in known.ttflist}:
        with suppress(OSError, RuntimeError):  # como las de emojis, que no se pueden escalar
            known.addfont(path)
    # La de último recurso dibuja un recuadro por cada carácter.
    fonts = [f for f in known.ttflist if "LastResort" not in f.name.replace(" ", "")]
    return sorted(
        fonts, key=lambda f: (f.style != "normal", f.weight != 400, "Sans" not in f.name, f.name)
    )


@cache
def _glyphs(path: str) -> frozenset[int]:
    with suppress(OSError, RuntimeError):  # una fuente que se ha desinstalado
        return frozenset(font_manager.get_font(path).get_charmap())
    return frozenset()
