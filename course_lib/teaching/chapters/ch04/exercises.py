"""Ejercicios del capítulo 4: promedios."""

from functools import cache
from typing import Any

import numpy as np

import course_lib as cl

from ...checker import Exercise, FunctionExercise, ValueExercise
from ..exercise_models import logistic_matrix

_RECYCLING = cl.ConfusionMatrix([[50, 6, 14], [0, 18, 2], [0, 6, 4]])
_TRIAGE = cl.ConfusionMatrix(
    [[830, 20, 0], [45, 74, 1], [6, 18, 6]], labels=["leve", "urgente", "crítico"]
)
_SIZES = cl.ConfusionMatrix([[6, 3, 1], [2, 4, 0], [0, 1, 3]])
_WEIGHTS = {"lineal": "linear", "cuadrático": "quadratic"}
_AVERAGES = {"macro": "macro", "ponderado": "weighted", "micro": "micro"}
_SCORES = np.array(
    [
        [0.50, 0.30, 0.15, 0.05],
        [0.10, 0.20, 0.30, 0.40],
        [0.25, 0.60, 0.05, 0.10],
        [0.30, 0.05, 0.45, 0.20],
        [0.15, 0.35, 0.40, 0.10],
    ]
)


def _f1(counts: Any, average: str = "macro") -> Any:
    return cl.f1(cl.ConfusionMatrix(counts), average=average)


def _f1_of_averages(counts: Any) -> Any:
    cm = cl.ConfusionMatrix(counts)
    precision, recall = cl.precision(cm, average="macro"), cl.recall(cm, average="macro")
    return 2 * precision * recall / (precision + recall)


def _through_precision(counts: Any, *, skip_undefined: bool = False) -> Any:
    table = cl.per_class(cl.ConfusionMatrix(counts))
    precision, recall = table["precisión"], table["sensibilidad"]
    return (2 * precision * recall / (precision + recall)).mean(skipna=skip_undefined)


def _top_k(true: Any, scores: Any, k: int) -> float:
    return cl.top_k_accuracy(true, scores, k=k, labels=range(scores.shape[1])) if k else 0.0


@cache
def _wine_ranges(*, balanced: bool) -> cl.ConfusionMatrix:
    data = cl.datasets.red_wine()
    ranges = np.select([data.y <= 4, data.y <= 6], ["baja", "media"], "alta")
    return logistic_matrix(data.X, ranges, balanced=balanced)


