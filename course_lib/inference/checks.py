"""Las comprobaciones que comparten los intervalos y las pruebas."""

from numbers import Real

import numpy as np

from ..arrays import IntArray
from ..confusion import ConfusionMatrix
from ..display import level_text
from ..labels import Column, check_same_rows, group_codes


def check_fraction(value: object, name: str, example: float) -> float:
    """Exige que la opción ``name`` esté entre 0 y 1, sin llegar a ninguno de los dos."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(
            f"{name} debe estar entre 0 y 1 (como {example} para un {level_text(example)}), "
            f"no {value!r}."
        )
    return float(value)


def tail_probability(level: float) -> float:
    """La probabilidad que un intervalo de nivel ``level`` deja fuera por cada lado."""
    return (1 - check_fraction(level, "level", 0.95)) / 2


def check_cases(cm: ConfusionMatrix, user: str) -> None:
    """Exige una sola matriz cuyas celdas cuenten casos: de cuántos haya depende el azar."""
    if not isinstance(cm, ConfusionMatrix):
        raise TypeError(
            f"{user} recibe una matriz de confusión de una etiqueta por fila: escribe "
            f"{user}(confusion_matrix(y_true, y_pred), metric)."
        )
    cm.require_single(user)
    if cm.weighted or (cm.counts.dtype.kind == "f" and np.any(cm.counts % 1)):
        raise ValueError(
            f"{user} necesita números de casos, y esta matriz contiene pesos o proporciones. "
            "Constrúyela sin sample_weight; si los pesos son costes, usa expected_cost."
        )
    if not cm.total:
        raise ValueError("La matriz no tiene ningún caso. Hace falta al menos uno.")


def check_groups(n_groups: int) -> None:
    """Con un solo grupo no se puede saber cuánto cambia el resultado de un grupo a otro."""
    if n_groups < 2:
        raise ValueError("groups tiene un solo grupo. Hacen falta al menos dos, y mejor decenas.")


def checked_groups(groups: Column | None, columns: dict[str, Column]) -> IntArray | None:
    """El código del grupo de cada fila, tras comprobar que las columnas miden lo mismo."""
    check_same_rows({**columns, "groups": groups})
    if groups is None:
        return None
    codes, n_groups = group_codes(groups)
    check_groups(n_groups)
    return codes
