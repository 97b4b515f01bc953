"""Las matrices y los datos simulados que comparten varios exploradores."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, ndtri

import course_lib as cl

from ...arrays import ratio

DIAGNOSES = ("enfermo", "sano")


def diagnoses(tp: Any, fn: Any, fp: Any, tn: Any) -> cl.ConfusionMatrix:
    """La pila de matrices de enfermos y sanos con esos recuentos, una por estado.

    >>> diagnoses(np.array([12, 15]), 3, 8, 77).counts.shape
    (2, 2, 2)
    """
    cells = np.stack(np.broadcast_arrays(tp, fn, fp, tn), axis=-1)
    return cl.ConfusionMatrix(cells.reshape(*cells.shape[:-1], 2, 2), labels=DIAGNOSES)


def row_shares(cm: cl.ConfusionMatrix) -> Any:
    """Cada matriz de la pila, normalizada por filas.

    >>> row_shares(diagnoses(3, 1, 1, 1)).tolist()
    [[0.75, 0.25], [0.5, 0.5]]
    """
    return ratio(cm.counts, cm.true_totals[..., None])


def two_bells(positives: int, negatives: int, separation: float) -> tuple[NDArray[np.bool_], Any]:
    """Las clases y las puntuaciones de dos campanas de desviación 1, separadas esa distancia.

    Las puntuaciones son cuantiles equiespaciados, de modo que no hay ruido de muestreo.

    >>> y, scores = two_bells(3, 5, separation=2)
    >>> round(float(scores[y].mean() - scores[~y].mean()), 6)
    2.0
    """
    y = np.repeat([True, False], [positives, negatives])
    levels = np.concatenate([(np.arange(n) + 0.5) / n for n in (positives, negatives)])
    return y, np.round(ndtri(levels) + separation * (y - 0.5), 9)


def calibrated(positives: int, negatives: int, separation: float) -> tuple[NDArray[np.bool_], Any]:
    """Las mismas campanas, con la probabilidad verdadera de ser positivo como puntuación.

    >>> round(float(calibrated(300, 700, separation=1)[1].mean()), 2)
    0.3
    """
    y, scores = two_bells(positives, negatives, separation)
    return y, np.round(expit(separation * scores + np.log(positives / negatives)), 9)