EXERCISES: dict[str, Exercise] = {
    "4.1": ValueExercise(
        answer={name: cl.precision(_RECYCLING, average=way) for name, way in _AVERAGES.items()},
        mistakes={
            "Has dividido entre las filas, y eso da la sensibilidad. La precisión va por "
            "columnas.": {
                name: cl.recall(_RECYCLING, average=way) for name, way in _AVERAGES.items()
            },
            "Has ponderado con los totales de las columnas. El peso es el soporte: el total de la "
            "fila.": {"ponderado": cl.accuracy(_RECYCLING)},
            "Has intercambiado macro y micro. Macro promedia las clases; micro suma sus "
            "recuentos.": {
                "macro": cl.precision(_RECYCLING, average="micro"),
                "micro": cl.precision(_RECYCLING, average="macro"),
            },
            "Los pesos ya suman 1: no dividas además entre las tres clases.": {
                "ponderado": cl.precision(_RECYCLING, average="weighted") / 3
            },
        },
    ),
    "4.2": FunctionExercise(
        solution=_f1,
        cases=[
            (np.array([[4, 1, 0], [1, 2, 0], [0, 1, 1]]),),
            (np.array([[12, 3], [8, 77]]),),
            (np.array([[13, 0, 0], [0, 10, 6], [0, 0, 9]]),),
            (np.array([[9, 1, 0, 0], [2, 5, 1, 0], [0, 3, 4, 0], [1, 0, 1, 0]]),),
        ],
        mistakes={
            "Calculas la media armónica de la precisión macro y la sensibilidad macro. Calcula "
            "primero el F1 de cada clase.": _f1_of_averages,
            "Sumas los recuentos antes de dividir: eso es el micro, igual a la exactitud.": (
                lambda counts: _f1(counts, "micro")
            ),
            "Pesas cada clase por su soporte. En el macro todas pesan lo mismo.": (
                lambda counts: _f1(counts, "weighted")
            ),
            "Si una clase nunca se predice, su precisión es 0/0. Calcula F1 con los recuentos.": (
                _through_precision
            ),
            "Dejas fuera de la media la clase que nunca se predice. Su F1 es 0, y cuenta.": (
                lambda counts: _through_precision(counts, skip_undefined=True)
            ),
            "Devuelves el F1 de cada clase: falta hacer su media.": (
                lambda counts: cl.per_class(cl.ConfusionMatrix(counts))["F1"].to_numpy()
            ),
            "Divides siempre entre 3, y la matriz puede tener cualquier número de clases.": (
                lambda counts: _f1(counts) * len(counts) / 3
            ),
            "El total de una fila o de una columna incluye los VP: réstaselos para obtener FN "
            "y FP.": (
                lambda counts: np.mean(
                    2 * np.diag(counts) / (2 * np.diag(counts) + counts.sum(0) + counts.sum(1))
                )
            ),
        },
    ),
    "4.3": FunctionExercise(
        solution=_top_k,
        cases=[
            (np.array([0, 3, 0, 2, 3]), _SCORES, 2),
            (np.array([0, 3, 1, 0, 0]), _SCORES, 1),
            (np.array([1, 3, 2, 3, 2]), _SCORES, 3),
            (np.array([1, 2, 1, 3, 1]), _SCORES, 2),
        ],
        mistakes={
            "Te quedas con las `k` clases de menor puntuación: `argsort` ordena de menor a "
            "mayor.": lambda true, scores, k: _top_k(true, -scores, k),
            "Solo miras la clase de mayor puntuación, sea cual sea `k`.": (
                lambda true, scores, k: _top_k(true, scores, 1)
            ),
            "`argsort` dice qué clase ocupa cada puesto, no qué puesto ocupa cada clase.": (
                lambda true, scores, k: np.mean(np.argsort(-scores)[range(len(true)), true] < k)
            ),
            "Buscas la clase real entre las candidatas de todos los casos. Mira solo en su fila.": (
                lambda true, scores, k: np.isin(true, np.argsort(scores)[:, -k:]).mean()
            ),
            "Concedes un intento de más. Revisa si cuentas los puestos desde 0 o desde 1.": (
                lambda true, scores, k: _top_k(true, scores, k + 1)
            ),
            "Concedes un intento de menos: el puesto `k` también cuenta.": (
                lambda true, scores, k: _top_k(true, scores, k - 1)
            ),
            "Devuelves el número de aciertos: falta dividirlo entre el de casos.": (
                lambda true, scores, k: _top_k(true, scores, k) * len(true)
            ),
            "Solo miras el puesto `k`, y también valen los anteriores.": (
                lambda true, scores, k: _top_k(true, scores, k) - _top_k(true, scores, k - 1)
            ),
            "`[k:]` quita las `k` peores clases. Las `k` mejores son las últimas: `[-k:]`.": (
                lambda true, scores, k: _top_k(true, scores, scores.shape[1] - k)
            ),
            "En una tabla, `[::-1]` invierte el orden de las filas. Para invertir cada fila, "
            "usa `[:, ::-1]`.": (lambda true, scores, k: _top_k(true, -scores[::-1], k)),
        },
    ),
    "4.4": ValueExercise(
        answer={
            "valor del promedio": cl.recall(_TRIAGE, average="macro"),
            "peor nivel": "crítico",
            "su sensibilidad": cl.recall(_TRIAGE, positive="crítico"),
        },
        choices={"peor nivel": _TRIAGE.labels},
        labels={
            "valor del promedio": "Promedio",
            "peor nivel": "Nivel peor reconocido",
            "su sensibilidad": "Sensibilidad de ese nivel",
        },
        mistakes={
            "Ese es el ponderado o el micro, que aquí son la exactitud. Necesitas el macro.": {
                "valor del promedio": cl.accuracy(_TRIAGE)
            },
            "Has promediado las precisiones. La sensibilidad se calcula en cada fila.": {
                "valor del promedio": cl.precision(_TRIAGE, average="macro")
            },
            "«Leve» es el nivel que mejor se reconoce: compara la diagonal con el total de cada "
            "fila.": {"peor nivel": "leve"},
            "«Urgente» acumula más errores, pero otro nivel falla en una fracción mayor de sus "
            "casos.": {"peor nivel": "urgente"},
            "Esa es la precisión de «crítico». La sensibilidad se calcula en su fila.": {
                "su sensibilidad": cl.precision(_TRIAGE, positive="crítico")
            },
        },
    ),
    "4.5": ValueExercise(
        answer={
            "modelo del supermercado": "sin pesos",
            "valor del supermercado": lambda: cl.accuracy(_wine_ranges(balanced=False)),
            "modelo de la escuela": "con pesos",
            "valor de la escuela": lambda: cl.balanced_accuracy(_wine_ranges(balanced=True)),
        },
        choices=dict.fromkeys(
            ["modelo del supermercado", "modelo de la escuela"], ("sin pesos", "con pesos")
        ),
        mistakes={
            "Al supermercado le pesa igual cada botella: compara las exactitudes.": {
                "modelo del supermercado": "con pesos"
            },
            "Has dado el F1 ponderado. La fracción de botellas bien etiquetadas es el micro.": {
                "valor del supermercado": lambda: cl.f1(
                    _wine_ranges(balanced=False), average="weighted"
                )
            },
            "A la escuela le pesa igual cada gama: compara las sensibilidades macro.": {
                "modelo de la escuela": "sin pesos"
            },
            "Has dado el F1 macro. La fracción que se reconoce de una gama es su sensibilidad.": {
                "valor de la escuela": lambda: cl.f1(_wine_ranges(balanced=True), average="macro")
            },
            "Esa es la exactitud, donde manda la gama media. Da un voto a cada gama.": {
                "valor de la escuela": lambda: cl.accuracy(_wine_ranges(balanced=True))
            },
            "Esa es la media geométrica de las sensibilidades, que también trata igual a las "
            "gamas. Aquí se pide su promedio macro.": {
                "valor de la escuela": lambda: cl.g_mean(_wine_ranges(balanced=True))
            },
            "Ese es el número de botellas bien etiquetadas: divídelo entre el total.": {
                "valor del supermercado": lambda: _wine_ranges(balanced=False).diagonal.sum()
            },
        },
    ),
    "4.6": ValueExercise(
        answer={name: cl.kappa(_SIZES, weights=way) for name, way in _WEIGHTS.items()},
        labels={"lineal": "Con pesos lineales", "cuadrático": "Con pesos cuadráticos"},
        mistakes={
            "Has cruzado los pesos: dos escalones pagan 2 con los lineales y 4 con los "
            "cuadráticos.": {
                "lineal": cl.kappa(_SIZES, weights="quadratic"),
                "cuadrático": cl.kappa(_SIZES, weights="linear"),
            },
            "Has dado el cociente de las multas. El kappa ponderado es 1 menos ese cociente.": {
                name: 1 - cl.kappa(_SIZES, weights=way) for name, way in _WEIGHTS.items()
            },
            "Ese es el kappa sin pesos. Tomar una S por una L son dos escalones, y paga más.": {
                "lineal": cl.kappa(_SIZES)
            },
            "El azar paga 12 solo con los catadores del capítulo. Calcula su multa con los "
            "totales de esta matriz.": {"cuadrático": 1 - 10 / 12},
            "Los pesos cuadráticos valen también para el azar: sus errores de dos escalones "
            "pagan 4.": {"cuadrático": 1 - 10 / 16.4},
            "Has dividido la multa del modelo entre los 20 clientes. Divídela entre la del azar.": {
                "lineal": 1 - 8 / 20,
                "cuadrático": 1 - 10 / 20,
            },
            "El modelo paga más de 1 por uno de sus siete errores: tomar una S por una L son "
            "dos escalones.": {"lineal": 1 - 7 / 16.4},
        },
    ),
}
