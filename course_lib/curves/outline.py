"""Un barrido reducido a los umbrales que se distinguen en un dibujo."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from .sweep import ThresholdSweep

_STEPS = 2000


def alarms(sweep: ThresholdSweep) -> tuple[Array, Array]:
    """Los verdaderos y los falsos positivos de cada umbral, sin copiarlos."""
    counts, code = sweep.matrices.counts, sweep.matrices.labels.index(sweep.positive)
    return counts[:, code, code], counts[:, 1 - code, code]


def outline(sweep: ThresholdSweep) -> ThresholdSweep:
    """Con millones de umbrales, los pocos miles que dibujan las mismas curvas.

    Entre dos que quedan y no eran vecinos, la sensibilidad, la tasa de falsos positivos y el umbral
    recorren menos de 1/2000 de su escala, y las alarmas, que mueven la precisión, apenas crecen.
    """
    if (size := len(sweep.thresholds)) <= 5 * _STEPS:
        return sweep
    (tp, fp), falling = alarms(sweep), -sweep.thresholds
    crossings = [np.searchsorted(x, np.linspace(x[1], x[-1], _STEPS)) for x in (tp, fp, falling)]
    crossings.append(np.searchsorted(tp + fp, np.geomspace(1, tp[-1] + fp[-1], 4 * _STEPS)))
    # A los dos lados de cada cruce, para no convertir en rampa el salto de un empate.
    after = np.concatenate([[1, size - 1], *crossings]).clip(1, size - 1)
    kept = np.union1d(after - 1, after)
    return replace(sweep, thresholds=sweep.thresholds[kept], matrices=sweep.matrices[kept])
