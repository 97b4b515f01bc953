"""Las predicciones de una validación cruzada, en la forma que lee el informe."""

from dataclasses import dataclass

import pandas as pd

from .arrays import Array, IntArray
from .display import Result, joined
from .labels import Label, Labels


@dataclass(frozen=True, repr=False, eq=False)
class OutOfFold(Result):
    """Lo que cada modelo predijo para cada fila cuando no la había visto.

    ``y_pred`` y ``scores`` van por el nombre del modelo. ``scores`` son probabilidades, con una
    columna por clase, y solo están los modelos que tienen ``predict_proba``. ``rows`` da la
    posición de cada fila en ``X`` y ``fold``, su pliegue, desde 0. Si el reparto valida una fila
    varias veces, cuenta la primera; si no la valida nunca, no aparece.
    """

    y_true: Array
    y_pred: dict[str, Array]
    scores: dict[str, pd.DataFrame]
    labels: Labels
    positive: Label | None
    groups: IntArray | None
    rows: IntArray
    fold: IntArray
    #: Cuántos repartos se han validado, con las repeticiones.
    n_splits: int
    #: Si alguna fila se ha validado más de una vez.
    has_repeats: bool
    #: Por qué ``cross_evaluate`` no da intervalos del procedimiento, si no los da.
    why_no_intervals: str | None
    #: Lo que se ha supuesto de las filas.
    notes: tuple[str, ...] = ()

    def _title(self) -> str:
        return "Predicciones fuera de pliegue"

    def _rows(self) -> dict[str, str]:
        return {
            "filas": str(len(self.rows)),
            "y_pred": joined(list(self.y_pred)),
            "scores": joined(list(self.scores)) or "ningún modelo",
        }
