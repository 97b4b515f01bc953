"""Ejercicios del capítulo 2: ratios."""

from typing import Any

import numpy as np

import course_lib as cl

from ...checker import AnyOf, Exercise, FunctionExercise, ValueExercise
from ..exercise_models import credit_matrix

# Las matrices de este módulo llevan la clase positiva, el 1, en la primera fila.
_PARTS = cl.ConfusionMatrix([[30, 10], [20, 140]], labels=[1, 0])


def _part_ratios(cm: cl.ConfusionMatrix, positive: int = 1) -> dict[str, Any]:
    return {
        "exactitud": cl.accuracy(cm),
        "sensibilidad": cl.recall(cm, positive=positive),
        "precisión": cl.precision(cm, positive=positive),
        "tasa de falsos positivos": cl.false_positive_rate(cm, positive=positive),
        "media geométrica": cl.g_mean(cm),
    }


def _miscounting_negatives(tn: int) -> dict[str, Any]:
    """Los ratios de las 200 piezas para quien se equivoca al deducir los VN."""
    cm = cl.ConfusionMatrix([[30, 10], [20, tn]], labels=[1, 0])
    return _part_ratios(cm) | {"exactitud": (30 + tn) / 200}


def _population(recall: float, specificity: float, prevalence: float) -> cl.ConfusionMatrix:
    rates = np.array([[recall, 1 - recall], [1 - specificity, specificity]])
    return cl.ConfusionMatrix(rates * [[prevalence], [1 - prevalence]], labels=[1, 0])


def _balanced_accuracy(true: Any, predicted: Any) -> Any:
    return cl.balanced_accuracy(cl.confusion_matrix(true, predicted))


def _with_false_alarms(true: Any, predicted: Any) -> Any:
    cm = cl.confusion_matrix(true, predicted)
    return (cl.recall(cm) + cl.false_positive_rate(cm)) / 2


def _with_precision(true: Any, predicted: Any) -> Any:
    cm = cl.confusion_matrix(true, predicted)
    return (cl.recall(cm) + cl.precision(cm)) / 2


def _without_brackets(true: Any, predicted: Any) -> Any:
    cm = cl.confusion_matrix(true, predicted)
    return cl.recall(cm) + cl.specificity(cm) / 2


def _inverting_integers(true: Any, predicted: Any) -> Any:
    tp, fn = np.sum(true & predicted), np.sum(true & ~predicted)
    fp, tn = np.sum(~true & predicted), np.sum(~true & ~predicted)
    return (tp / (tp + fn) + tn / (tn + fp)) / 2


def _npv(recall: float, specificity: float, prevalence: float) -> Any:
    return cl.negative_predictive_value(_population(recall, specificity, prevalence))


def _false_alarms_over(total: int) -> Any:
    return credit_matrix(balanced=True).count("bueno", "malo") / total


def _credit_choice(name: str, positive: str = "malo") -> dict[str, Any]:
    cm = credit_matrix(balanced=name == "logística con pesos")
    return {
        "modelo": name,
        "sensibilidad": cl.recall(cm, positive=positive),
        "tasa de falsos positivos": cl.false_positive_rate(cm, positive=positive),
    }


