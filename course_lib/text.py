"""Los textos ajenos: cómo se comparan y cómo se muestran sin que un terminal los obedezca."""

import unicodedata


def fold(text: str) -> str:
    """El texto sin mayúsculas, tildes ni espacios.

    >>> fold(" Sí ") == fold("si")
    True
    """
    return strip_accents("".join(text.split()).casefold())


def strip_accents(text: str) -> str:
    """El texto sin tildes, diéresis ni virgulillas: «Tamaño» da «Tamano»."""
    letters = unicodedata.normalize("NFD", text)
    return letters if letters.isascii() else "".join(filter(_is_not_accent, letters))


def _is_not_accent(character: str) -> bool:
    return not "\u0300" <= character <= "\u036f"


def printable(text: str) -> str:
    r"""Deja a la vista los caracteres que un terminal obedecería.

    >>> print(printable("a\x1b[2J"))
    a\x1b[2J
    """
    if text.isprintable():
        return text
    return "".join(repr(c)[1:-1] if _is_control(c) else c for c in text)


def _is_control(character: str) -> bool:
    reorders_text = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return reorders_text or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
