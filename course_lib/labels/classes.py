"""La lista de clases: cuál es la positiva, en qué orden van y si hay dos casi iguales."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from ..arrays import FloatArray
from ..display import listing
from ..text import fold

Label: TypeAlias = str | int | bool
Labels: TypeAlias = tuple[Label, ...]


class FoundLabels(tuple[Label, ...]):
    """Unas clases halladas en los datos: su orden no lo ha elegido nadie."""

    __slots__ = ()


def is_zero_one(labels: Labels) -> bool:
    """¿Son las clases 0 y 1, o ``False`` y ``True``? Solo ellas tienen un positivo evidente."""
    return all(label in (0, 1) for label in labels)


def chosen_positive(labels: Labels, positive: Label | None) -> Label | None:
    """La clase positiva, comprobada, o ``None`` si no se ha elegido ninguna."""
    return None if positive is None else positive_label(labels, positive)


def positive_label(labels: Labels, positive: Label | None, *, or_else: str = "") -> Label:
    """La clase positiva, comprobada. ``or_else`` añade otro remedio al mensaje de error.

    Con ceros y unos puede no estar en ``labels``: una muestra puede no tener ningún positivo.
    """
    if positive is None and not is_zero_one(labels):
        raise ValueError(
            f"Indica la clase positiva con positive={or_else}. Las clases son {listing(labels)}."
        )
    wanted = 1 if positive is None else positive
    if wanted in labels:
        return labels[labels.index(wanted)]
    if is_zero_one((*labels, wanted)):
        return bool(wanted) if isinstance(labels[0], bool) else int(wanted)
    raise ValueError(
        f"positive={positive!r} no es ninguna de las clases, que son {listing(labels)}. Corrige el "
        "nombre o, si esa clase falta en la muestra, inclúyela en labels=."
    )


def scale_positions(labels: Labels) -> FloatArray:
    """El lugar de cada clase en una escala ordenada, que nunca es la alfabética."""
    if not isinstance(labels, FoundLabels) or len(labels) <= 2:
        return np.arange(len(labels), dtype=float)
    if isinstance(labels[0], str):
        raise ValueError(
            f"No se sabe en qué orden van las clases {listing(labels)}. Usa una categórica "
            "ordenada, sin labels=, o escríbelas en labels= de menor a mayor, en una lista: "
            "modelo.classes_ va por orden alfabético. Si hay puntuaciones, nombra sus columnas "
            "con pd.DataFrame(scores, columns=modelo.classes_)."
        )
    return np.array(labels, dtype=float)


def check_spelling(true: Iterable[object], predicted: Iterable[object], name: str) -> None:
    """Rechaza una etiqueta que solo difiere de una real en cómo está escrita."""
    spellings: dict[str, list[str]] = {}
    for label in true:
        if isinstance(label, str):
            spellings.setdefault(fold(label), []).append(label)
    for label in predicted:
        for other in spellings.get(fold(label), []) if isinstance(label, str) else []:
            if other != label:
                raise ValueError(
                    f"{label!r} (en {name}) y {other!r} (entre las clases reales) solo difieren "
                    "en mayúsculas, tildes o espacios. Escríbelas igual o, si de verdad son "
                    "clases distintas, incluye las dos en labels= o, al entrenar un modelo, "
                    'pasa y con dtype="category".'
                )
