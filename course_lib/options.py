"""Las opciones de una llamada: admite ``pos_label=`` y explica en español las que no existen."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_HINTS = {
    "random_state": " La semilla se pasa con rng=.",
    "scoring": " La métrica se pasa con metric=.",
    "multi_class": " Con varias clases, pide un promedio con average='macro'.",
    "groups": " Los grupos se indican en confusion_matrix(..., groups=) o, si hay que entrenar el "
    "modelo, en cross_evaluate.",
}


def with_positive(options: Mapping[str, Any]) -> dict[str, Any]:
    """Las opciones, con el ``pos_label=`` de scikit-learn convertido en ``positive=``."""
    renamed = dict(options)
    if (label := renamed.pop("pos_label", None)) is not None:
        if renamed.get("positive") not in (None, label):
            raise TypeError("pos_label= y positive= son la misma opción. Deja solo positive=.")
        renamed["positive"] = label
    return renamed


def unknown_option(option: str, name: str) -> TypeError:
    """El error por una opción que la función ``name`` no tiene."""
    return TypeError(f"La opción {option}= no existe en {name}.{_HINTS.get(option, '')}")


def check_options(signature: inspect.Signature, name: str, options: Mapping[str, Any]) -> None:
    """Exige que la función tenga todas estas opciones, y que no falte ninguna obligatoria."""
    parameters = signature.parameters
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    if not takes_any and (unknown := sorted(options.keys() - parameters.keys())):
        raise unknown_option(unknown[0], name) from None
    for p in parameters.values():
        if p.kind is p.KEYWORD_ONLY and p.default is p.empty and p.name not in options:
            raise TypeError(f"{name} necesita la opción {p.name}=.") from None


def explained(function: Callable[P, R]) -> Callable[P, R]:
    """La función, que entiende ``pos_label=`` y da en español el error de una llamada mal hecha."""
    signature, name = inspect.signature(function), function.__qualname__.removesuffix(".__init__")
    positional = [p for p in signature.parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD]

    @wraps(function)
    def call(*args: Any, **options: Any) -> R:
        options = with_positive(options)
        try:
            return function(*args, **options)
        except TypeError:
            check_options(signature, name, options)
            pending = [p for p in positional[len(args) :] if p.name not in options]
            if len(args) > len(positional) or any(p.default is p.empty for p in pending):
                usage = ", ".join(p.name for p in positional if p.name != "self")
                raise TypeError(
                    f"Escribe {name}({usage}), y las demás opciones por su nombre, como positive=."
                ) from None
            raise

    return call
