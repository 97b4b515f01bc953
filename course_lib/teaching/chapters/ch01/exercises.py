"""Ejercicios del capítulo 1: la matriz de confusión."""

from functools import cache
from typing import Any

import numpy as np

import course_lib as cl

from ...checker import Exercise, FunctionExercise, ValueExercise
from ..exercise_models import naive_bayes_matrix

_TRUE_MAIL, _FILTERED_MAIL = list("BLLBLBLLBLBL"), list("BLBLLBLLLLBL")
_MAIL = cl.confusion_matrix(_TRUE_MAIL, _FILTERED_MAIL)
_PAYMENTS = cl.ConfusionMatrix([[30, 10], [25, 435]], labels=["fraude", "legítimo"])
_FRAUD = _PAYMENTS.one_vs_rest("fraude")

_SWAPPED = (
    "Has intercambiado FP y FN. La segunda letra es lo que dijo el modelo: un FN es un positivo "
    "real al que llamó negativo."
)


def _cells(cm: cl.ConfusionMatrix, positive: str) -> dict[str, Any]:
    c = cm.one_vs_rest(positive)
    return {"VP": c.tp, "FN": c.fn, "FP": c.fp, "VN": c.tn}


def _transposed(cm: cl.ConfusionMatrix) -> cl.ConfusionMatrix:
    return cm.with_counts(cm.counts.T)


def _matrix(true: Any, predicted: Any, m: int) -> cl.ConfusionMatrix:
    return cl.confusion_matrix(true, predicted, labels=range(m))


def _by_rows(true: Any, predicted: Any, m: int) -> Any:
    return _matrix(true, predicted, m).normalize().to_numpy()


def _without_keepdims(true: Any, predicted: Any, m: int) -> Any:
    cm = _matrix(true, predicted, m)
    return cm.counts / cm.true_totals


def _counting_once(true: Any, predicted: Any, m: int) -> Any:
    seen = _matrix(true, predicted, m).counts > 0
    return seen / seen.sum(axis=1, keepdims=True)


@cache
def _tumours() -> cl.ConfusionMatrix:
    data = cl.datasets.breast_cancer()
    return naive_bayes_matrix(data.X, data.y)


@cache
def _wine_diagnosis() -> dict[str, Any]:
    data = cl.datasets.red_wine()
    cm = naive_bayes_matrix(data.X, data.y)
    weakest = (cm.diagonal / cm.true_totals).argmin()
    return {
        "más errores": cm.labels[(cm.true_totals - cm.diagonal).argmax()],
        "clase débil": cm.labels[weakest],
        "se confunde con": cm.labels[cm.counts[weakest].argmax()],
        "sirve": bool(cm.count(8, 8) > 0),
    }


