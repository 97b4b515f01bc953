"""Los giros que se repiten en el informe: cómo nombra a un modelo y cómo da una nota."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..display import capitalised, joined, named, quote
from ..documents import Finding
from ..inference import Comparison, Interval
from ..labels import FoundLabels, Labels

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


def merged(said: list[tuple[str, Finding]]) -> Iterator[Finding]:
    """Lo que se concluye de varios modelos se dice una vez; si son más de dos, con un ejemplo."""
    alike: dict[Finding, dict[str, str]] = defaultdict(dict)
    for name, finding in said:
        alike[replace(finding, detail="")][name] = finding.detail
    for finding, details in alike.items():
        figures = [headed(called(name), text) for name, text in details.items() if text]
        if len(set(details.values())) == 1:
            detail = next(iter(details.values()))
        else:
            detail = " ".join(figures) if len(figures) < 3 else f"Por ejemplo, {figures[0]}"
        yield replace(finding, headline=headed(models(*details), finding.headline), detail=detail)


def scale(labels: Labels) -> str:
    """
    >>> scale(("bajo", "medio", "alto"))
    'El kappa ponderado cuenta los escalones en este orden: «bajo», «medio» y «alto».'
    """
    if isinstance(labels, FoundLabels) and len(labels) > 2:
        return "El kappa ponderado pesa cada error por la diferencia entre sus dos números."
    return f"El kappa ponderado cuenta los escalones en este orden: {named(labels, 20)}."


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
