"""Cómo se nombra en un mensaje cada opción del lector, y lo que deja pasar --tal-cual."""

from dataclasses import dataclass, field

FLAGS = {
    "y_true": "--real",
    "y_pred": "--prediccion",
    "scores": "--probabilidad",
    "y_pred_b": "--prediccion-b",
    "scores_b": "--probabilidad-b",
    "groups": "--grupo",
    "by": "--por",
    "counts": "--recuento",
    "ignore": "--ignorar",
    "id": "--id",
}
OPTION = {keyword: f"{flag} ({keyword}= en Python)" for keyword, flag in FLAGS.items()}
TRUTH, PREDICTION, SCORES = OPTION["y_true"], OPTION["y_pred"], OPTION["scores"]
AS_IS = "añade --tal-cual (as_is=True en Python)"
NO_HEADER = (
    "Si el archivo no tiene cabecera, añade --sin-cabecera (header=False en Python) e indica las "
    "columnas por su posición, desde 1."
)

#: Por cada opción que se ha usado, los nombres de columna que pide.
Requested = dict[str, list[str]]


@dataclass(frozen=True)
class Suspicions:
    """Lo que suele ser un descuido detiene la lectura o, con ``as_is``, queda en ``waived``."""

    as_is: bool = False
    waived: list[str] = field(default_factory=list)

    def add(self, problem: str | ValueError) -> None:
        if not self.as_is:
            raise ValueError(str(problem))
        note = f"Leído tal cual, pese a este aviso: {str(problem).partition('. ')[0]}."
        self.waived.extend({note}.difference(self.waived))