EXERCISES: dict[str, Exercise] = {
    "1.1": ValueExercise(
        answer=_cells(_MAIL, "B"),
        mistakes={
            _SWAPPED: _cells(_transposed(_MAIL), "B"),
            "Has tomado «legítimo» como clase positiva, y la que buscamos es «basura».": _cells(
                _MAIL, "L"
            ),
            "Has contado todos los correos basura. Un VP es solo el que, además, marcó el "
            "filtro.": {"VP": _MAIL.true_totals[0]},
            "Has contado todos los correos que marcó el filtro. Un VP es solo el que, además, "
            "era basura.": {"VP": _MAIL.predicted_totals[0]},
        },
    ),
    "1.2": ValueExercise(
        answer={"FN": _FRAUD.fn, "FP": _FRAUD.fp, "VN": _FRAUD.tn, "N'": _FRAUD.fn + _FRAUD.tn},
        labels={"N'": "N′"},
        mistakes={
            _SWAPPED: {"FN": _FRAUD.fp, "FP": _FRAUD.fn},
            "Has dado N, los pagos legítimos. N′ son los pagos que el detector no bloqueó.": {
                "N'": _FRAUD.fp + _FRAUD.tn
            },
            "Esos son todos los bloqueos, P′. Quítales los que sí eran fraudes.": {
                "FP": _FRAUD.tp + _FRAUD.fp
            },
            "Esos son todos los pagos legítimos, N. Quítales los que se bloquearon.": {
                "VN": _FRAUD.fp + _FRAUD.tn
            },
            "Esos son todos los pagos sin bloquear, N′. Quítales los que eran fraudes.": {
                "VN": _FRAUD.fn + _FRAUD.tn
            },
            "Al restar P y P′ del total quitas dos veces los VP, que están en los dos.": {
                "VN": _FRAUD.tn - _FRAUD.tp
            },
            "Has restado los 40 fraudes a los 55 bloqueos, pero no todos los fraudes se "
            "bloquearon. Resta solo los que sí.": {"FP": 55 - 40, "VN": 460 - (55 - 40)},
            "Has dado P′, los pagos bloqueados. N′ son los demás.": {"N'": _FRAUD.tp + _FRAUD.fp},
        },
    ),
    "1.3": FunctionExercise(
        solution=_by_rows,
        cases=[
            (np.array([0, 0, 0, 0, 1, 1]), np.array([0, 1, 1, 1, 0, 1]), 2),
            (np.array([0, 0, 0, 0, 0, 1, 1, 2]), np.array([0, 0, 1, 2, 2, 1, 2, 2]), 3),
            (np.array([0, 0, 0, 1, 1, 1, 1]), np.array([0, 0, 1, 0, 1, 1, 1]), 2),
            (np.array([3, 0, 2, 1, 3, 3, 1, 3]), np.array([3, 1, 2, 1, 0, 2, 2, 3]), 4),
        ],
        mistakes={
            "Devuelves los recuentos: falta dividir cada fila entre su total.": (
                lambda true, predicted, m: _matrix(true, predicted, m).counts
            ),
            "Has puesto la predicción en las filas. El primer índice es la clase real.": (
                lambda true, predicted, m: _by_rows(predicted, true, m)
            ),
            "Has normalizado por columnas. Los totales de las filas se suman con `axis=1`.": (
                lambda true, predicted, m: _by_rows(predicted, true, m).T
            ),
            "Sumas bien las filas, pero NumPy reparte esos totales por columnas al dividir. "
            "Añade `keepdims=True`.": _without_keepdims,
            "Con arrays como índices, `+= 1` suma una sola vez en cada celda, aunque se repita. "
            "Usa un bucle o `np.add.at`.": _counting_once,
            "Divides entre el total de casos, y cada fila debe dividirse entre el suyo.": (
                lambda true, predicted, m: _matrix(true, predicted, m).counts / len(true)
            ),
            "Guardas fracciones en un array de enteros, que les corta los decimales. Créalo "
            "sin `dtype=int`.": (
                lambda true, predicted, m: _by_rows(true, predicted, m).astype(int)
            ),
        },
    ),
    "1.4": ValueExercise(
        answer=lambda: _cells(_tumours(), "maligno"),
        mistakes={
            "Son los recuentos de tu compañero, que toman «benigno» (el 1) como clase positiva.": (
                lambda: _cells(_tumours(), "benigno")
            ),
            "VP y VN ya están bien, pero al cambiar de clase positiva también se intercambian FP "
            "y FN.": lambda: _cells(_transposed(_tumours()), "maligno"),
            "FN y FP ya están bien, pero al cambiar de clase positiva también se intercambian "
            "VP y VN.": (lambda: _cells(_transposed(_tumours()), "benigno")),
        },
    ),
    "1.5": ValueExercise(
        answer=_wine_diagnosis,
        labels={
            "más errores": "Calidad con más errores",
            "clase débil": "Clase débil",
            "se confunde con": "Calidad con la que se confunde la débil",
            "sirve": "¿Le sirve a la bodega?",
        },
        mistakes={
            "La clase con más errores puede serlo por numerosa. La débil es la que tiene la menor "
            "fracción de aciertos en su fila.": {
                "clase débil": lambda: _wine_diagnosis()["más errores"]
            },
            "La calidad 8 es la que más falla en proporción, pero tiene muy pocos vinos. En «más "
            "errores» se piden recuentos.": {"más errores": 8},
            "La calidad 3 es la más escasa, pero el modelo reconoce la mitad de sus vinos. Hay "
            "filas peores.": {"clase débil": 3},
            "La calidad 4 se reconoce mal, pero hay una fila peor.": {"clase débil": 4},
            "Esa es la clase con más vinos. Sus errores son el total de la fila menos la "
            "diagonal.": {"más errores": 5},
            "Mira la celda (8, 8): ¿cuántos vinos de calidad 8 apartaría la bodega?": {
                "sirve": True
            },
            "Ese es el número de errores. Se pide la calidad que los acumula, de 3 a 8.": {
                "más errores": 160 - 72
            },
            "Ese 5 es un recuento de vinos. Se pide la calidad de su columna.": {
                "se confunde con": 5,
                "clase débil": 8,
            },
        },
    ),
}
