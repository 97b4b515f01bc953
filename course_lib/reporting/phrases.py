"""Los giros que se repiten en el informe: cómo nombra a un modelo y cómo da una nota."""

from collections.abc import Iterable

from ..display import capitalised, joined, quote
from ..inference import Comparison, Interval

POSITIVE_OPTION = "--positiva (positive= en Python)"
FEW = 30  # con menos casos, el intervalo de una proporción puede pasar de ±18 puntos


def called(model: str) -> str:
    """El nombre de un modelo en una frase: una letra no necesita comillas."""
    return model if len(model) == 1 and model.isupper() else quote(model)


def listed(names: Iterable[str]) -> str:
    return joined([called(name) for name in names], 8)


def models(*names: str) -> str:
    """
    >>> models("A"), models("bosque", "red")
    ('modelo A', 'modelos «bosque» y «red»')
    """
    return f"modelo{'s' * (len(names) > 1)} {listed(names)}"


def headed(owner: str, text: str) -> str:
    """Una frase, con el nombre de aquel de quien habla por delante.

    >>> headed("modelo A", "Acierta poco."), headed("B", "AUC de 0.9.")
    ('Modelo A: acierta poco.', 'B: AUC de 0.9.')
    """
    is_acronym = text[1:2].isupper()
    return f"{capitalised(owner)}: {text if is_acronym else text[:1].lower() + text[1:]}"


def remarks(results: Iterable[tuple[str, Interval | Comparison]]) -> list[str]:
    """Todas las notas de unos resultados, cada una con los nombres de aquellos a los que afecta."""
    about: dict[str, list[str]] = {}
    for name, result in results:
        at_odds = (
            isinstance(result, Comparison) and result.conclusive and result.low <= 0 <= result.high
        )
        touches = ["La prueba halla una diferencia, aunque el intervalo alcanza el 0."] * at_odds
        for note in [*result.notes, *touches]:
            about.setdefault(note, []).append(name)
    return [headed(f"Sobre {joined(names, 8)}", note) for note, names in about.items()]
