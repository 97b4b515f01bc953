"""Compara dos procedimientos de aprendizaje por sus resultados en las mismas particiones."""

import math
from numbers import Real

import numpy as np

from ..labels import Column, check_same_rows, numbers, vector
from .results import Comparison, t_comparison


def corrected_t_test(
    scores_a: Column,
    scores_b: Column,
    *,
    n_train: float,
    n_test: float,
    method: str | None = None,
    level: float = 0.95,
) -> Comparison:
    """La prueba t remuestreada corregida: ¿rinden igual dos procedimientos?

    ``scores_a`` y ``scores_b`` dan la métrica de cada procedimiento en las mismas J particiones,
    de ``n_train`` filas de entrenamiento y ``n_test`` de prueba. Como las particiones comparten
    filas, la varianza de la diferencia media es mayor que s²/J, y Nadeau y Bengio la aproximan con
    s² (1/J + n_test/n_train).

    Sirve para revisar un trabajo del que solo tienes las notas, y hay que pedirla con
    ``method="nadeau-bengio"``: las notas no dicen cuándo falla esa aproximación, y con un modelo
    inestable o clases desiguales da demasiados falsos positivos. Si tienes los datos, usa
    ``cross_evaluate``.

    >>> a, b = [0.82, 0.79, 0.85, 0.80, 0.84], [0.80, 0.78, 0.80, 0.81, 0.81]
    >>> result = corrected_t_test(a, b, n_train=80, n_test=20, method="nadeau-bengio")
    >>> round(result.pvalue, 3)
    0.253
    """
    if method != "nadeau-bengio":
        raise ValueError(
            "Las notas de los pliegues no bastan para comparar dos procedimientos con garantías. "
            'Usa cl.cross_evaluate({"A": a, "B": b}, X, y).compare("A", "B") o, si quieres la '
            'fórmula publicada, que puede ver diferencias que no hay, pasa method="nadeau-bengio".'
        )
    columns = {"scores_a": scores_a, "scores_b": scores_b}
    check_same_rows(columns)
    a, b = (numbers(vector(values, name), name) for name, values in columns.items())
    splits = len(a)
    if splits < 2:
        raise ValueError("Con una sola partición no hay varianza. Hacen falta al menos dos.")
    _check_size(n_train, "n_train")
    _check_size(n_test, "n_test")
    variance = float(np.var(a - b, ddof=1)) * (1 / splits + n_test / n_train)
    mean_a, mean_b, notes = float(a.mean()), float(b.mean()), []
    if np.ptp(a - b) <= (rounding := 1e-12 * np.abs([a, b]).max()):
        notes.append("La diferencia no varía entre particiones: la prueba no puede medir su azar.")
        mean_b, variance = (mean_a, 0) if abs(mean_a - mean_b) <= rounding else (mean_b, math.nan)
    return t_comparison(
        mean_a,
        mean_b,
        math.sqrt(variance),
        df=splits - 1,
        level=level,
        bound=math.inf,
        method=method,
        metric=f"media de {splits} particiones",
        notes=tuple(notes),
    )


def _check_size(value: object, name: str) -> None:
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} debe ser un número de filas mayor que 0, no {value!r}.")
