"""El veredicto que ve quien resuelve un ejercicio."""

from dataclasses import dataclass
from typing import Any, Literal

Status = Literal["correcto", "todavía no", "sin intentar", "no existe"]


@dataclass(frozen=True, repr=False)
class Feedback:
    """El estado de una respuesta y las frases que lo explican.

    >>> Feedback("todavía no", ("Has intercambiado FP y FN.",), exercise="2.1")
    Ejercicio 2.1: todavía no.
    Has intercambiado FP y FN.
    """

    status: Status
    messages: tuple[str, ...] = ()
    exercise: str = ""

    @property
    def correct(self) -> bool:
        """Si la respuesta es correcta."""
        return self.status == "correcto"

    @property
    def headline(self) -> str:
        """La primera línea: el ejercicio y su estado."""
        return f"Ejercicio {self.exercise}".strip() + f": {self.status}."

    def to_dict(self) -> dict[str, Any]:
        """El estado y las líneas, tal como los muestra la página."""
        return {"status": self.status, "lines": [self.headline, *self.messages]}

    def __repr__(self) -> str:
        return "\n".join([self.headline, *self.messages])

    def _repr_html_(self) -> str:
        from ..widgets.templates import render  # La página ejecuta el corrector sin Jinja.

        return render("feedback.html", feedback=self)