EXERCISES: dict[str, Exercise] = {
    "2.1": ValueExercise(
        answer=_part_ratios(_PARTS),
        mistakes={
            "Has intercambiado la sensibilidad (entre las defectuosas) y la precisión (entre las "
            "rechazadas).": {"sensibilidad": cl.precision(_PARTS), "precisión": cl.recall(_PARTS)},
            "Has dividido FP entre las defectuosas. Un falso positivo es una pieza buena: divide "
            "entre las buenas.": {"tasa de falsos positivos": 20 / 40},
            "Has dividido FP entre las rechazadas, y eso es 1 menos la precisión. Divide entre las "
            "piezas buenas.": {"tasa de falsos positivos": 1 - cl.precision(_PARTS)},
            "Esa es la especificidad, la fracción de las buenas que pasan. La tasa de falsos "
            "positivos cuenta las rechazadas.": {
                "tasa de falsos positivos": cl.specificity(_PARTS)
            },
            "Has dividido FP entre todas las piezas. Divide solo entre las buenas.": {
                "tasa de falsos positivos": 20 / 200
            },
            "A la media geométrica le falta la raíz cuadrada.": {
                "media geométrica": cl.g_mean(_PARTS) ** 2
            },
            "Dentro de la raíz va un producto. Con la suma, el resultado pasa de 1.": {
                "media geométrica": np.sqrt(cl.recall(_PARTS) + cl.specificity(_PARTS))
            },
            "Esa es la media aritmética, la exactitud equilibrada. Multiplica y saca la raíz.": {
                "media geométrica": cl.balanced_accuracy(_PARTS)
            },
            "La media geométrica combina la sensibilidad con la especificidad, no con la "
            "precisión.": {"media geométrica": np.sqrt(cl.recall(_PARTS) * cl.precision(_PARTS))},
            "Las 160 piezas buenas incluyen las 20 rechazadas: los VN son solo "
            "las otras.": _miscounting_negatives(160),
            "Entre las 150 piezas aceptadas hay 10 defectuosas: los VN son solo "
            "las otras.": _miscounting_negatives(150),
            "Has tomado «buena» como clase positiva, y la cámara busca las "
            "defectuosas.": _part_ratios(_PARTS, positive=0),
            "Bajo la raíz va la especificidad, que es 1 menos la tasa de falsos positivos.": {
                "media geométrica": np.sqrt(cl.recall(_PARTS) * cl.false_positive_rate(_PARTS))
            },
        },
    ),
    "2.2": FunctionExercise(
        solution=_balanced_accuracy,
        cases=[
            (np.array([1, 1, 0, 0, 0, 0, 0, 0]), np.array([1, 0, 1, 1, 0, 0, 0, 0])),
            (np.array([1, 1, 1, 1, 0, 0, 0]), np.array([1, 0, 0, 0, 0, 0, 0])),
            (np.array([0, 1, 1, 0, 1, 1, 1]), np.array([1, 1, 1, 0, 1, 0, 0])),
            (np.array([1, 0, 0, 0, 0]), np.array([1, 1, 1, 1, 0])),
        ],
        mistakes={
            "Esa es la exactitud, donde manda la clase numerosa. Mide cada clase por separado.": (
                lambda true, predicted: cl.accuracy(cl.confusion_matrix(true, predicted))
            ),
            "Filtras por la predicción, y así promedias la precisión y el VPN. Filtra por la clase "
            "real.": lambda true, predicted: _balanced_accuracy(predicted, true),
            "Esa es la media geométrica. La exactitud equilibrada es la media aritmética.": (
                lambda true, predicted: cl.g_mean(cl.confusion_matrix(true, predicted))
            ),
            "Usas la tasa de falsos positivos. La especificidad cuenta los negativos predichos "
            "como 0.": _with_false_alarms,
            "Promedias la sensibilidad con la precisión, y su pareja es la especificidad.": (
                _with_precision
            ),
            "Faltan unos paréntesis: solo divides entre 2 la especificidad.": _without_brackets,
            "`~` solo significa «no» con booleanos: `~0` es −1. Convierte antes los arrays, "
            "con `real == 1`.": _inverting_integers,
            "Un array de ceros y unos entre corchetes elige posiciones, no filtra. "
            "Conviértelo antes en booleanos, con `real == 1`.": (
                lambda true, predicted: (predicted[true].mean() + (~predicted[~true]).mean()) / 2
            ),
        },
    ),
    "2.3": FunctionExercise(
        solution=_npv,
        cases=[(0.8, 0.9, 0.15), (0.6, 0.95, 0.4), (0.99, 0.7, 0.01), (0.7, 0.8, 0.9)],
        mistakes={
            "Esa es la precisión. El VPN se calcula entre quienes dan negativo.": (
                lambda s, e, p: cl.precision(_population(s, e, p))
            ),
            "No usas la prevalencia, y eso equivale a suponer tantos enfermos como sanos.": (
                lambda s, e, p: _npv(s, e, 0.5)
            ),
            "Los sanos son `1 - prevalencia`, y los enfermos, `prevalencia`: los has cruzado.": (
                lambda s, e, p: _npv(s, e, 1 - p)
            ),
            "Los enfermos que dan negativo son la fracción `1 - sensibilidad`.": (
                lambda s, e, p: _npv(1 - s, e, p)
            ),
            "El VPN no es 1 menos la precisión: se calcula en la otra columna, la de quienes "
            "dan negativo.": (lambda s, e, p: 1 - cl.precision(_population(s, e, p))),
            "Divides entre todos los sanos, y eso es la especificidad. Divide entre quienes "
            "dan negativo: VN + FN.": (lambda s, e, p: e),
            "Los FN salen de los enfermos: su fracción es `1 - sensibilidad`, y no `1 - "
            "especificidad`.": (lambda s, e, p: _npv(e, e, p)),
        },
    ),
    "2.4": ValueExercise(
        # Con tres decimales no se distingue del último error, pero hay cuadernos que los piden.
        answer=AnyOf(cl.precision(_population(0.96, 0.96, 0.002)), 0.046, 0.045),
        tolerance=0.00005,
        labels={"": "Precisión en el banco"},
        mistakes={
            "Esa es la precisión con un 50 % de fraudes. En el banco hay muchos menos.": (
                cl.precision(_population(0.96, 0.96, 0.5))
            ),
            "Has usado una prevalencia del 2 %, y 2 de cada 1000 es 0.002.": (
                cl.precision(_population(0.96, 0.96, 0.02))
            ),
            "Esa es la tasa de falsos positivos. La precisión se calcula entre los bloqueos.": 0.04,
            "Esa es la fracción de todos los pagos que son fraudes bloqueados. Divídela entre la "
            "de pagos bloqueados.": 0.96 * 0.002,
            "Has redondeado los recuentos a 2 VP y 40 FP: hazlos con 100 000 pagos.": 2 / 42,
            "Has dividido VP entre FP. El denominador son todos los bloqueos: VP + FP.": (
                192 / 3992
            ),
            "O has cortado los decimales sin redondear, o has aplicado el 4 % de falsas alarmas a "
            "todos los pagos, y solo afecta a los legítimos.": 192 / (192 + 4000),
        },
    ),
    "2.5": ValueExercise(
        answer=lambda: _credit_choice("logística con pesos"),
        choices={"modelo": ("trivial", "logística", "Bayes ingenuo", "logística con pesos")},
        mistakes={
            "La logística sin pesos es la más exacta, pero no detecta el 70 % de los créditos "
            "malos.": {"modelo": "logística"},
            "El trivial no rechaza ningún crédito bueno, pero tampoco detecta ninguno malo.": {
                "modelo": "trivial"
            },
            "Has dividido FP entre los créditos rechazados. Divide entre los buenos: FP + VN.": {
                "tasa de falsos positivos": lambda: (
                    1 - cl.precision(credit_matrix(balanced=True), positive="malo")
                )
            },
            "Bayes ingenuo cumple el requisito, pero otro modelo lo cumple y rechaza menos "
            "créditos buenos.": {"modelo": "Bayes ingenuo"},
            "Has calculado los ratios con «bueno» como clase positiva, y el banco busca los "
            "malos.": lambda: _credit_choice("logística con pesos", positive="bueno"),
            "Esa es la precisión. La sensibilidad divide VP entre los créditos malos: VP + FN.": {
                "sensibilidad": lambda: cl.precision(credit_matrix(balanced=True), positive="malo")
            },
            "Has dividido FP entre todos los créditos. Divide solo entre los buenos: FP + VN.": {
                "tasa de falsos positivos": lambda: _false_alarms_over(250)
            },
            "Has dividido FP entre los créditos malos. Un falso positivo es un crédito bueno: "
            "divide entre FP + VN.": {"tasa de falsos positivos": lambda: _false_alarms_over(75)},
        },
    ),
}
