"""Contrasta con los datos lo que se ha supuesto, y pregunta antes de dar un resultado dudoso."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..display import quote
from .classes import Classes
from .columns import Column
from .options import OPTION
from .scores import Model


@dataclass
class Doubts:
    """Las preguntas sobre las columnas que sobran. ``given`` son las que pide cada opción.

    Cada familia de preguntas tiene su ``ask``, que detiene la lectura, y sus ``remarks``: lo que
    se ha tomado por un atributo porque los datos no lo distinguen de otra cosa.
    """

    classes: Classes
    models: list[Model]
    unused: list[Column]
    given: dict[str, list[Column]]

    def _ask(self, *questions: Callable[[Column], str | None]) -> None:
        for column in self.unused:
            if doubt := next(filter(None, (question(column) for question in questions)), None):
                raise ValueError(
                    f"La columna {quote(column.name)} {doubt}; si no hace falta, descártala con "
                    f"{OPTION['ignore']}."
                )

    @cached_property
    def _answers(self) -> list[Column]:
        return [model.prediction for model in self.models if model.prediction]

    def _chose(self, *options: str) -> bool:
        return any(self.given[option] or self.given.get(f"{option}_b") for option in options)
