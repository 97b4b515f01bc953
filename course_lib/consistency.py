"""¿Pueden ser de un mismo modelo estas predicciones y estas puntuaciones?

No se mira la clase real, así que un modelo malo nunca es sospechoso. Tampoco se exige que se
prediga la clase más probable: un umbral movido o unos costes cambian cuánta puntuación hace falta
para elegir una clase, pero no hacen que se elija cuando tiene menos.
"""

import math

import numpy as np

from .arrays import FloatArray, IntArray
from .curves import count_beaten
from .labels import Column, Label, binary_scores, class_scores, is_table

#: El AUC entre predicciones y puntuaciones por debajo del cual van al revés. Lo normal es 1.
_INVERTED = 0.2
#: Cuánto debe costarle al azar producir ese desacuerdo: una vez de cada tantas.
_ODDS = 1000
_ROWS_PER_CLASS = 1000


def contradiction(
    y_pred: Column,
    scores: Column,
    *,
    positive: Label | None = None,
    labels: Column | None = None,
    name: str = "scores",
) -> str | None:
    """Por qué las puntuaciones no pueden ser las de estas predicciones, o ``None`` si pueden.

    ``scores`` es la columna de la clase ``positive``, o una tabla con una columna por clase.

    >>> contradiction([1, 0, 0, 0], [0.3, 0.2, 0.1, 0.1]) is None
    True
    >>> contradiction([1, 0, 0, 0], [0.1, 0.8, 0.9, 0.9])
    'Las puntuaciones (scores) contradicen a las predicciones: son más bajas justo cuando...'
    """
    if is_table(scores):
        predicted, table, classes = class_scores(y_pred, scores, labels, name=name)
        pair = _swapped_columns(predicted, table)
        cause = pair and (
            f"cuando se predice «{classes[pair[0]]}» sube la columna de «{classes[pair[1]]}», y no "
            "la suya. Revisa qué clase es cada columna. Si vienen de predict_proba, nómbralas con "
            f"pd.DataFrame({name}, columns=modelo.classes_)."
        )
    else:
        flagged, values, positive, classes = binary_scores(
            y_pred, scores, positive, labels=labels, both_classes=False, name=name
        )
        cause = _wrong_column(values[flagged], values[~flagged], positive, max(len(classes), 2))
    return f"Las puntuaciones ({name}) contradicen a las predicciones: {cause}" if cause else None


def _wrong_column(flagged: FloatArray, others: FloatArray, positive: Label, k: int) -> str | None:
    if not (flagged.size and others.size):
        return None
    low, high = min(flagged.min(), others.min()), max(flagged.max(), others.max())
    # La mayor de k probabilidades no baja de 1/k, salvo por el redondeo.
    never_low = low >= 1 / k - 0.005 and high <= 1
    mirrored = 0 <= flagged.min() <= flagged.max() < 0.5 < others.min() <= others.max() <= 1
    enough = flagged.size + others.size >= 10
    if never_low and enough and np.median(others) > max(0.5, flagged.min()):
        return (
            f"nunca son bajas, ni cuando no se predice «{positive}». Parecen la confianza en la "
            f"clase predicha; hace falta la probabilidad de «{positive}» en todas las filas."
        )
    if mirrored or _inverted(flagged, others, tests=1):
        return (
            f"son más bajas justo cuando se predice «{positive}». Parecen las de otra clase: "
            "revisa la columna y la clase positiva."
        )
    return None


def _swapped_columns(predicted: IntArray, table: FloatArray) -> tuple[int, int] | None:
    """Dos clases tales que predecir la primera va con puntuar alto la segunda."""
    order = np.argsort(predicted, kind="stable")
    used, starts = np.unique(predicted[order], return_index=True)
    rows = {
        int(code): table[part[:: math.ceil(len(part) / _ROWS_PER_CLASS)]]
        for code, part in zip(used, np.split(order, starts[1:]), strict=True)
    }
    means = np.array([block.mean(axis=0)[used] for block in rows.values()])
    gains = means - means.diagonal()[:, np.newaxis]
    rivals = used[(gains + gains.T).argmax(axis=1)]
    for a, b in zip(rows, rivals.tolist(), strict=True):
        own, other = (rows[c][:, a] - rows[c][:, b] for c in (a, b))
        if a != b and _inverted(own, other, tests=len(rows)):
            return (a, b) if own.mean() < 0 else (b, a)
    return _renamed_winner(rows)


def _renamed_winner(rows: dict[int, FloatArray]) -> tuple[int, int] | None:
    """Con pocas filas: cada clase predicha tiene su columna ganadora, pero están barajadas."""
    winner = {code: int(block[0].argmax()) for code, block in rows.items()}
    always_wins = all(
        ((block >= block[:, [winner[code]]]).sum(axis=1) == 1).all() for code, block in rows.items()
    )
    if not always_wins or set(winner.values()) != winner.keys():
        return None
    return next(((code, column) for code, column in winner.items() if code != column), None)


def _inverted(high: FloatArray, low: FloatArray, *, tests: int) -> bool:
    """¿Queda ``high`` por debajo de ``low``, y con demasiadas filas para que sea casualidad?"""
    m, n = len(high), len(low)
    auc = count_beaten(np.sort(high), np.sort(low)).mean() / n
    log_odds = math.log(_ODDS * tests)
    if auc == 0:
        return math.lgamma(m + n + 1) - math.lgamma(m + 1) - math.lgamma(n + 1) > log_odds
    z = (0.5 - auc) / math.sqrt((m + n + 1) / (12 * m * n))  # El de Mann y Whitney.
    return bool(auc < _INVERTED and z**2 / 2 > log_odds)
