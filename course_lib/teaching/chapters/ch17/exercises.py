"""Ejercicios del capítulo 17: el acuerdo, el techo, las respuestas inválidas y el juez."""

from typing import Any

import numpy as np

import course_lib as cl

from ...checker import AnyOf, FunctionExercise, ValueExercise

_LABELLERS = cl.ConfusionMatrix([[6, 10], [4, 180]])


def _rates(real: Any, said: Any) -> tuple[float, float]:
    """La sensibilidad y la tasa de falsos positivos."""
    return float(said[real].mean()), float(said[~real].mean())


def _formula(observed: float, recall: float, alarms: float) -> float:
    return (observed - alarms) / (recall - alarms)


def _corrected(verdicts: Any, real: Any, said: Any) -> float:
    return float(np.clip(_formula(verdicts.mean(), *_rates(real, said)), 0, 1))


def _study(passed: int, tp: int, fn: int, fp: int, tn: int) -> tuple[Any, Any, Any]:
    """Diez veredictos y una muestra de referencia, tan cortos que el corrector los muestra."""
    real, said = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [tp, fn, fp, tn], axis=1) == 1
    return np.arange(10) < passed, real, said


def _with_specificity(verdicts: Any, real: Any, said: Any) -> float:
    recall, alarms = _rates(real, said)
    return float(np.clip(_formula(verdicts.mean(), recall, 1 - alarms), 0, 1))


def _over_all_rows(verdicts: Any, real: Any, said: Any) -> float:
    shares = np.mean(said & real), np.mean(said & ~real)
    return float(np.clip(_formula(verdicts.mean(), *shares), 0, 1))


EXERCISES = {
    "17.1": ValueExercise(
        answer={"acuerdo": cl.accuracy(_LABELLERS), "kappa": cl.kappa(_LABELLERS)},
        labels={"acuerdo": "Acuerdo observado", "kappa": "Kappa"},
        mistakes={
            "También están de acuerdo cuando las dos dicen «no ofensivo».": {
                "acuerdo": AnyOf(6 / 200, 6 / 20)
            },
            "El acuerdo por azar no es 0.5: depende de cuánto usa cada persona cada etiqueta.": {
                "kappa": (0.93 - 0.5) / 0.5
            },
            "Ese es el acuerdo por azar. Réstaselo al observado y divide entre 1 menos él.": {
                "kappa": 0.878
            },
            "Por azar pueden coincidir de dos maneras: marcando las dos, o ninguna. Súmalas.": {
                "kappa": AnyOf((0.93 - 0.004) / (1 - 0.004), (0.93 - 0.874) / (1 - 0.874))
            },
            "Has redondeado el acuerdo por azar: consérvalo con todos sus decimales.": {
                "kappa": (0.93 - 0.88) / (1 - 0.88)
            },
            "Falta dividir entre 1 menos el acuerdo por azar.": {"kappa": 0.93 - 0.878},
        },
    ),
    "17.2": ValueExercise(
        answer={"techo": 0.92, "real": (0.78 - 0.08) / (1 - 2 * 0.08)},
        labels={"techo": "Lo que mediría un modelo perfecto", "real": "Exactitud real del modelo"},
        mistakes={
            "Un modelo perfecto discrepa de todas las etiquetas erróneas.": {"techo": 1},
            "1 − 2e es lo que se encogen las diferencias entre modelos, no el techo.": {
                "techo": 0.84
            },
            "Esa es la exactitud medida, con las etiquetas cambiadas.": {"real": 0.78},
            "Antes de dividir entre 1 − 2e hay que restar e.": {"real": 0.78 / 0.84},
            "El factor que multiplica a la exactitud real es 1 − 2e, no 1 − e.": {
                "real": 0.7 / 0.92
            },
            "No toda etiqueta errónea le quita un acierto: algunas le regalan uno.": {"real": 0.86},
            "Faltan los casos en que fallan el modelo y la etiqueta, que cuentan como aciertos.": {
                "real": 0.78 / 0.92
            },
            "Has añadido el ruido otra vez. 0.78 es la exactitud medida: despeja la real.": {
                "real": 0.78 * 0.92 + 0.22 * 0.08
            },
        },
    ),
    "17.3": ValueExercise(
        answer={"X": 228 / 400, "Y": 312 / 400, "mejor": "Y"},
        choices={"mejor": ("X", "Y")},
        labels={
            "X": "Exactitud de X",
            "Y": "Exactitud de Y",
            "mejor": "¿Cuál clasifica bien más mensajes?",
        },
        mistakes={
            "Has descartado las respuestas inválidas. El denominador son los 400 mensajes.": {
                "X": 228 / 240,
                "Y": 312 / 390,
            },
            "Has contado las respuestas inválidas como aciertos.": {"X": 388 / 400, "Y": 322 / 400},
            "X solo gana si se descartan los 160 mensajes que dejó sin clasificar.": {"mejor": "X"},
        },
    ),
    "17.4": FunctionExercise(
        solution=_corrected,
        cases=[
            _study(7, 6, 1, 2, 3),
            _study(3, 3, 2, 1, 6),
            _study(8, 7, 1, 1, 3),
            _study(1, 5, 1, 2, 4),
            _study(9, 3, 1, 1, 5),
            _study(4, 6, 1, 1, 4),
        ],
        mistakes={
            "Esa es la tasa del juez, sin corregir.": lambda verdicts, real, said: verdicts.mean(),
            "La fórmula puede salirse de [0, 1]: recorta el resultado con `np.clip`.": (
                lambda verdicts, real, said: _formula(verdicts.mean(), *_rates(real, said))
            ),
            "Falta recortar por arriba: una tasa no puede pasar de 1.": (
                lambda verdicts, real, said: max(_formula(verdicts.mean(), *_rates(real, said)), 0)
            ),
            "Has usado la especificidad. La TFP es 1 menos ella.": _with_specificity,
            "La sensibilidad se divide entre las correctas, y la TFP, entre las incorrectas; no "
            "entre toda la referencia.": _over_all_rows,
            "La sensibilidad y la TFP se calculan dentro de cada clase real, no de cada "
            "veredicto.": lambda verdicts, real, said: _corrected(verdicts, said, real),
            "Esa es la tasa de la muestra de referencia. La que hay que corregir es la de "
            "`veredictos`.": lambda verdicts, real, said: _corrected(said, real, said),
        },
    ),
    "17.5": ValueExercise(
        answer={"publicada": 455 / 500, "completa": 435 / 500},
        labels={"publicada": "Exactitud que publican", "completa": "Con la revisión completa"},
        mistakes={
            "Esa es la exactitud antes de revisar nada.": {"publicada": 0.85},
            "Falta aplicar las dos revisiones: los aciertos ya no son 425.": {"completa": 0.85},
            "De los 75 desacuerdos, solo 30 eran culpa de la etiqueta.": {"publicada": 1},
            "Los casos mal etiquetados se corrigen, no se descartan: siguen siendo 500.": {
                "completa": AnyOf(405 / 450, 435 / 480)
            },
            "Los 30 casos corregidos no se descartan: pasan a ser aciertos.": {
                "publicada": 425 / 470
            },
            "Donde coincidían y la etiqueta era errónea, el modelo también fallaba: resta esos "
            "casos.": {"completa": AnyOf(455 / 500, 475 / 500)},
            "Los 30 aciertos que destapó la primera revisión siguen contando.": {
                "completa": 405 / 500
            },
        },
    ),
}
